"""Links a long document a part at a time, so that the model's memory does not grow with it."""

import logging
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from math import ceil

import numpy as np
from tqdm import tqdm

from coref_zoo.analysis import Analysis
from coref_zoo.document import Document, Sentence, Span
from coref_zoo.entities.types import Votes
from coref_zoo.formats.zeros import Zero
from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked, Linker
from coref_zoo.inference.requests import Request

logger = logging.getLogger(__name__)

LONG = 8192  # tokens; a longer text is read in parts
PART = 4000  # tokens, about
_OVERLAP = 200  # tokens of the part before, which give the first pronouns their antecedents
_SLACK = 300  # tokens that a cut may move to fall between sentences
_PARTS_PER_NOTE = 5  # where there is no terminal for a bar


def parts_of(document: Document) -> tuple[range, ...]:
    """None for a document that is short enough to be read whole."""
    return even_stretches(document, PART) if len(document.tokens) > LONG else ()


def even_stretches(document: Document, tokens: int) -> tuple[range, ...]:
    """Stretches of like length and of about `tokens` at most, cut between sentences."""
    length = len(document.tokens)
    count = ceil(length / tokens)
    cuts = {_sentence_near(document, length * number // count) for number in range(count)}
    return tuple(range(start, stop) for start, stop in pairwise([*sorted(cuts), length]))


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


def link_in_parts(linker: Linker, request: Request) -> Linked:
    """Each part is read with the end of the one before. A chain goes on if it has a mention there.

    The mentions have no candidates, since those of a part count in that part.
    """
    whole = request.analysis
    decisions: dict[Span, Decision] = {}
    types: dict[Span, Votes] = {}
    zeros: dict[int, Zero] = {}
    for part in _with_progress(whole.parts):
        start = _sentence_near(whole.document, max(part.start - _OVERLAP, 0))
        analysis = Analysis(excerpt(whole.document, start, part.stop), whole.language)
        linked = next(linker.link([replace(request, analysis=analysis)]))
        if isinstance(linked, Exception):
            raise linked
        # For each mention of the part: itself, or in the overlap what stands for it in the whole.
        known: dict[Span | None, Span | None] = {None: None}
        for decision in linked.decisions:
            span = (start + decision.span[0], start + decision.span[1])
            antecedent = known[decision.antecedent]
            if span[0] in part:
                decisions[span] = decision._replace(span=span, antecedent=antecedent)
                types[span] = linked.types.get(decision.span, {})
            known[decision.span] = span if span in decisions else antecedent
        has_zeros = linked.zeros is not None
        for zero in linked.zeros or ():
            if start + zero.before in part:
                zeros[start + zero.before] = _in_whole(zero, start, known[zero.mention], zeros)
    found = list(zeros.values()) if has_zeros else None
    return Linked(list(decisions.values()), np.zeros((len(decisions), 0), dtype=int), types, found)


def _in_whole(zero: Zero, start: int, mention: Span | None, earlier: dict[int, Zero]) -> Zero:
    """A zero that leads back to one in the overlap goes on with the chain that that one has."""
    zero = zero._replace(before=start + zero.before, mention=mention, first=start + zero.first)
    first = earlier.get(zero.first, zero)
    return zero._replace(mention=mention or first.mention, first=first.first)


def _with_progress(parts: tuple[range, ...]) -> Iterator[range]:
    total = parts[-1].stop
    with tqdm(total=total, unit=" words", unit_scale=True, leave=False, disable=None) as bar:
        for number, part in enumerate(parts, 1):
            yield part
            bar.update(len(part))
            if bar.disable and number % _PARTS_PER_NOTE == 0:
                logger.info(f"Read {part.stop:,} of {total:,} words.")
