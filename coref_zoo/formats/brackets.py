"""Pairs the brackets that CoNLL-2012 and CorefUD put around mentions.

A closing bracket ends the latest open one with the same label. So two mentions of one chain
may nest, but cannot cross.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Generic, NamedTuple, TypeVar

from coref_zoo.formats import limits
from coref_zoo.formats.source import Source, quoted

T = TypeVar("T")


class OpenBrackets(Generic[T]):
    """The brackets of one document that wait for their ends, each with a value."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._stacks: dict[str, list[tuple[int, T]]] = {}
        self._depth = 0
        self._opened = 0

    def open(self, label: str, value: T) -> None:
        self._depth += 1
        self._opened += 1
        self._source.check_size(mentions=self._opened)
        if self._depth > limits.NESTING:
            raise self._source.error(
                f"more mentions are open at once than the limit of {limits.NESTING:,}. "
                "Look above for brackets that never close."
            )
        self._stacks.setdefault(label, []).append((self._source.line, value))

    def is_open(self, label: str) -> bool:
        return bool(self._stacks.get(label))

    def close(self, label: str) -> T | None:
        if not self._stacks.get(label):
            self._source.bad_mention(f"the bracket {quoted(label + ')')} closes no open mention")
            return None
        self._depth -= 1
        return self._stacks[label].pop()[1]

    def finish(self) -> None:
        left = ((line, label) for label, stack in self._stacks.items() for line, _ in stack)
        for line, label in sorted(left):
            self._source.bad_mention(f"the bracket {quoted('(' + label)} never closes", line)


def split_brackets(cell: str) -> Iterator[tuple[bool, str, bool]]:
    """`(1(2)3)` as (opens, text, closes) for each bracket. Other text neither opens nor closes."""
    for piece in cell.replace("(", "|(").replace(")", ")|").split("|"):
        if piece:
            text = piece.removeprefix("(").removesuffix(")")
            yield piece[0] == "(", text, piece[-1] == ")"


class Pair(NamedTuple):
    """The two brackets of a mention, or of a part of one, to be written at these places."""

    first: int
    last: int
    opening: str  # without the bracket itself
    label: str
    mention: Hashable


def crossing(pairs: list[Pair], may_touch: bool) -> set[Hashable]:
    """The mentions to leave out, as their brackets would read back as other spans.

    `may_touch` says that one may close and the next of its label open on the same word.
    """
    stacks: dict[str, list[int]] = defaultdict(list)
    bad = set()
    for pair in sorted(pairs, key=lambda pair: (pair.first, -pair.last)):
        ends = stacks[pair.label]
        while ends and ends[-1] < pair.first + may_touch:
            ends.pop()
        if ends and ends[-1] < pair.last:
            bad.add(pair.mention)
        else:
            ends.append(pair.last)
    return bad


def join_brackets(pairs: list[Pair], separator: str) -> dict[int, str]:
    """The brackets at each place that has any, well nested wherever the spans are."""
    opening, single, closing = (defaultdict[int, list[str]](list) for _ in range(3))
    for pair in sorted(pairs, key=lambda pair: (pair.first, -pair.last)):
        if pair.first == pair.last:
            single[pair.first].append(f"({pair.opening})")
        else:
            opening[pair.first].append(f"({pair.opening}")
            closing[pair.last].append(f"{pair.label})")
    cells = {}
    for place in {*opening, *single, *closing}:
        opens, ones, closes = opening[place], single[place], closing[place][::-1]
        cells[place] = separator.join(closes + opens + ones if opens else ones + closes)
    return cells
