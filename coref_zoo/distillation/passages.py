"""Cuts a text into passages of the length that a student trains on."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import Any

from coref_zoo.document import Document
from coref_zoo.inference.books.parts import excerpt, sentence_near


def passages_of(document: Document, tokens: int) -> Iterator[dict[str, Any]]:
    """Inputs for a `Resolver`, of like length and about `tokens` at most, cut between sentences."""
    length = len(document.tokens)
    count = ceil(length / tokens)
    cuts = {sentence_near(document, length * number // count) for number in range(count)}
    for start, stop in pairwise([*sorted(cuts), length]):
        passage = excerpt(document, start, stop)
        sentences = [passage.tokens[one.start : one.stop] for one in passage.sentences]
        yield {
            "sentences": [[token.text for token in sentence] for sentence in sentences],
            "speakers": [[token.speaker for token in sentence] for sentence in sentences],
        }
