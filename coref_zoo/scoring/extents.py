"""Mentions as sets of positions, in one numbering of the words and both sides' empty nodes.

A set is kept as runs of adjacent positions, so a wide mention costs no more than a narrow one.
Empty nodes count only against a CorefUD key. A response of another format that has none is laid on
the key's text: its spans take in the key's empty nodes between their words.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from coref_zoo.document import Document, Mention, Node, Token
from coref_zoo.scoring.heads import Head

Runs = tuple[tuple[int, int], ...]
Slot = tuple[int, bool, int]  # the word before, whether in the next sentence, `Node.sub`


class Extent(NamedTuple):
    """What matching sees of a mention. Sorts as corefud-scorer sorts mentions."""

    first: int
    last: int
    size: int
    runs: Runs
    head: int

    def overlap(self, other: "Extent") -> int:
        if len(self.runs) == len(other.runs) == 1:
            return max(0, min(self.last, other.last) - max(self.first, other.first) + 1)
        return sum(max(0, min(b, d) - max(a, c) + 1) for a, b in self.runs for c, d in other.runs)

    def holds(self, position: int) -> bool:
        return any(first <= position <= last for first, last in self.runs)


class Side:
    """Turns the mentions of one document into extents that compare with the other document's."""

    def __init__(self, document: Document, other: Document, *, corefud: bool) -> None:
        self._document, self._corefud = document, corefud
        own, others = _empty_nodes(document), _empty_nodes(other)
        self._slots = sorted(own.keys() | others.keys())
        inside = (own if own or document.format == "corefud" else others) if corefud else {}
        self._gaps = [self._position(slot) for slot in self._slots if slot not in inside]
        self.empty_nodes = {self._position(slot): node for slot, node in own.items()}

    def extent(self, mention: Mention, head: Head) -> Extent:
        if mention.nodes:
            words = [node for node in mention.nodes if not node.sub]
            runs = self._listed(mention.nodes if self._corefud or not words else words)
        else:
            runs = self._between(self._locate(mention.start), self._locate(mention.end))
        size = sum(last - first + 1 for first, last in runs)
        return Extent(runs[0][0], runs[-1][1], size, runs, self._locate(head))

    def _listed(self, nodes: Iterable[Node]) -> Runs:
        runs: list[tuple[int, int]] = []
        for position in sorted(set(map(self._locate, nodes))):
            first = runs.pop()[0] if runs and runs[-1][1] == position - 1 else position
            runs.append((first, position))
        return tuple(runs)

    def _between(self, first: int, last: int) -> Runs:
        if not self._gaps:
            return ((first, last),)
        gaps = self._gaps[bisect_left(self._gaps, first) : bisect_right(self._gaps, last)]
        bounds = zip([first - 1, *gaps], [*gaps, last + 1], strict=True)
        return tuple((a + 1, b - 1) for a, b in bounds if b - a > 1)

    def _locate(self, place: Head) -> int:
        if isinstance(place, Node):
            return self._position(_slot(self._document, place))
        return self._position((place, False, 0)) if self._slots else place

    def _position(self, slot: Slot) -> int:
        word, _, sub = slot
        return word + bool(sub) + bisect_left(self._slots, slot)


def _slot(document: Document, node: Node) -> Slot:
    return (document.sentences[node.sentence].start + node.word - 1, node.word == 0, node.sub)


def _empty_nodes(document: Document) -> dict[Slot, tuple[int, Token]]:
    """Each empty node's sentence and line."""
    return {
        _slot(document, Node(index, word, sub)): (index, token)
        for index, sentence in enumerate(document.sentences)
        for word, sub, token in sentence.empty_nodes
    }
