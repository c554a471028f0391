"""Moves a trained head onto another encoder.

Both encoders read the same text. A linear map is then fitted from the new encoder's word vectors to
those that the head was trained on, so the head starts close to where it was.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import torch
from allennlp.common import Params
from allennlp.data import DatasetReader, Vocabulary
from more_itertools import interleave_longest
from torch import Tensor, nn

from coref_zoo.dataset_readers.readers import CorefReader
from coref_zoo.document import Document
from coref_zoo.modules.token_embedders import TransformerEmbedder

_SAMPLE_WORDS = 16_000
_WORDS_OF_A_DOCUMENT = 350  # about one window
# For each word. On standardised inputs, this penalty is what a dropout of 0.2 amounts to.
_PENALTY = 0.25


@dataclass(frozen=True)
class TrainingText:
    """A run's reader and training data, which are read only if a head must be moved."""

    reader_settings: Params
    data: Any
    folder: str  # of the run

    @cached_property
    def reader(self) -> CorefReader:
        return DatasetReader.from_params(self.reader_settings, serialization_dir=self.folder)

    def sample(self) -> list[Document]:
        """The openings of some documents, from each corpus in turn."""
        corpora: dict[Any, list[Document]] = {}
        for gold, _ in self.reader.annotated(self.data):
            corpora.setdefault(gold.ingredient, []).append(gold.document)
        chance = random.Random(0)
        for documents in corpora.values():
            chance.shuffle(documents)
        sample, words = [], 0
        for document in interleave_longest(*corpora.values()):
            if words < _SAMPLE_WORDS and document.tokens:
                sample.append(_opening(document))
                words += len(sample[-1].tokens)
        return sample


def _opening(document: Document) -> Document:
    first = [s for s in document.sentences if s.start < _WORDS_OF_A_DOCUMENT]
    return Document.from_words([document.words[s.start : s.stop] for s in first])


def indexed(reader: CorefReader, key: str, documents: list[Document]) -> Iterator[list[Tensor]]:
    """The pieces and windows that the reader's indexer `key` makes of each document."""
    for document in documents:
        arrays = reader.token_indexers[key].tokens_to_indices(
            reader.text_to_instance(document)["text"].tokens, Vocabulary()
        )
        yield [torch.from_numpy(arrays[name])[None] for name in ("pieces", "windows")]


@torch.no_grad()
def fit_head(embedder: TransformerEmbedder, states: Tensor, wanted: Tensor) -> float:
    """Sets the embedder's last layers so that they turn `states` into nearly the `wanted` vectors.

    Both have a row for each word. The result is the share of the variance that the map explains.
    """
    norm, _, linear = embedder.head
    assert isinstance(norm, nn.LayerNorm) and isinstance(linear, nn.Linear)
    # A few of an encoder's dimensions dwarf the rest, so each is standardised.
    normalised = nn.functional.layer_norm(states, norm.normalized_shape, eps=norm.eps)
    spread = normalised.std(dim=0, correction=0).clamp(min=1e-3)
    norm.weight.copy_(1 / spread)
    norm.bias.copy_(-normalised.mean(dim=0) / spread)

    inputs, centred = norm(states).double(), (wanted - wanted.mean(dim=0)).double()
    penalty = _PENALTY * len(inputs) * torch.eye(inputs.shape[1], device=inputs.device)
    weight = torch.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ centred)
    linear.weight.copy_(weight.T)
    linear.bias.copy_(wanted.mean(dim=0))
    return 1 - float((inputs @ weight - centred).square().sum() / centred.square().sum())
