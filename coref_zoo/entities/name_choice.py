"""Chooses among the names of a chain, of which a few may be there by a wrong link."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from coref_zoo.entities.aliases import is_form_of
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.lang.person_name import differ

_MOST_COMPARED = 40  # of a chain's different names, only this many of the commonest are compared
_MOST_KEPT = 6
_FEW = 25  # in a chain of more names than this, what occurs only once is doubted


class NameChoice(NamedTuple):
    names: list[MentionName]  # that can stand for the entity, the best first
    aliases: list[str]


def choose_names(
    names: list[MentionName],
    number: str | None,
    gender: str | None,
    highest_counts: Mapping[str, int],
    introduced: Collection[frozenset[str]],
) -> NameChoice:
    """`number` and `gender` are the chain's.

    `highest_counts` has, for the key of each name, its highest count in any chain of the document.
    `introduced` has the pairs of keys that the text itself equates.
    """
    names = [name for name in names if not differ(name.number, number)] or names
    proper = [name for name in names if name.is_proper]
    descriptions = [name for name in names if not name.is_proper]
    # A few proper names among very many descriptions are most likely there by wrong links.
    are_stray = len(proper) * _FEW < len(descriptions) and (
        len(proper) == 1 or all(highest_counts[name.key] > len(proper) for name in proper)
    )
    if proper and not are_stray:
        return _among_proper(proper, gender, highest_counts, introduced)
    heads = Counter(name.words for name in descriptions)
    best = sorted(
        _distinct(descriptions),
        key=lambda name: (
            name.is_immovable,
            name.is_last_resort,
            -heads[name.words],
            name.text.count(" ") > 5,
        ),
    )
    return NameChoice(best[:_MOST_KEPT], [])


def _distinct(names: list[MentionName]) -> list[MentionName]:
    """One name for each key, in text order."""

    def rank(name: MentionName) -> tuple[bool, bool]:
        return name.is_last_resort, name.nickname is None

    first: dict[str, MentionName] = {}
    for name in names:
        if name.key not in first or rank(name) < rank(first[name.key]):
            first[name.key] = name
    return list(first.values())


def _among_proper(
    names: list[MentionName],
    gender: str | None,
    highest_counts: Mapping[str, int],
    introduced: Collection[frozenset[str]],
) -> NameChoice:
    """The name is the one that accounts for the most mentions: `Ida Berg` does for `Ida` too."""
    counts = Counter(name.key for name in names)
    found = sorted(_distinct(names), key=lambda name: -counts[name.key])[:_MOST_COMPARED]
    word_counts = Counter(word for name in names for word in name.words)

    def is_doubtful(name: MentionName) -> bool:
        belongs_elsewhere = highest_counts[name.key] > 2 * counts[name.key] and name is not found[0]
        is_one_off = len(names) > _FEW and any(word_counts[word] == 1 for word in name.words)
        return belongs_elsewhere or is_one_off or differ(name.gender, gender)

    def merit(name: MentionName) -> tuple[int, ...]:
        support = sum(counts[other.key] for other in found if name.covers(other))
        size = len(name.words)
        return not is_doubtful(name), support, not name.is_last_resort, size, counts[name.key]

    best = max(found, key=merit)
    others = [name for name in found if name is not best]
    forms = [
        name
        for name in found
        if best.covers(name) or (is_form_of(name, best) and not is_doubtful(name))
    ]
    equated = [name for name in others if any({name.key, f.key} in introduced for f in forms)]
    shown = [n.shown for n in others if n in forms or any(one.covers(n) for one in equated)]
    nicknames = [name.nickname for name in names if name.nickname and best.covers(name)]
    aliases = list(dict.fromkeys([*shown, *nicknames]))
    shorter = [name for name in others if best.covers(name) or name.covers(best)]
    return NameChoice([best, *shorter][:_MOST_KEPT], aliases)
