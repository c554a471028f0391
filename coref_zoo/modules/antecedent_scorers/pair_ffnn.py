"""The feed-forward pair scorer of Lee et al. 2017, and of Kupriianova et al.

Lee et al. 2017, "End-to-end Neural Coreference Resolution", https://arxiv.org/abs/1707.07045

Kupriianova et al., "The Implementation of the Mention-Ranking Approach to Coreference Resolution
in Russian"
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Optional

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, linear

from coref_zoo.modules.antecedent_scorers.base import AntecedentScorer
from coref_zoo.modules.layers import Dropout, Ffnn
from coref_zoo.modules.pair_embedders.base import PairFeatures
from coref_zoo.modules.structures import BlockwiseTensor, Candidates, blocks

_CACHE_VALUES = 2**19  # 2 MB of products at a time stay in the processor's cache


@AntecedentScorer.register("pair_ffnn")
class PairFfnn(AntecedentScorer):
    """c(i, j) = v' FFNN([s_i, s_j, s_i * s_j, f(i, j)]).

    `product: false` leaves out s_i * s_j, and `reduced_dim` first projects s to that size.
    The input is never built. The first layer is split by its blocks, of which two depend on one
    mention only. Only real pairs are scored, about `block_size` at a time.
    """

    def __init__(
        self,
        mention_dim: int,
        feature_dim: int,
        hidden_dims: Sequence[int] = (150, 150),
        dropout: float = 0.2,
        product: bool = True,
        reduced_dim: Optional[int] = None,
        block_size: int = 8192,
    ) -> None:
        super().__init__()
        self.reduce = nn.Sequential()
        if reduced_dim:
            self.reduce.extend([nn.Linear(mention_dim, reduced_dim), Dropout(dropout)])
        size = reduced_dim or mention_dim
        self._dims = [size, size, size if product else 0, feature_dim]
        self.network = Ffnn(sum(self._dims), list(hidden_dims), dropout, scored=True)
        self._block_size = block_size

    def forward(self, vectors: Tensor, candidates: Candidates, features: PairFeatures) -> Tensor:
        first_layer = self._first_layer(self.reduce(vectors), features)
        count = candidates.mask.shape[1]
        block_size = self._block_size * (32 if vectors.is_cuda else 1)
        scores = BlockwiseTensor(len(vectors))
        for rows in blocks(len(vectors), max(block_size // count, 1)):
            mask = candidates.mask[rows]
            # (pairs,)
            anaphors, antecedents = (
                mask.nonzero()[:, 0] + rows.start,
                candidates.indices[rows][mask],
            )
            found = self.network.rest(first_layer(anaphors, antecedents))
            scores[rows] = found.new_zeros(mask.shape).masked_scatter(mask, found)
        return scores.tensor

    def _first_layer(
        self, vectors: Tensor, features: PairFeatures
    ) -> Callable[[Tensor, Tensor], Tensor]:
        """A function from pairs to the first layer's output, (pairs, hidden)."""
        weights = self.network.first.weight.split(self._dims, dim=1)
        # (K, hidden)
        as_anaphor = linear(vectors, weights[0], self.network.first.bias)
        as_antecedent = linear(vectors, weights[1])

        def by_blocks(anaphors: Tensor, antecedents: Tensor) -> Tensor:
            hidden = as_anaphor.index_select(0, anaphors)
            hidden = hidden + as_antecedent.index_select(0, antecedents)
            hidden = torch.addmm(hidden, features.vectors(anaphors, antecedents), weights[3].T)
            if self._dims[2]:
                inputs = vectors.to(hidden.dtype), weights[2].to(hidden.dtype)
                hidden = hidden + _ProjectedProduct.apply(*inputs, anaphors, antecedents)
            return hidden

        embeddings = features.embeddings()
        is_predicting = not (self.training or torch.is_grad_enabled())
        if embeddings is None or not is_predicting or as_anaphor.dtype != torch.float32:
            return by_blocks
        # With no dropout and no gradient, every block but the product is a row of one table.
        shares = weights[3].split([embedding.shape[1] for embedding in embeddings], dim=1)
        tables = [as_anaphor, as_antecedent, *map(linear, embeddings, shares)]
        table = torch.cat(tables)
        starts = torch.tensor([0, *map(len, tables[:-1])], device=table.device).cumsum(0)

        def by_table(anaphors: Tensor, antecedents: Tensor) -> Tensor:
            rows = [anaphors, antecedents, *features.categories(anaphors, antecedents)]
            hidden = embedding_bag(torch.stack(rows, dim=1) + starts, table, mode="sum")
            if self._dims[2]:
                for part, products in _products(vectors, anaphors, antecedents):
                    hidden[part].addmm_(products, weights[2].T)
            return hidden

        return by_table


def _chunks(vectors: Tensor, pairs: int) -> Iterator[slice]:
    size = _CACHE_VALUES * (128 if vectors.is_cuda else 1) // vectors.shape[1]
    return blocks(pairs, max(size, 1))


def _products(vectors: Tensor, first: Tensor, second: Tensor) -> Iterator[tuple[slice, Tensor]]:
    """Each chunk of the pairs, with its s_i * s_j."""
    for part in _chunks(vectors, len(first)):
        yield part, vectors.index_select(0, first[part]).mul_(vectors.index_select(0, second[part]))


class _ProjectedProduct(torch.autograd.Function):
    """(s_i * s_j) @ weight.T for many pairs. The products are made again for the backward pass:
    kept, they would take most of a training step's memory."""

    @staticmethod
    def forward(ctx: Any, vectors: Tensor, weight: Tensor, first: Tensor, second: Tensor) -> Tensor:
        ctx.save_for_backward(vectors, weight, first, second)
        output = vectors.new_empty(len(first), len(weight))
        for part, products in _products(vectors, first, second):
            torch.mm(products, weight.T, out=output[part])
        return output

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None, None]:
        vectors, weight, first, second = ctx.saved_tensors
        to_vectors = torch.zeros_like(
            vectors, dtype=torch.promote_types(vectors.dtype, torch.float32)
        )
        to_weight = torch.zeros_like(weight, dtype=to_vectors.dtype)
        for part in _chunks(vectors, len(first)):
            left = vectors.index_select(0, first[part])
            right = vectors.index_select(0, second[part])
            to_weight += gradients[0][part].T @ (left * right)
            to_products = gradients[0][part] @ weight
            to_vectors.index_add_(0, first[part], right.mul_(to_products).to(to_vectors.dtype))
            to_vectors.index_add_(0, second[part], left.mul_(to_products).to(to_vectors.dtype))
        return to_vectors.to(vectors.dtype), to_weight.to(weight.dtype), None, None
