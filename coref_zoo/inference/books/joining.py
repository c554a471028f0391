"""Links a long document a part at a time, so that the model's memory does not grow with it."""

import logging
from collections.abc import Iterator
from dataclasses import replace

from tqdm import tqdm

from coref_zoo.document import Span
from coref_zoo.entities.types import Votes
from coref_zoo.inference.books.parts import Part, excerpt, parts_of
from coref_zoo.inference.chains import without_rivals
from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked, Linker
from coref_zoo.inference.requests import Request

logger = logging.getLogger(__name__)

_PARTS_PER_NOTE = 5  # where there is no terminal for a bar


def link_in_parts(linker: Linker, request: Request) -> Linked:
    """A chain goes on into the next part if it has a mention where the two overlap."""
    decisions: dict[Span, Decision] = {}
    types: dict[Span, Votes] = {}
    for part in _with_progress(parts_of(request.document)):
        document = excerpt(request.document, part.start, part.stop)
        linked = next(linker.link([replace(request, document=document)]))
        if isinstance(linked, Exception):
            raise linked
        # For each mention of the part: itself, or in the overlap what stands for it in the whole.
        known: dict[Span | None, Span | None] = {None: None}
        for decision in linked.decisions:
            span = (part.start + decision.span[0], part.start + decision.span[1])
            if span[0] >= part.own_start:
                decisions[span] = decision._replace(
                    span=span, antecedent=known[decision.antecedent]
                )
                if decision.span in linked.types:
                    types[span] = linked.types[decision.span]
            known[decision.span] = span if span in decisions else known[decision.antecedent]
    return without_rivals(list(decisions.values()), types)


def _with_progress(parts: list[Part]) -> Iterator[Part]:
    total = parts[-1].stop
    with tqdm(total=total, unit=" words", unit_scale=True, leave=False, disable=None) as bar:
        for number, part in enumerate(parts, 1):
            yield part
            bar.update(part.stop - part.own_start)
            if bar.disable and number % _PARTS_PER_NOTE == 0:
                logger.info(f"Read {part.stop:,} of {total:,} words.")
