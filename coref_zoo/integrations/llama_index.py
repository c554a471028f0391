"""A node parser for LlamaIndex. It needs the extra `llama-index`."""

import hashlib
import pickle
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import build_nodes_from_splits
from llama_index.core.schema import BaseNode, MetadataMode
from pydantic import Field, PrivateAttr, field_serializer

from coref_zoo.inference.resolver import Resolver
from coref_zoo.integrations.chunking import DEFAULT_MODEL, Chunker


class CorefNodeParser(NodeParser):
    """Parses documents into nodes that stand alone. Its own fields are the arguments of `Chunker`.

    A node's metadata gain `entities` and `original_text`, which are neither embedded nor prompted.
    """

    model: str | Path | Resolver = DEFAULT_MODEL
    max_chars: int = 1000
    markup: str | None = None
    options: dict[str, Any] = Field(default_factory=dict)
    _chunker: Chunker = PrivateAttr()

    def __init__(self, model: str | Path | Resolver = DEFAULT_MODEL, **fields: Any) -> None:
        super().__init__(model=model, **fields)
        self._chunker = Chunker(self.model, self.max_chars, self.markup, self.options)

    @classmethod
    def class_name(cls) -> str:
        return "CorefNodeParser"

    @field_serializer("model")
    def _name(self, model: str | Path | Resolver) -> str:
        """An `IngestionPipeline` tells by this whether its cached nodes still hold."""
        is_name = isinstance(model, str | Path)
        return str(model) if is_name else hashlib.sha256(pickle.dumps(model)).hexdigest()

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **kwargs: Any
    ) -> list[BaseNode]:
        texts = [node.get_content(MetadataMode.NONE) for node in nodes]
        parsed = []
        for whole, chunks in zip(nodes, self._chunker(texts), strict=True):
            splits = [chunk.text for chunk, _ in chunks]
            parts = build_nodes_from_splits(splits, whole, id_func=self.id_func)
            for part, (chunk, metadata) in zip(parts, chunks, strict=True):
                part.start_char_idx, part.end_char_idx = chunk.chars
                part.metadata = metadata
                part.excluded_embed_metadata_keys = [*whole.excluded_embed_metadata_keys, *metadata]
                part.excluded_llm_metadata_keys = [*whole.excluded_llm_metadata_keys, *metadata]
            parsed += parts
        return parsed

    def _postprocess_parsed_nodes(self, nodes: list[Any], parent_doc_map: Any) -> list[Any]:
        """LlamaIndex places a node by searching for its text, which may stand somewhere else."""
        places = [(node.start_char_idx, node.end_char_idx) for node in nodes]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, place in zip(nodes, places, strict=True):
            node.start_char_idx, node.end_char_idx = place
        return nodes
