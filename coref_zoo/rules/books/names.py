"""Finds which mentions of a long text are names."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from coref_zoo.analysis import Analysis
from coref_zoo.document import Span
from coref_zoo.rules.books.name_forms import NameForm
from coref_zoo.rules.chains import Chains


def find_names(analysis: Analysis, chains: Chains) -> dict[Span, NameForm]:
    """The form of each mention whose head is a whole name, in text order.

    `Lund` is no whole name in `Mrs. Lund`, and may be her husband's or her son's.
    """
    finder, language, words = _NameFinder(analysis), analysis.language, analysis.document.words
    names = finder.names(chains.reported)
    name_at = {token: name for name in names for token in range(name[0], name[1] + 1)}
    forms: dict[Span, NameForm] = {}
    for span in chains.reported:
        name = name_at.get(language.find_head(analysis.traits.document, *span))
        if name and span[0] <= name[0] and name[1] <= span[1] and (form := finder.form(span)):
            forms[span] = form
    # A name that the model left alone counts if it is a person's, or has more than a capital.
    known = set(forms.values())
    for name in chains.mentions.intersection(names) - chains.reported:
        is_attribute = name[0] and words[name[0] - 1].lower() in language.words.determiners
        form = None if is_attribute else finder.form(name)
        is_person = chains.type_of(name) in ("person", None)
        if form and (is_person or form in known or form.title or form.words[1:]):
            forms[name] = form
    return dict(sorted(forms.items()))


class _NameFinder:
    def __init__(self, analysis: Analysis) -> None:
        self._document, self._words = analysis.document, analysis.document.words
        self._language, self._traits = analysis.language, analysis.traits
        self._titles = {word for word in set(self._words) if self._is_title(word)}
        # The words that have a capital where only a name would.
        self._proper = {
            word
            for before, word in pairwise(self._words)
            if word[0].isupper() and not word.isupper() and not self._language.pronoun(word)
            if before.islower() or before == "," or before in self._titles or before.istitle()
        } - {word.title() for word in self._language.words.determiners}

    def names(self, mentions: set[Span]) -> list[Span]:
        """The runs of names, cut where a time or a place meets the subject: `On Sunday Ida`."""
        words, runs = self._words, list(self._runs())
        fronted = {run for run in runs if self._follows_opening_preposition(run[0])}
        elsewhere = {tuple(words[run[0] : run[1] + 1]) for run in runs if run not in fronted}

        def is_known(first: int, last: int) -> bool:
            return (first, last) in mentions or tuple(words[first : last + 1]) in elsewhere

        def names_in(first: int, last: int) -> list[Span]:
            may_be_two = (first, last) in fronted and not is_known(first, last)
            for cut in range(first + 1, last + 1):
                if words[cut - 1] in self._titles:
                    break
                is_after_day = words[cut - 1].lower() in self._language.words.weekdays
                if is_after_day or (may_be_two and is_known(cut, last)):
                    return [(first, cut - 1), (cut, last)]
            return [(first, last)]

        return [name for run in runs for name in names_in(*run)]

    def form(self, span: Span) -> NameForm | None:
        """None for `a Creole` and `the Doctor`, which may be another person each time."""
        traits, first = self._traits.read(span), self._words[span[0]]
        words = traits.name_in_order
        if first not in self._proper and words[:1] == (first.lower(),):  # `Poor Tom`
            words = words[1:]
        is_indefinite = first.lower() in self._language.words.indefinite_articles
        if is_indefinite or all(map(self._is_title, words)):
            return None
        title = self._language.title(traits.title or "")
        return NameForm(title.standard if title else None, words, traits.gender)

    def _runs(self) -> Iterator[Span]:
        """The longest runs of proper words, titles and initials within a sentence."""

        def belongs(index: int) -> bool:
            word = self._words[index]
            is_initial = len(word) == 2 and word[1] == "."
            is_opening = word[0].isupper() and (is_initial or word in self._titles)
            return is_opening or word in self._proper

        for sentence in self._document.sentences:
            for is_name, group in groupby(range(sentence.start, sentence.stop), belongs):
                if is_name:
                    run = list(group)
                    yield run[0], run[-1]

    def _is_title(self, word: str) -> bool:
        """Only of the titles that a mention's traits set apart from its name."""
        title = self._language.title(word)
        return title is not None and title.is_trained

    def _follows_opening_preposition(self, token: int) -> bool:
        opening = self._document.sentence_starts[self._document.sentence_of(token)]
        is_second = token == opening + 1
        return is_second and self._words[opening].lower() in self._language.words.prepositions
