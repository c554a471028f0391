"""The interface of a pair embedder."""

from collections.abc import Sequence
from typing import Any

import torch
from allennlp.common import Registrable
from torch import Tensor, nn

from coref_zoo.modules.layers import Dropout
from coref_zoo.modules.structures import Context, Mentions


class PairEmbedder(nn.Module, Registrable):
    """Gives each pair of mentions a vector of `output_dim`.

    `describe` runs once per document; `forward` then runs on blocks of pairs. A constructor may
    ask for `vocab`.
    """

    output_dim: int

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        """(K, ...): what `forward` must know of each mention."""
        raise NotImplementedError

    def forward(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        """(..., output_dim), for two tensors of mention indices that broadcast to (...)."""
        raise NotImplementedError

    def weigh(
        self, facts: Tensor, anaphors: Tensor, antecedents: Tensor, weights: Tensor
    ) -> Tensor:
        """(rows, C): each pair's vector times its row of `weights`, (rows, output_dim)."""
        return (self(facts, anaphors, antecedents) * weights[:, None]).sum(dim=-1)


class CategoricalPairEmbedder(PairEmbedder):
    """Sorts pairs into `count` categories, and embeds those in `size` dimensions."""

    count: int

    def __init__(self, size: int = 20, dropout: float = 0.2) -> None:
        super().__init__()
        self.output_dim = size
        self.embedding = nn.Embedding(self.count, size)
        nn.init.normal_(self.embedding.weight, std=size**-0.5)
        self.dropout = Dropout(dropout)

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        raise NotImplementedError

    @staticmethod
    def sameness(first: Tensor, second: Tensor) -> Tensor:
        """0 if either is 0, which means unknown; else 1 if they are the same and 2 if not."""
        return ((first > 0) & (second > 0)) * (1 + (first != second).long())

    def _categories(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return self.category(facts, anaphors, antecedents).long().expand_as(antecedents)

    def forward(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        categories = self._categories(facts, anaphors, antecedents)
        # An embedding's backward pass visits the pairs one by one; a matrix product does not.
        rows = torch.arange(self.count, device=categories.device)
        one_hot = (categories[..., None] == rows).to(self.embedding.weight.dtype)
        return self.dropout(one_hot @ self.embedding.weight)

    def weigh(
        self, facts: Tensor, anaphors: Tensor, antecedents: Tensor, weights: Tensor
    ) -> Tensor:
        scores = self.dropout(weights) @ self.embedding.weight.T  # (rows, count)
        return scores.gather(1, self._categories(facts, anaphors, antecedents))


class PairFeatures:
    """A model's pair embedders, ready for the mentions of one document."""

    def __init__(
        self, embedders: Sequence[PairEmbedder], context: Context, mentions: Mentions
    ) -> None:
        self._parts: list[tuple[Any, Tensor]] = [
            (embedder, embedder.describe(context, mentions)) for embedder in embedders
        ]

    def vectors(self, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        """(..., feature_dim)"""
        none = torch.zeros(*antecedents.shape, 0, device=antecedents.device)
        parts = [embedder(facts, anaphors, antecedents) for embedder, facts in self._parts]
        return torch.cat([none, *parts], dim=-1)

    def embeddings(self) -> list[Tensor] | None:
        """Each embedder's vector for each category. None unless all vectors are just those."""
        embedders = [embedder for embedder, _ in self._parts]
        if all(type(one).forward is CategoricalPairEmbedder.forward for one in embedders):
            return [one.embedding.weight for one in embedders]
        return None

    def categories(self, anaphors: Tensor, antecedents: Tensor) -> list[Tensor]:
        """For each of `embeddings`, the row of each pair."""
        return [one.category(facts, anaphors, antecedents).long() for one, facts in self._parts]

    def weigh(self, anaphors: Tensor, antecedents: Tensor, weights: Tensor) -> Tensor:
        """(rows, C): `vectors` times each row's `weights`, without building the vectors."""
        shares = weights.split([embedder.output_dim for embedder, _ in self._parts], dim=1)
        total = weights.new_zeros(antecedents.shape)
        for (embedder, facts), share in zip(self._parts, shares, strict=True):
            total = total + embedder.weigh(facts, anaphors, antecedents, share)
        return total
