"""The nearest mentions as candidates, and the likeliest of those further back.

Lee et al. 2018, "Higher-order Coreference Resolution with Coarse-to-fine Inference",
https://arxiv.org/abs/1804.05392
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from coref_zoo.errors import CorefZooError
from coref_zoo.modules.candidate_selectors.base import CandidateSelector
from coref_zoo.modules.layers import Dropout
from coref_zoo.modules.structures import BlockwiseTensor, Candidates, Mentions, blocks


@CandidateSelector.register("nearest")
class Nearest(CandidateSelector):
    """The `count` mentions before each, nearest first."""

    def __init__(self, count: int = 250) -> None:
        super().__init__()
        if count < 1:
            raise CorefZooError("The count of candidate antecedents must be above 0.")
        self._count = count

    def forward(self, mentions: Mentions) -> Candidates:
        count = max(min(self._count, len(mentions) - 1), 1)
        device = mentions.spans.device
        own = torch.arange(len(mentions), device=device)[:, None]
        indices = own - torch.arange(1, count + 1, device=device)
        return Candidates(mask=indices >= 0, indices=indices.clamp_(min=0), reach=count)


# Anaphors, the mentions that they see, and for each such pair a rank and the selector's score.
Ranking = tuple[slice, slice, Tensor, Tensor]


def with_ranked(
    found: Candidates, count: int, reach: int, rankings: Iterable[Ranking]
) -> Candidates:
    """`found` and each mention's `count` highest ranked, all scored anew. -inf rules one out."""
    places = torch.arange(len(found.indices), device=found.indices.device)
    indices, masks, scores = (BlockwiseTensor(len(places)) for _ in range(3))
    for rows, window, ranks, products in rankings:
        values, added = ranks.topk(count, dim=1)
        added = torch.where(values.isfinite(), added + window.start, places[rows, None])
        indices[rows] = columns = torch.cat([found.indices[rows], added], dim=1)
        masks[rows] = torch.cat([found.mask[rows], values.isfinite()], dim=1)
        scores[rows] = products.gather(1, columns - window.start)
    return Candidates(indices.tensor, masks.tensor, reach, scores.tensor)


@CandidateSelector.register("nearest_and_best")
class NearestAndBest(Nearest):
    """The `count` nearest mentions, and the `best` of the `pool` mentions before those.

    The best are those with the highest m(j) + q_i' k_j, where q and k are projections of `size`.
    That product is also part of the link score, which is how it is trained (Lee et al. 2018).
    The pool is bounded, so the cost is linear in the length of the document.
    """

    def __init__(
        self,
        mention_dim: int,
        count: int = 30,
        best: int = 20,
        pool: int = 8192,
        size: int = 128,
        dropout: float = 0.2,
        block_size: int = 512,
    ) -> None:
        super().__init__(count)
        self._best, self._pool, self._block_size = best, pool, block_size
        self.queries = nn.Linear(mention_dim, size)
        self.keys = nn.Linear(mention_dim, size, bias=False)
        self.dropout = Dropout(dropout)
        self._scale = size**-0.5

    def forward(self, mentions: Mentions) -> Candidates:
        return self._select(mentions, *self._project(mentions))

    def _select(self, mentions: Mentions, queries: Tensor, keys: Tensor) -> Candidates:
        near = super().forward(mentions)
        reach = near.reach + self._pool
        best = min(self._best, self._pool, max(len(mentions) - 1 - near.reach, 0))
        places = torch.arange(len(mentions), device=keys.device)

        def rankings() -> Iterator[Ranking]:
            for rows in blocks(len(mentions), self._block_size):
                window = slice(max(rows.start - reach, 0), max(rows.stop, best))
                # (rows, window)
                products = linear(queries[rows], keys[window]).float()
                distances = places[rows, None] - places[window]
                ranks = (products + mentions.scores[window]).detach()
                ranks.masked_fill_((distances <= near.reach) | (distances > reach), -torch.inf)
                yield rows, window, ranks, products

        return with_ranked(near, best, reach, rankings())

    def rescore(self, mentions: Mentions, candidates: Candidates) -> Candidates:
        queries, keys = self._project(mentions)
        scores = BlockwiseTensor(len(mentions))
        for rows in blocks(len(mentions), self._block_size):
            scores[rows] = torch.einsum("kd,kcd->kc", queries[rows], keys[candidates.indices[rows]])
        return replace(candidates, scores=scores.tensor.float())

    def _project(self, mentions: Mentions) -> tuple[Tensor, Tensor]:
        queries = self.queries(self.dropout(mentions.vectors)) * self._scale
        return queries, self.keys(self.dropout(mentions.vectors))
