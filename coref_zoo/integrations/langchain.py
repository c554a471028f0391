"""A text splitter for LangChain. It needs the extra `langchain`."""

import os
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter

from coref_zoo.inference.resolver import Resolver
from coref_zoo.integrations.chunking import DEFAULT_MODEL, Chunker


class CorefSplitter(TextSplitter):
    """Splits documents into chunks that stand alone. The arguments are those of `Chunker`.

    A chunk's metadata are its document's, with `entities`, `original_text` and `start_index`.
    """

    def __init__(
        self,
        model: str | os.PathLike[str] | Resolver = DEFAULT_MODEL,
        *,
        max_chars: int = 1000,
        markup: str | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self._chunker = Chunker(model, max_chars, markup, options or {})
        super().__init__(chunk_size=max_chars, chunk_overlap=0)

    def split_text(self, text: str) -> list[str]:
        return [chunk.page_content for chunk in self.create_documents([text])]

    def create_documents(
        self, texts: Sequence[str], metadatas: Sequence[dict[str, Any]] | None = None
    ) -> list[Document]:
        chunked = zip(self._chunker(texts), metadatas or [{}] * len(texts), strict=True)
        return [
            Document(chunk.text, metadata=deepcopy(given) | own | {"start_index": chunk.chars[0]})
            for chunks, given in chunked
            for chunk, own in chunks
        ]
