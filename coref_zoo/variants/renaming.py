"""Gives two people new names, in the ways that models get wrong.

Some make two people look alike: a shared surname, `Jr.`, a numeral. Others make one person look
like two: a short name, or capitals.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from coref_zoo.document import Document
from coref_zoo.lang import Language
from coref_zoo.lang.invented import InventedNames
from coref_zoo.variants.people import Naming, Person
from coref_zoo.variants.splicing import Splice, replacing

_FULL, _GIVEN, _SURNAME = "{given} {surname}", "{given}", "{surname}"
_NUMERALS = ("II", "III", "IV", "V", "VI", "VII")


@dataclass(frozen=True)
class NewName:
    """The patterns are filled in with the names, and then inflected word by word."""

    gender: str
    given: str
    surname: str
    patterns: list[str]  # one for each naming of the person


Pair = tuple[NewName, NewName]
Way = Callable[[NewName, NewName, InventedNames, random.Random], Pair]


def _always(name: NewName, pattern: str) -> NewName:
    return replace(name, patterns=[pattern] * len(name.patterns))


def _never(name: NewName, pattern: str, instead: str) -> NewName:
    return replace(name, patterns=[instead if p == pattern else p for p in name.patterns])


def _later(name: NewName, pattern: str) -> NewName:
    return replace(name, patterns=[_FULL] + [pattern] * (len(name.patterns) - 1))


def _strangers(one: NewName, other: NewName, stock: InventedNames, chance: random.Random) -> Pair:
    pattern = chance.choice([_GIVEN, _SURNAME])
    return _always(one, pattern), _always(other, pattern)


def _relatives(one: NewName, other: NewName, stock: InventedNames, chance: random.Random) -> Pair:
    instead = chance.choice([_FULL, _GIVEN])
    other = replace(other, surname=one.surname)
    return _never(one, _SURNAME, instead), _never(other, _SURNAME, instead)


def _one_given(one: NewName, other: NewName, stock: InventedNames, chance: random.Random) -> Pair:
    return _never(one, _GIVEN, _FULL), _never(replace(other, given=one.given), _GIVEN, _FULL)


def _generations(one: NewName, other: NewName, stock: InventedNames, chance: random.Random) -> Pair:
    first, second = chance.sample(stock.generations, 2)
    return _always(one, first), _always(replace(one, patterns=other.patterns), second)


def _rulers(one: NewName, other: NewName, stock: InventedNames, chance: random.Random) -> Pair:
    first, second = (f"{_GIVEN} {numeral}" for numeral in chance.sample(_NUMERALS, 2))
    return _always(one, first), _always(replace(other, given=one.given), second)


def _short(one: NewName, other: NewName, stock: InventedNames, chance: random.Random) -> Pair:
    return _later(one, stock.short_forms[one.gender][one.given]), other


def _capitals(one: NewName, other: NewName, stock: InventedNames, chance: random.Random) -> Pair:
    patterns = list(one.patterns)
    place = chance.randrange(len(patterns))
    patterns[place] = patterns[place].upper()
    return replace(one, patterns=patterns), other


def renamed(
    document: Document, people: list[Person], language: Language, chance: random.Random
) -> list[Splice]:
    """New names for the first one or two of `people`, whose namings are all in `document`."""
    stock = language.invented_names
    if stock is None or not people:
        return []
    one, other = (*people, Person(people[0].gender, []))[:2]
    names = _draw_names(one, other, stock, chance)
    if ways := list(_ways(one, other)):
        names = chance.choice(ways)(*names, stock, chance)
    tagged = language.tagged(document)
    return [
        _splice(tagged, naming, name, pattern, language)
        for person, name in zip((one, other), names, strict=True)
        for naming, pattern in zip(person.namings, name.patterns, strict=True)
    ]


def _draw_names(one: Person, other: Person, stock: InventedNames, chance: random.Random) -> Pair:
    patterns = {"full": _FULL, "given": _GIVEN, "surname": _SURNAME}
    names: list[NewName] = []
    for person, surname in zip((one, other), chance.sample(stock.surnames, 2), strict=True):
        taken = [name.given for name in names]
        given = chance.choice([g for g in stock.short_forms[person.gender] if g not in taken])
        shapes = [patterns[naming.shape] for naming in person.namings]
        names.append(NewName(person.gender, given, surname, shapes))
    return names[0], names[1]


def _ways(one: Person, other: Person) -> Iterator[Way]:
    if other.namings:
        yield from (_strangers, _relatives)
    if other.namings and one.gender == other.gender:
        yield from (_one_given, _rulers)
    if other.namings and one.gender == other.gender == "Masc":
        yield _generations
    if len(one.namings) > 1:
        yield from (_short, _capitals)


def _splice(
    tagged: Document, naming: Naming, name: NewName, pattern: str, language: Language
) -> Splice:
    parts = {"given": name.given, "surname": name.surname}
    text = pattern.format(**parts, **{key.upper(): part.upper() for key, part in parts.items()})
    words = [
        language.inflected(word, tagged.tokens[naming.start], name.gender) for word in text.split()
    ]
    return replacing(tagged, naming.start, naming.stop, words)
