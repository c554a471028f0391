"""Looks up which known entities a name may stand for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.entities.known import KnownEntity
from coref_zoo.lang import Language, PersonName
from coref_zoo.lang.mention_name import MentionName

_WORD = re.compile(r"[^\W_]+[+#]*")
_LONGEST_NAME = 16  # tokens

Words = tuple[str, ...]


class _Spelling(NamedTuple):
    """An entity's name, or one of its aliases."""

    entity: KnownEntity
    is_capitalised: bool


class Directory:
    """A look-up takes no longer as entities are added, unless they share a word of their names."""

    def __init__(self, entities: Iterable[KnownEntity], language: Language) -> None:
        self._language = language
        self._spellings: defaultdict[Words, list[_Spelling]] = defaultdict(list)
        self._beginnings: set[Words] = set()
        self._people: defaultdict[str, list[tuple[KnownEntity, PersonName]]] = defaultdict(list)
        for entity in entities:
            for text in entity.names:
                self.add(entity, text)

    def add(self, entity: KnownEntity, text: str) -> None:
        """Makes `text` one of the entity's names."""
        words = self._words(text)
        self._spellings[words].append(_Spelling(entity, not text.islower()))
        self._beginnings.update(words[:length] for length in range(1, len(words) + 1))
        is_proper = text.lstrip()[0].isupper() or text == entity.name
        if is_proper and entity.type in ("person", None):
            person = entity.as_person(text, self._language)
            for form in frozenset().union(*person.forms):
                self._people[form].append((entity, person))

    def copy(self) -> "Directory":
        """One that can be added to while this one stays as it is."""
        other = Directory((), self._language)
        other._spellings.update((words, list(own)) for words, own in self._spellings.items())
        other._people.update((form, list(own)) for form, own in self._people.items())
        other._beginnings.update(self._beginnings)
        return other

    def called(self, name: MentionName) -> set[KnownEntity]:
        """Those that have this very name or alias. `the bill` is not `Bill`."""
        words = self._words(name.text)
        is_common_word = len(words) == 1 and not name.is_proper and name.text.islower()
        spellings = self._spellings.get(words, ())
        return {one.entity for one in spellings if not (is_common_word and one.is_capitalised)}

    def fitting(self, name: MentionName) -> set[KnownEntity]:
        """The people of whose name this is another form: `Ms. Berg` or `Ida M. Berg`."""
        said = name.person or self._language.parse_name(name.text)
        keys = said.short_for.union(*said.forms) if name.is_proper else ()
        return {
            entity
            for key in keys
            for entity, person in self._people.get(key, ())
            if name.person or entity.type == "person" and name.words.issubset(person.words)
            if said.may_be_one_person(person) and (person.words[1:] or said.is_within(person))
        }

    def occurrences(self, tokens: Sequence[str]) -> Iterator[Span]:
        """The places where a name or an alias stands word for word, with its article."""
        articles = self._language.words.definite_articles
        split = [tuple(_WORD.findall(self._folded(token))) for token in tokens]
        for start in (index for index, words in enumerate(split) if words):
            words: Words = ()
            for end in range(start, min(start + _LONGEST_NAME, len(tokens))):
                words += split[end]
                if words not in self._beginnings:
                    break
                if split[end] and words in self._spellings:
                    yield start - (start > 0 and tokens[start - 1].lower() in articles), end

    def _words(self, text: str) -> Words:
        """What two spellings of one name share."""
        words = tuple(_WORD.findall(self._folded(text)))
        has_article = words[1:] and words[0] in self._language.words.definite_articles
        return words[1:] if has_article else words

    def _folded(self, text: str) -> str:
        return self._language.normalized(unicodedata.normalize("NFC", text))
