"""Joins entities of different stories by the names that mean the same anywhere."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from coref_zoo.collection.answers import NamedCluster
from coref_zoo.collection.name_forms import (
    Words,
    has_short_given_name,
    initials_of,
    is_short,
    lacks_middle_names,
)
from coref_zoo.lang import Language, get_language

_MOST_NAMESAKES = 30  # with one first and one last name; more are not compared
_RARE_TYPE = 4  # a type that is this many times rarer than another is the model's mistake
_LEAST_LINKS = 3  # stories that must link two names which are not alike
_MOST_UNLINKED = 5  # stories that have a name alone, for each that links it to another
_PEOPLE = ("person", "Masc", "Fem")


class FullName(NamedTuple):
    """A name that needs no context, and what bears it: a type, or a person's gender."""

    words: Words
    suffix: str | None
    kind: str | None

    @property
    def is_person(self) -> bool:
        return self.kind in _PEOPLE


class FullNames:
    """Numbers the full names as they come, and then tells which numbers are one entity."""

    def __init__(self) -> None:
        self._numbers: dict[FullName, int] = {}
        self._counts: list[int] = []  # of the entities that go by each
        # For another name of an entity, the stories in which it stands for each number.
        self._stands_for: defaultdict[FullName, Counter[int]] = defaultdict(Counter)
        self._variants: set[tuple[FullName, int]] = set()  # those of them that are alike

    def add(self, clusters: list[NamedCluster]) -> int:
        """One entity of a story. If it has no full name, its number is its own."""
        language = get_language(clusters[0].language)
        names = _full_names(clusters, language)
        number = len(self._counts)
        if names:
            main = next((one for one in names if _is_variant(names[0], one, language)), names[0])
            number = self._numbers.setdefault(main, number)
            for other in names:
                if other != main:
                    self._stands_for[other][number] += 1
                    if _is_variant(other, main, language):
                        self._variants.add((other, number))
        if number == len(self._counts):
            self._counts.append(0)
        self._counts[number] += 1
        return number

    def joined(self) -> list[int]:
        """For each number, that of its entity. A name goes with another only if just one fits."""
        names = {number: name for name, number in self._numbers.items()}
        blocks = defaultdict(list)
        for name in self._numbers:
            blocks[name.words[0], name.words[-1]].append(name)
        goes_with = list(range(len(self._counts)))

        def entity(number: int) -> int:
            while goes_with[number] != number:
                number = goes_with[number]
            return number

        for name in sorted(self._numbers, key=lambda name: -len(" ".join(name.words))):
            own, block = self._numbers[name], blocks[name.words[0], name.words[-1]]
            found = self._same_name(name, block) or self._fuller(name, block)
            found = found or [one for one in self._linked(name) if _fits(name, names[one])]
            if len(entities := set(map(entity, found)) - {own}) == 1:
                goes_with[own] = entities.pop()
        return [entity(number) for number in range(len(goes_with))]

    def _same_name(self, name: FullName, block: list[FullName]) -> list[int]:
        """Those whose kind is this one's, better known."""
        count = self._counts[self._numbers[name]]
        return [
            self._numbers[other]
            for other in block[:_MOST_NAMESAKES]
            if other[:2] == name[:2] and other != name
            if name.kind is None
            or (name.kind == "person" and other.is_person)
            or (not name.is_person and self._counts[self._numbers[other]] >= _RARE_TYPE * count)
        ]

    def _linked(self, name: FullName) -> list[int]:
        """Those that it often stands for. One wrong link must not make every Oslo its airport."""
        alone = self._counts[self._numbers[name]]
        return [
            number
            for number, links in self._stands_for.get(name, {}).items()
            if links >= _LEAST_LINKS or (name, number) in self._variants
            if links * _MOST_UNLINKED >= alone
        ]

    def _fuller(self, name: FullName, block: list[FullName]) -> list[int]:
        if not name.is_person or len(block) > _MOST_NAMESAKES:
            return []
        return [
            self._numbers[other]
            for other in block
            if _fits(name, other) and lacks_middle_names(name.words, other.words)
        ]


def _full_names(clusters: list[NamedCluster], language: Language) -> list[FullName]:
    """The commonest first."""
    kind = commonest(one.type for one in clusters)
    forms = Counter(form for one in clusters for form in one.names.values())
    if kind == "person":
        titles = (form.gender for form in forms)
        kind = commonest(titles) or commonest(one.gender for one in clusters) or kind
        full = [form for form, _ in forms.most_common() if not is_short(form)]
    else:
        kind = "other" if kind == "organization" else kind  # a firm and its product share a name
        local = language.words.local_names
        full = [form for form, _ in forms.most_common() if not local.issuperset(form.words)]
    return list(dict.fromkeys(FullName(form.words, form.suffix, kind) for form in full))


def _is_variant(short: FullName, full: FullName, language: Language) -> bool:
    if short.is_person:
        is_alike = lacks_middle_names(short.words, full.words)
        return is_alike or has_short_given_name(short.words, full.words, language)
    size = len(short.words)
    is_start = short.words == full.words[:size] and not full.words[-1].isdigit()  # `Apollo 11`
    is_end = short.words == full.words[-size:] and short.kind != "place"  # `West Virginia`
    is_part = size < len(full.words) and (is_start or is_end)
    return is_part or " ".join(short.words) in initials_of(full.words, language)


def _fits(one: FullName, other: FullName) -> bool:
    are_people = one.is_person and other.is_person and "person" in (one.kind, other.kind)
    return one.suffix == other.suffix and (one.kind == other.kind or are_people)


def commonest(values: Iterable[str | None]) -> str | None:
    counts = Counter(filter(None, values))
    return max(counts, key=counts.__getitem__, default=None)
