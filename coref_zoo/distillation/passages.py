"""Cuts a text into passages of the length that a student trains on."""

from collections.abc import Iterator
from typing import Any

from coref_zoo.document import Document
from coref_zoo.inference.parts import even_stretches, excerpt


def passages_of(document: Document, tokens: int) -> Iterator[dict[str, Any]]:
    """Inputs for a `Resolver`, each of about `tokens` at most."""
    for stretch in even_stretches(document, tokens):
        passage = excerpt(document, stretch.start, stretch.stop)
        sentences = [passage.tokens[one.start : one.stop] for one in passage.sentences]
        yield {
            "sentences": [[token.text for token in sentence] for sentence in sentences],
            "speakers": [[token.speaker for token in sentence] for sentence in sentences],
        }
