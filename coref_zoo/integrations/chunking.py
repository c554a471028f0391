"""What the adapters for LangChain and LlamaIndex share."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from coref_zoo.api import load
from coref_zoo.inference.arguments import checked_size
from coref_zoo.inference.resolver import Resolver
from coref_zoo.rewriting.chunks import Chunk

DEFAULT_MODEL = "en"


class Chunker:
    """Resolves whole texts, and then cuts them.

    Args:
        model: A resolver, or the name of a model, which is loaded with `names=True`.
        max_chars: The most characters of a chunk.
        markup: "markdown" leaves code and links as they are.
        options: Those of `Result.chunks`.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | Resolver,
        max_chars: int,
        markup: str | None,
        options: Mapping[str, Any],
    ) -> None:
        self._max_chars, self._markup, self._options = checked_size(max_chars), markup, options
        self._resolver = load(model, names=True) if isinstance(model, str | os.PathLike) else model

    def __call__(self, texts: Sequence[str]) -> Iterator[list[tuple[Chunk, dict[str, Any]]]]:
        """For each text, its chunks with their metadata."""
        inputs = ({"text": text, "markup": self._markup} for text in texts)
        for text, result in zip(texts, self._resolver.pipe(inputs), strict=True):
            chunks = result.chunks(self._max_chars, **self._options)
            yield [(chunk, _metadata(chunk, text)) for chunk in chunks]


def _metadata(chunk: Chunk, text: str) -> dict[str, Any]:
    names = dict.fromkeys(entity.name for entity in chunk.entities if entity.name)
    return {"entities": list(names), "original_text": text[slice(*chunk.chars)]}
