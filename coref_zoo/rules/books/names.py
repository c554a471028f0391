"""Finds which mentions of a long text are names."""

from coref_zoo.analysis import Analysis
from coref_zoo.collection.name_forms import NameForm
from coref_zoo.document import Span
from coref_zoo.lang.titles import is_trained
from coref_zoo.rules.chains import Chains


def find_names(analysis: Analysis, chains: Chains) -> dict[Span, NameForm]:
    """The form of each mention whose head is a whole name, in text order.

    `Lund` is no whole name in `Mrs. Lund`, and may be her husband's or her son's.
    """
    language, words = analysis.language, analysis.document.words
    names = _whole_names(analysis, chains.reported)
    name_at = {token: name for name in names for token in range(name[0], name[1] + 1)}
    forms: dict[Span, NameForm] = {}
    for span in chains.reported:
        name = name_at.get(language.find_head(analysis.traits.document, *span))
        if name and span[0] <= name[0] and name[1] <= span[1] and (form := _form(analysis, span)):
            forms[span] = form
    # A name that the model left alone counts if it is a person's, or has more than a capital.
    known = set(forms.values())
    for name in chains.mentions.intersection(names) - chains.reported:
        is_attribute = name[0] and words[name[0] - 1].lower() in language.words.determiners
        form = None if is_attribute else _form(analysis, name)
        is_person = chains.type_of(name) in ("person", None)
        if form and (is_person or form in known or form.title or form.words[1:]):
            forms[name] = form
    return dict(sorted(forms.items()))


def _whole_names(analysis: Analysis, mentions: set[Span]) -> list[Span]:
    """The runs of names, cut where a time or a place meets the subject: `On Sunday Ida`."""
    words, proper = analysis.document.words, analysis.proper_words
    lists, openings = analysis.language.words, set(analysis.document.sentence_starts)
    fronted = {
        (first, last)
        for first, last in proper.runs
        if first not in openings and first - 1 in openings
        if words[first - 1].lower() in lists.prepositions
    }
    elsewhere = {tuple(words[run[0] : run[1] + 1]) for run in proper.runs if run not in fronted}

    def is_known(first: int, last: int) -> bool:
        return (first, last) in mentions or tuple(words[first : last + 1]) in elsewhere

    def names_in(first: int, last: int) -> list[Span]:
        may_be_two = (first, last) in fronted and not is_known(first, last)
        for cut in range(first + 1, last + 1):
            if words[cut - 1] in proper.titles:
                break
            if words[cut - 1].lower() in lists.weekdays or (may_be_two and is_known(cut, last)):
                return [(first, cut - 1), (cut, last)]
        return [(first, last)]

    return [name for run in proper.runs for name in names_in(*run)]


def _form(analysis: Analysis, span: Span) -> NameForm | None:
    """None for `a Creole` and `the Doctor`, which may be another person each time."""
    language, first = analysis.language, analysis.document.words[span[0]]
    traits = analysis.traits.read(span)
    words = traits.name_in_order
    if first not in analysis.proper_words.words and words[:1] == (first.lower(),):  # `Poor Tom`
        words = words[1:]
    is_indefinite = first.lower() in language.words.indefinite_articles
    if is_indefinite or all(is_trained(language.title(word)) for word in words):
        return None
    title = language.title(traits.title or "")
    return NameForm(title.standard if title else None, words, traits.gender)
