"""Compares the parts of a mention's name with those of an entity's names.

An encoder finds `Ida Berg` like `Eva Berg`, and `Apollo 11` like `Apollo 12`, but `Bill` unlike
`William`. Models are trained on the outcomes, so a change here changes what their weights mean.
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import product
from typing import NamedTuple

from coref_zoo.discourse.traits import TraitReader
from coref_zoo.document import Span
from coref_zoo.lang.person_name import PersonName

_PEOPLE = ("unknown", "short form", "other given name", "other surname")
_NUMBERS = ("unknown", "same", "other")
# A number for each value of the two comparisons.
NAME_FEATURES = {
    pair: number
    for number, pair in enumerate([*product(["person"], _PEOPLE), *product(["number"], _NUMBERS)])
}

_MOST_WORDS = 5  # without punctuation. In a longer mention, a number is seldom part of the name.
_LEAST_LIKENESS = 0.8  # of two spellings of one word: `Kristen` and `Kristin`, or a wrong lemma
_PART = re.compile(r"\d+|[^\W\d_]+")


class NameParts(NamedTuple):
    person: PersonName | None  # the mention's name, read as a person's
    numbers: frozenset[str]  # `11`, `viii`, `jr`


NAMELESS = NameParts(None, frozenset())


def name_parts(reader: TraitReader, span: Span) -> NameParts:
    start, end = span
    name = reader.read(span).name_in_order
    person = reader.language.parse_name(" ".join(name)) if name else None
    tokens = reader.document.tokens[start : end + 1]
    parts = _PART.findall(" ".join(token.lemma or token.text for token in tokens).lower())
    if len(parts) > _MOST_WORDS:
        return NameParts(person, frozenset())
    suffixes = reader.language.words.name_suffixes.intersection(parts[1:])  # a first `I` is none
    return NameParts(person, suffixes.union(filter(str.isdigit, parts)))


def compare_names(mention: NameParts, entity: Sequence[NameParts]) -> tuple[int, int]:
    """The two places in `NAME_FEATURES`."""
    people = [known.person for known in entity if known.person]
    numbers = [known.numbers for known in entity if known.numbers]
    return (
        NAME_FEATURES["person", _compare_people(mention.person, people)],
        NAME_FEATURES["number", _compare_numbers(mention.numbers, numbers)],
    )


def _compare_numbers(own: frozenset[str], known: list[frozenset[str]]) -> str:
    if not own or not known:
        return "unknown"
    return "same" if any(own <= other or other <= own for other in known) else "other"


def _compare_people(own: PersonName | None, known: list[PersonName]) -> str:
    if own is None:
        return "unknown"
    found = {_compare_two(own, other) for other in known}
    if "same" in found:
        return "unknown"  # the entity's profile tells that
    return next((value for value in _PEOPLE[1:] if value in found), "unknown")


def _compare_two(one: PersonName, other: PersonName) -> str | None:
    """`same` is for two full names of one person, or for two equal names."""
    if not one.words or not other.words:
        return None
    if one.words == other.words:
        return "same"
    are_full = all(name.given and name.surname for name in (one, other))
    if one.is_within(other) or other.is_within(one):
        is_short = one.short_for & set(other.given) or other.short_for & set(one.given)
        return "short form" if is_short else "same" if are_full else None
    if not are_full or not (one.gender or other.gender):  # `Federal Hall` is no person
        return None
    if one.forms[-1] & other.forms[-1]:
        return "same" if _are_alike(one.words[0], other.words[0]) else "other given name"
    if one.forms[0] & other.forms[0]:
        return "same" if _are_alike(one.words[-1], other.words[-1]) else "other surname"
    return None


def _are_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= _LEAST_LIKENESS
