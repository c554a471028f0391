"""Cuts a long document into parts that a model reads one at a time."""

from bisect import bisect_left
from dataclasses import replace
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from coref_zoo.document import Document, Sentence

PART = 4000  # tokens, about
_OVERLAP = 200  # tokens of the part before, which give the first pronouns their antecedents
_SLACK = 300  # tokens that a cut may move to fall between sentences


class Part(NamedTuple):
    """The tokens `start` to `stop`. Those before `own_start` are the end of the part before."""

    start: int
    own_start: int
    stop: int


def parts_of(document: Document) -> list[Part]:
    return [
        Part(min(_sentence_near(document, max(start - _OVERLAP, 0)), start), start, stop)
        for start, stop in even_stretches(document, PART)
    ]


def even_stretches(document: Document, tokens: int) -> list[tuple[int, int]]:
    """Starts and stops of like length and about `tokens` at most, cut between sentences."""
    length = len(document.tokens)
    count = ceil(length / tokens)
    cuts = {_sentence_near(document, length * number // count) for number in range(count)}
    return list(pairwise([*sorted(cuts), length]))


def _sentence_near(document: Document, token: int) -> int:
    """The start of the token's sentence; the token itself in a sentence too long for that."""
    start = document.sentence_starts[document.sentence_of(token)]
    return start if token - start <= _SLACK else token


def excerpt(document: Document, start: int, stop: int) -> Document:
    """Those tokens as a document. Their offsets still count in the whole text."""
    starts = document.sentence_starts
    inner = starts[bisect_left(starts, start + 1) : bisect_left(starts, stop)]
    sentences = (Sentence(a - start, b - start) for a, b in pairwise([start, *inner, stop]))
    tokens = document.tokens[start:stop]
    return replace(document, tokens=tokens, sentences=tuple(sentences), chains=(), pairs=())
