"""Which mentions of a conversation stand for one of its people, whatever a model thinks."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import groupby

from coref_zoo.discourse.conversations.names import forms_of, name_words
from coref_zoo.discourse.conversations.vocabulary import ROLES
from coref_zoo.discourse.speech import quotation_turns
from coref_zoo.document import Document, Span
from coref_zoo.entities.words import TITLES
from coref_zoo.text.pronouns import pronoun

_LONGEST_NAME = 4  # words
_LONG_TURN = 40  # words
_POSSESSIVE = ("'s", "’s", "'", "’")


class Parties:
    def __init__(self, document: Document) -> None:
        self._tokens, self._words = document.tokens, document.words
        self._starts = {*document.sentence_starts, *(end + 2 for (_, end), _ in document.labels)}
        self._holders: dict[str, set[str]] = defaultdict(set)  # of each word of a name
        for person in {person for _, person in document.labels}:
            for word in name_words(person)[:_LONGEST_NAME]:
                for form in forms_of(word) if word[1:] and word not in ROLES else ():
                    self._holders[form].add(person)
        runs = [(who, len(list(run))) for who, run in groupby(t.speaker for t in document.tokens)]
        self._is_quoted: list[bool] = []
        for _, length in runs:
            start = len(self._is_quoted)
            self._is_quoted += map(bool, quotation_turns(self._words[start : start + length]))
        self._hearers = self._find_hearers(document, runs)

    def hearer(self, word: int) -> str | None:
        """To whom a word of a transcript is said, if that is plain."""
        return self._hearers[word]

    def _find_hearers(
        self, document: Document, runs: list[tuple[str | None, int]]
    ) -> list[str | None]:
        """A turn is for the one whom it calls by name, or else for the other of two.

        In a long turn only the questions are, since much of the rest has "you" for anybody.
        """
        speakers = [None, *(speaker for speaker, _ in runs), None]
        known = set(filter(None, speakers))
        label_ends = {start: end for (start, end), _ in document.labels}
        hearers: list[str | None] = []
        for number, (speaker, length) in enumerate(runs):
            start, stop = len(hearers), len(hearers) + length
            other = speakers[number] or speakers[number + 2] if len(known) == 2 else None
            is_mail = start not in label_ends or self._tokens[start].addressee is not None
            if speaker is None or is_mail:
                hearers += [None] * length
                continue
            hearer = other
            for sentence in document.sentences[
                document.sentence_of(start) : document.sentence_of(stop - 1) + 1
            ]:
                first = label_ends.get(sentence.start, sentence.start - 1) + 1
                called = self._called_at(first, sentence.stop)
                hearer = called if called and called != speaker else hearer
                is_meant = length < _LONG_TURN or called or "?" in self._words[sentence.stop - 1]
                hearers += [hearer if is_meant else None] * (sentence.stop - sentence.start)
        return hearers

    def _called_at(self, start: int, stop: int) -> str | None:
        """The one whom a sentence opens with: `Ida, look` or `@ida look`."""
        start += self._words[start : start + 1] == [":"]
        start += self._words[start : start + 1] == ["@"]
        for end in range(start, min(start + _LONGEST_NAME, stop - 1)):
            if self._words[end + 1] in (",", ":") or "@" in "".join(
                self._words[start - 1 : end + 1]
            ):
                return self._holder(start, end)
        return None

    def grammatical_person(self, span: Span) -> int | None:
        """1 for "I", 2 for "you" and 3 for "he", "she" or "it", outside quotations."""
        start, end = span
        found = pronoun(self._words[start]) if start == end else None
        if found is None or self._is_quoted[start] or self._words[start].lower() == "mine":
            return None
        person, number = found.features.get("Person"), found.features.get("Number")
        if self._words[start] == "I" and start not in self._starts and self._is_name(start - 1):
            return None  # `Charles I`
        return int(person) if person and (person == "2" or number == "Sing") else None

    def named(self, spans: list[Span], chained: Collection[Span]) -> Iterator[tuple[Span, str]]:
        """The spans that are a name which only one of the people has, and no two that overlap.

        `chained` are those that the model has put in a chain, and so takes for mentions.
        """
        taken: set[int] = set()
        ends = {end for _, end in chained}
        for span in sorted(spans, key=lambda span: (span not in chained, span[0] - span[1])):
            start, end = span
            last = end - (self._words[end] in _POSSESSIVE and span in chained)
            if not 0 <= last - start < _LONGEST_NAME or not taken.isdisjoint(range(start, end + 1)):
                continue
            if span not in chained and (end in ends or not self._stands_out(start, last)):
                continue
            if person := self._holder(start, last):
                taken.update(range(start, end + 1))
                yield span, person

    def _holder(self, start: int, end: int) -> str | None:
        if self._is_name(start - 1) or (end + 1 not in self._starts and self._is_name(end + 1)):
            return None  # `Tom` in `Tom Hanks`
        people: set[str] | None = None
        for word in self._words[start : end + 1]:
            forms = {form for part in name_words(word) for form in forms_of(part)}
            own = {person for form in forms for person in self._holders.get(form, ())}
            own = {person for person in own if not word.islower() or person.islower()}
            people = own if people is None else people & own
        return min(people) if people and len(people) == 1 else None

    def _stands_out(self, start: int, end: int) -> bool:
        """`will` and `Mark` may be verbs, but hardly before punctuation or with a capital."""
        ends_phrase = (
            end + 1 in self._starts or not "".join(self._words[end + 1 : end + 2]).isalnum()
        )
        return ends_phrase or self._words[start][0] == "@" or self._is_name(start)

    def _is_name(self, index: int) -> bool:
        if not 0 <= index < len(self._words) or not self._words[index].istitle():
            return False
        word = self._words[index]
        is_title = word.lower().rstrip(".") in TITLES
        return is_title or (index not in self._starts and not pronoun(word))
