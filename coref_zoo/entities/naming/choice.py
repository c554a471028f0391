"""Chooses among the names of a chain, of which a few may be there by a wrong link."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from coref_zoo.entities.naming.name import Name, differ

_MOST_COMPARED = 40  # different names, the commonest
_MOST_KEPT = 6
_FEW = 25  # mentions; among more, what occurs only once is doubted
_RARE = 50  # an alias that is no part of the name occurs at least once in this many names


class Choice(NamedTuple):
    names: list[Name]  # that can stand for the entity, the best first
    aliases: list[str]


def choose(
    names: list[Name], number: str | None, gender: str | None, most: Mapping[str, int]
) -> Choice:
    """`number` and `gender` are the chain's. `most` is each key's highest count in any chain."""
    names = [name for name in names if not differ(name.number, number)] or names
    proper = [name for name in names if name.is_proper]
    descriptions = [name for name in names if not name.is_proper]
    is_lost = len(proper) * _FEW < len(descriptions) and (
        len(proper) == 1 or all(most[name.key] > len(proper) for name in proper)
    )
    if proper and not is_lost:
        return _among_proper(proper, gender, most)
    heads = Counter(name.words for name in descriptions)
    best = sorted(
        _distinct(descriptions),
        key=lambda name: (name.stays, name.is_poor, -heads[name.words], name.text.count(" ") > 5),
    )
    return Choice(best[:_MOST_KEPT], [])


def _distinct(names: list[Name]) -> list[Name]:
    """The first good one of each key, in text order."""
    first: dict[str, Name] = {}
    for name in names:
        if name.key not in first or first[name.key].is_poor > name.is_poor:
            first[name.key] = name
    return list(first.values())


def _among_proper(names: list[Name], gender: str | None, most: Mapping[str, int]) -> Choice:
    """The name is the one that accounts for the most mentions: `Ida Berg` does for `Ida` too."""
    counts = Counter(name.key for name in names)
    found = sorted(_distinct(names), key=lambda name: -counts[name.key])[:_MOST_COMPARED]
    word_counts = Counter(word for name in names for word in name.words)

    def is_doubtful(name: Name) -> bool:
        is_anothers = most[name.key] > 2 * counts[name.key] and name is not found[0]
        is_chance = len(names) > _FEW and any(word_counts[word] == 1 for word in name.words)
        return is_anothers or is_chance or differ(name.gender, gender)

    def merit(name: Name) -> tuple[int, ...]:
        support = sum(counts[other.key] for other in found if name.covers(other))
        size = len(name.words)
        return not is_doubtful(name), support, not name.is_poor, size, counts[name.key]

    best = max(found, key=merit)
    others = [name for name in found if name is not best]
    aliases = [
        name.text
        for name in others
        if best.covers(name) or (not is_doubtful(name) and counts[name.key] * _RARE >= len(names))
    ]
    shorter = [name for name in others if best.covers(name) or name.covers(best)]
    return Choice([best, *shorter][:_MOST_KEPT], aliases)
