"""The biaffine scorer of Zhang et al. 2018.

Zhang et al. 2018, "Neural Coreference Resolution with Deep Biaffine Attention by Joint Mention
Detection and Mention Clustering", https://arxiv.org/abs/1805.04893
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import linear

from coref_zoo.modules.antecedent_scorers.base import AntecedentScorer
from coref_zoo.modules.layers import Ffnn
from coref_zoo.modules.pair_embedders.base import PairFeatures
from coref_zoo.modules.structures import BlockwiseTensor, Candidates, blocks


@AntecedentScorer.register("biaffine")
class Biaffine(AntecedentScorer):
    """c(i, j) = b_j' U a_i + v' a_i + f(i, j)' (W a_i + w).

    a_i = FFNN(s_i) is the anaphor and b_j = FFNN(s_j) the antecedent, by two separate networks.
    The first two terms are the paper's equation 5. The third, for the pair features f, is ours:
    the paper uses such features and does not say where. `use_features: false` removes it.

    The paper squeezes both spans before they meet, so a small corpus cannot teach it that equal
    words match. Two settings of ours mend that. `diagonal` adds s_i' diag(d) s_j on the whole span
    vectors, and `equal_start` starts both networks from the same weights and U as the identity.
    """

    def __init__(
        self,
        mention_dim: int,
        feature_dim: int,
        hidden_dims: Sequence[int] = (150, 150),
        dropout: float = 0.2,
        use_features: bool = True,
        block_size: int = 512,
        diagonal: bool = False,
        equal_start: bool = False,
    ) -> None:
        super().__init__()
        size = hidden_dims[-1]
        self.anaphor = Ffnn(mention_dim, list(hidden_dims), dropout, scored=False)
        self.antecedent = Ffnn(mention_dim, list(hidden_dims), dropout, scored=False)
        self.bilinear = nn.Linear(size, size, bias=False)
        self.prior = nn.Linear(size, 1, bias=False)
        self.features = nn.Linear(size, feature_dim) if use_features and feature_dim else None
        self.diagonal = nn.Parameter(torch.full((mention_dim,), 0.01)) if diagonal else None
        self._block_size = block_size
        if equal_start:
            self.antecedent.load_state_dict(self.anaphor.state_dict())
            nn.init.eye_(self.bilinear.weight)

    def forward(self, vectors: Tensor, candidates: Candidates, features: PairFeatures) -> Tensor:
        # (K, size)
        anaphors, keys = self.anaphor(vectors), self.antecedent(vectors)
        if self.diagonal is not None:
            keys = torch.cat([keys, vectors], dim=1)
        places = torch.arange(len(vectors), device=vectors.device)[:, None]
        scores = BlockwiseTensor(len(vectors))
        for rows in blocks(len(vectors), self._block_size):
            first = max(rows.start - candidates.reach, 0)
            queries = self.bilinear(anaphors[rows])
            if self.diagonal is not None:
                queries = torch.cat([queries, vectors[rows] * self.diagonal], dim=1)
            # (rows, the mentions within their reach)
            products = linear(queries, keys[first : rows.stop])
            # (rows, C)
            indices = candidates.indices[rows]
            block = products.gather(1, indices - first) + self.prior(anaphors[rows])
            if self.features is not None:
                block = block + features.weigh(places[rows], indices, self.features(anaphors[rows]))
            scores[rows] = block
        return scores.tensor


@AntecedentScorer.register("biaffine_diagonal")
class BiaffineDiagonal(Biaffine):
    """`biaffine`, with `diagonal` and `equal_start` on by default."""

    def __init__(self, diagonal: bool = True, equal_start: bool = True, **kwargs: Any) -> None:
        super().__init__(diagonal=diagonal, equal_start=equal_start, **kwargs)
