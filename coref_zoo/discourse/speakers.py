"""Who speaks each word of a conversation, and to whom."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from coref_zoo.discourse.conversations.vocabulary import WORDS
from coref_zoo.discourse.quotations import Quotation
from coref_zoo.document import Document
from coref_zoo.lang import Language, PersonName, Pronoun

_JOINT = re.compile("(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_LONGEST_NAME = 4  # words
_LONG_TURN = 40  # words


class Speakers:
    """A person is known by the name that the input, or a label in the text, gives them.

    The words of a quotation are someone else's, so they have no speaker and no addressee here.
    """

    def __init__(
        self, document: Document, language: Language, quotations: Sequence[Quotation]
    ) -> None:
        self._document, self._words, self._language = document, document.words, language
        self._quoted = {word for quotation in quotations for word in quotation.words}
        self.people = {person for _, person in document.labels}
        self.people.update(token.speaker for token in document.tokens if token.speaker)

    def speaker_at(self, word: int) -> str | None:
        """Who "I" is at that word."""
        return None if word in self._quoted else self._document.tokens[word].speaker

    def addressee_at(self, word: int) -> str | None:
        """Who "you" is at that word, if that is plain."""
        if word in self._quoted:
            return None
        return self._document.tokens[word].addressee or self._hearers.get(word)

    def pronoun_at(self, word: int) -> Pronoun | None:
        """The word as a pronoun, unless it is quoted."""
        return None if word in self._quoted else self._language.pronoun_at(self._document, word)

    @cached_property
    def _hearers(self) -> dict[int, str | None]:
        """A turn is for the one whom it calls by name, or else for the other of two speakers.

        Of a long turn that holds only for the questions, since its other "you" often means anybody.
        """
        document = self._document
        speakers = (token.speaker for token in document.tokens)
        turns = [(speaker, len(list(words))) for speaker, words in groupby(speakers)]
        order = [None, *(speaker for speaker, _ in turns), None]
        are_two = len(set(order) - {None}) == 2
        label_ends = {start: end for (start, end), _ in document.labels}
        hearers: dict[int, str | None] = {}
        stop = 0
        for number, (speaker, length) in enumerate(turns):
            start, stop = stop, stop + length
            is_mail = label_ends and start not in label_ends or document.tokens[start].addressee
            if speaker is None or is_mail:
                continue
            hearer = order[number] or order[number + 2] if are_two else None
            first, last = document.sentence_of(start), document.sentence_of(stop - 1)
            for sentence in document.sentences[first : last + 1]:
                after_label = label_ends.get(sentence.start, sentence.start - 1) + 1
                called = self._called_at(after_label, sentence.stop)
                hearer = called if called and called != speaker else hearer
                if length < _LONG_TURN or called or "?" in self._words[sentence.stop - 1]:
                    words = range(max(sentence.start, start), min(sentence.stop, stop))
                    hearers |= dict.fromkeys(words, hearer)
        return hearers

    def _called_at(self, start: int, stop: int) -> str | None:
        """The one whom a sentence opens with: `Ida, look` or `@ida look`."""
        start += self._words[start : start + 1] == [":"]
        start += self._words[start : start + 1] == ["@"]
        for end in range(start, min(start + _LONGEST_NAME, stop - 1)):
            is_handle = "@" in "".join(self._words[start - 1 : end + 1])
            if is_handle or self._words[end + 1] in (",", ":"):
                return self._person_named(self._words[start : end + 1])
        return None

    def name_in(self, text: str) -> PersonName:
        """Corpora write a speaker as `Ida Berg`, `Ida_Berg` or `IdaBerg`."""
        return self._language.parse_name(_JOINT.sub(" ", text))

    @cached_property
    def _bearers(self) -> dict[str, dict[str, PersonName]]:
        """For each word of a name, the people who have it, with their whole names."""
        found: dict[str, dict[str, PersonName]] = defaultdict(dict)
        for person in self.people:
            name = self.name_in(person)
            for word, forms in zip(name.words, name.forms, strict=True):
                for form in forms if word[1:] and word not in WORDS.roles else ():
                    found[form][person] = name
        return found

    def _person_named(self, words: list[str]) -> str | None:
        """The one person whose name these words can be."""
        said = self.name_in(" ".join(words))
        people = {
            person
            for form in (said.forms[-1] if said.forms else ())
            for person, name in self._bearers.get(form, {}).items()
            if person.islower() or not words[-1].islower()  # `will` is no `Will`
            if said.is_within(name) and said.may_be_one_person(name)
        }
        return people.pop() if len(people) == 1 else None
