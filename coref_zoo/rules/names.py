"""Reads the names of a text's mentions, in the forms that `link` compares."""

from collections import defaultdict

from coref_zoo.analysis import Analysis
from coref_zoo.collection.name_forms import NameForm, form_of, is_personal
from coref_zoo.document import Span
from coref_zoo.entities.types import chain_type
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link
from coref_zoo.text.detokenization import raw_text

_LEAST_USES = 3  # that make a name of `the Hatter`; with fewer, it goes where it is linked


def read_names(analysis: Analysis, links: list[Link]) -> dict[Span, MentionName]:
    """The proper name or description that each span is, whatever it is linked to."""
    language = analysis.language
    chained = ChainedText(raw_text(analysis.tagged), [[link.span] for link in links], language)
    reader = language.name_reader(chained, [chain_type([link.types]) for link in links])
    names = (
        reader.read(chain, link.span)
        for chain, link in enumerate(links)
        if chained.as_pronoun(link.span) is None
        and chained.words[link.span[0]] not in language.words.conjunctions
    )
    return {name.mention: name for name in names if name}


def find_names(analysis: Analysis, chains: Chains) -> dict[Span, NameForm]:
    """The form of each mention that is one whole proper name, in text order."""
    language, words = analysis.language, analysis.document.words
    links = [
        link
        for link in chains.links
        if link.span in chains.reported or not chains.has_lone_mentions
        if not " ".join(words[link.span[0] : link.span[1] + 1]).islower()
    ]
    names = [
        name
        for name in read_names(analysis, links).values()
        if name.is_proper or ((form := form_of(name.text, True, language)) and form.is_epithet)
    ]
    spelled = defaultdict(list)  # one spelling has one form, whatever the type of each mention
    for name, (start, _) in _whole_names(analysis, chains, names):
        titles = words[start : (name.span or name.mention)[0]]
        spelled[" ".join([*titles, name.shown])].append(name.mention)
    forms: dict[Span, NameForm] = {}
    for text, spans in spelled.items():
        is_person = is_personal(text, chains.type_of(*spans), None, language)
        is_list = is_person and not language.words.and_words.isdisjoint(text.split())
        form = None if is_list else form_of(text, is_person, language)
        if form and (len(spans) >= _LEAST_USES or not form.is_epithet):
            forms |= dict.fromkeys(spans, form)
    return dict(sorted(forms.items()))


def _whole_names(
    analysis: Analysis, chains: Chains, names: list[MentionName]
) -> list[tuple[MentionName, Span]]:
    """Each with the words that it fills, from its title on.

    `Lund` is no whole name in `Ida Lund`. A span that the model linked to nothing counts only if no
    other has its name, and if it is no attribute, as in `the Oslo train`.
    """
    language, words = analysis.language, analysis.document.words

    def extent(name: MentionName) -> Span:
        start, end = name.span or name.mention
        title = language.title(words[start - 1]) if start and words[start - 1].istitle() else None
        return start - bool(title and title.kind == "honorific" and name.person), end

    def precedence(name: MentionName) -> tuple[bool, int, int]:
        (start, end), (first, last) = extent(name), name.mention
        return name.mention not in chains.reported, start - end, last - first

    holder: dict[int, Span] = {}  # the first name that each word is in
    found, seen = [], set()
    for name in sorted(names, key=precedence):
        start, end = own = extent(name)
        beside = [i for i in (start - 1, end + 1) if i in holder and holder[i] == holder.get(start)]
        is_piece = any(words[index][0].isupper() for index in beside)
        is_attribute = words[name.mention[0] - 1].lower() in language.words.determiners
        if not is_piece and (name.mention in chains.reported or not (is_attribute or own in seen)):
            found.append((name, own))
            seen.add(own)
            for index in range(start, end + 1):
                holder.setdefault(index, own)
    return found
