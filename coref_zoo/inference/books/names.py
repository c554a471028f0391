"""Finds the mentions of a long text that are names, those that the model passed over too."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from coref_zoo.document import Document, Span
from coref_zoo.entities.english_words import DETERMINERS, PREPOSITIONS, WEEKDAYS
from coref_zoo.entities.name_forms import Form, form_of
from coref_zoo.entities.traits import TraitReader
from coref_zoo.entities.types import chain_type
from coref_zoo.entities.words import TITLES
from coref_zoo.inference.chains import SURE, without_rivals
from coref_zoo.inference.decisions import Decision, clusters_of
from coref_zoo.inference.linker import Linked
from coref_zoo.text.heads import find_head
from coref_zoo.text.pronouns import pronoun


def find_names(reader: TraitReader, linked: Linked) -> tuple[Linked, dict[Span, Form]]:
    """The decisions with whole names in place of their scraps, and the form of each name.

    A name that heads no mention gets a decision with no antecedent, so it is reported only if
    something joins it.
    """
    document = reader.document
    proper = _proper_words(document)
    mentions = {span for cluster in clusters_of(linked.decisions) for span in cluster}
    runs = _parted(document, list(_runs(document, proper)), mentions)
    run_at = {token: run for run in runs for token in range(run[0], run[1] + 1)}
    forms: dict[Span, Form] = {}
    scraps: dict[Span, Span] = {}  # `Lund` of `Mrs. Lund`, with the whole
    covered = set()
    for span in sorted(mentions):
        run = run_at.get(find_head(document, *span))
        if run and (span[0] > run[0] or span[1] < run[1]):
            scraps[span] = run
        elif run:
            covered.add(run)
            if form := _form(reader, span, proper):
                forms[span] = form
    known, wholes = set(forms.values()), set(scraps.values())
    decisions = {one.span: one for one in linked.decisions if one.span not in scraps}
    for run in runs:
        is_attribute = run[0] > 0 and document.words[run[0] - 1].lower() in DETERMINERS
        form = None if run in covered or is_attribute else _form(reader, run, proper)
        is_person = run in decisions and chain_type([linked.types.get(run, {})]) in ("person", None)
        if form and (is_person or form in known or form.title or form.words[1:]):
            forms[run] = form
        if run in forms or run in wholes:
            decisions.setdefault(run, Decision(run, None, SURE, stands_alone=False))
    ordered = [_past_scraps(decisions[span], scraps) for span in sorted(decisions)]
    return without_rivals(ordered, linked.types), forms


def _past_scraps(decision: Decision, scraps: dict[Span, Span]) -> Decision:
    if decision.antecedent is None:
        return decision
    antecedent = scraps.get(decision.antecedent, decision.antecedent)
    return decision._replace(antecedent=antecedent if antecedent < decision.span else None)


def _is_title(word: str) -> bool:
    return word.lower().rstrip(".") in TITLES


def _proper_words(document: Document) -> set[str]:
    """Those that have a capital where only a name would."""
    found = {
        word
        for before, word in pairwise(document.words)
        if word[0].isupper() and not word.isupper() and not pronoun(word)
        if before.islower() or before == "," or _is_title(before) or before.istitle()
    }
    return found - {word.title() for word in DETERMINERS}


def _form(reader: TraitReader, span: Span, proper: set[str]) -> Form | None:
    """None for `a Creole` and `the Doctor`, which may be another person each time."""
    words = reader.document.words[span[0] : span[1] + 1]
    form = form_of(reader.read(span))
    if words[0] not in proper and form.words[:1] == (words[0].lower(),):  # `Poor Tom`
        form = form._replace(words=form.words[1:])
    is_name = words[0].lower() not in ("a", "an") and not set(form.words) <= TITLES.keys()
    return form if is_name else None


def _runs(document: Document, proper: set[str]) -> Iterator[Span]:
    """Whole runs of names, with their titles and initials."""
    words = document.words

    def belongs(index: int) -> bool:
        word = words[index]
        is_initial = len(word) == 2 and word[1] == "."
        return word in proper or (word[0].isupper() and (is_initial or _is_title(word)))

    for sentence in document.sentences:
        for is_name, group in groupby(range(sentence.start, sentence.stop), belongs):
            if is_name:
                run = list(group)
                yield run[0], run[-1]


def _parted(document: Document, runs: list[Span], mentions: set[Span]) -> list[Span]:
    """Cuts a run where a time or a place meets the subject: `On Sunday Ida`, `In Bath Mr. Lund`."""
    words = document.words
    fronted = {run for run in runs if _follows_opening_preposition(document, run[0])}
    elsewhere = {tuple(words[run[0] : run[1] + 1]) for run in runs if run not in fronted}

    def is_known(first: int, last: int) -> bool:
        return (first, last) in mentions or tuple(words[first : last + 1]) in elsewhere

    def names_in(first: int, last: int) -> list[Span]:
        may_be_two = (first, last) in fronted and not is_known(first, last)
        for cut in range(first + 1, last + 1):
            before = words[cut - 1]
            if _is_title(before):
                break
            if before.lower() in WEEKDAYS or (may_be_two and is_known(cut, last)):
                return [(first, cut - 1), (cut, last)]
        return [(first, last)]

    return [name for run in runs for name in names_in(*run)]


def _follows_opening_preposition(document: Document, token: int) -> bool:
    opening = document.sentence_starts[document.sentence_of(token)]
    return token == opening + 1 and document.words[opening].lower() in PREPOSITIONS
