"""A document as a row of words, with the places where its mentions open and close.

Pages and terminals both draw from this. Words keep the spacing of `Document.text` if there is one.
An empty node is shown, as ∅, only where a mention lists it.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from coref_zoo.document import Document, Mention, Node


class Mark(NamedTuple):
    """A mention to draw."""

    mention: Mention
    chain: int  # the number shown, which also picks the colour
    attributes: Mapping[str, object] = {}  # more for its element, on a page


class Piece(NamedTuple):
    """A run of adjacent units in one mention. A discontinuous mention has several."""

    first: int
    last: int
    mark: Mark


class Layout:
    """`units[i]` is a word or ∅. `gaps[i]` is the space before it; one more ends the text."""

    def __init__(self, document: Document, marks: Iterable[Mark] | None = None) -> None:
        marks = list(_own_marks(document) if marks is None else marks)
        self._document = document
        zeros = {node for mark in marks for node in mark.mention.nodes if node.sub}
        self._zeros = sorted(zeros)
        self._words_before_zeros = [self._word(node) + 1 for node in self._zeros]
        self.units, self.gaps = _words_and_gaps(document)
        for node in self._zeros:
            position = self._node_position(node)
            self.units.insert(position, "∅")
            self.gaps.insert(position or 1, " ")
        self.pieces = sorted(
            (piece for mark in marks for piece in self._cut(mark)),
            key=lambda piece: (piece.first, -piece.last),
        )

    def break_before(self, word: int) -> int:
        """The first unit of a row that starts at this word. A sentence keeps its opening ∅."""
        if word >= len(self._document.tokens):
            return len(self.units)
        node = self._document.node_of(word)
        return word + bisect_left(self._zeros, node if node.word > 1 else Node(node.sentence, 0))

    def position(self, word: int) -> int:
        """The unit that is this word."""
        return word + bisect_left(self._words_before_zeros, word + 1)

    def edges(self) -> tuple[dict[int, list[Piece]], dict[int, list[Piece]]]:
        """The pieces that open at each unit, outermost first, and that close, innermost first."""
        opening, closing = defaultdict(list), defaultdict(list)
        for piece in self.pieces:
            opening[piece.first].append(piece)
        for piece in reversed(self.pieces):
            closing[piece.last].append(piece)
        return dict(opening), dict(closing)

    def _word(self, node: Node) -> int:
        return self._document.sentences[node.sentence].start + node.word - 1

    def _node_position(self, node: Node) -> int:
        if node.sub:
            return self._word(node) + 1 + bisect_left(self._zeros, node)
        return self.position(self._word(node))

    def _cut(self, mark: Mark) -> list[Piece]:
        mention = mark.mention
        if not mention.nodes:
            return [Piece(self.position(mention.start), self.position(mention.end), mark)]
        pieces: list[Piece] = []
        for position in map(self._node_position, mention.nodes):
            first = pieces.pop().first if pieces and pieces[-1].last == position - 1 else position
            pieces.append(Piece(first, position, mark))
        return pieces


def chain_numbers(document: Document) -> list[int]:
    """The number shown for each chain: from 1, in the order of their first mentions."""
    firsts = [min(mention.span for mention in chain) for chain in document.chains]
    order = sorted(range(len(firsts)), key=firsts.__getitem__)
    numbers = {index: number for number, index in enumerate(order, 1)}
    return [numbers[index] for index in range(len(firsts))]


def _own_marks(document: Document) -> Iterable[Mark]:
    chains = sorted(zip(chain_numbers(document), document.chains, strict=True))
    return (Mark(mention, number) for number, chain in chains for mention in chain)


def _words_and_gaps(document: Document) -> tuple[list[str], list[str]]:
    tokens, text = document.tokens, document.text
    bounds = [0, *(edge for token in tokens for edge in token.chars or ()), len(text or "")]
    if text is not None and len(bounds) == 2 * len(tokens) + 2 and bounds == sorted(bounds):
        parts = [text[start:stop] for start, stop in zip(bounds, bounds[1:], strict=False)]
        words, gaps = parts[1::2], [re.sub("\r\n?|[\v\f\x85]", "\n", gap) for gap in parts[::2]]
    else:
        words = document.words
        gaps = ["", *("" if "SpaceAfter=No" in (token.misc or "") else " " for token in tokens)]
        gaps[-1] = ""
    return list(words), gaps
