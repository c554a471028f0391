"""Objectives over the link table.

Zhang et al. 2018, "Neural Coreference Resolution with Deep Biaffine Attention by Joint Mention
Detection and Mention Clustering", https://arxiv.org/abs/1805.04893

Kupriianova et al., "The Implementation of the Mention-Ranking Approach to Coreference Resolution
in Russian"
"""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, pad

from coref_zoo.modules.objectives.base import Objective
from coref_zoo.modules.structures import Links, Targets


@Objective.register("marginal_likelihood")
class MarginalLikelihood(Objective):
    """-sum_i log sum_{j in GOLD(i)} softmax_j s(i, j): Zhang et al., equation 7."""

    def __call__(self, links: Links, targets: Targets) -> Tensor:
        true = links.scores.masked_fill(~targets.is_link, -torch.inf)
        return (links.scores.logsumexp(dim=1) - true.logsumexp(dim=1)).sum()


@Objective.register("pair_cross_entropy")
class PairCrossEntropy(Objective):
    """-sum log p(t, m) - sum log(1 - p(f, m)) over true and false antecedents, p = sigmoid(s).

    Kupriianova et al., equation 3, whose second sum is printed with t for f.
    """

    def __call__(self, links: Links, targets: Targets) -> Tensor:
        mask = links.candidates.mask
        scores = links.scores[:, 1:].masked_fill(~mask, 0)
        labels = targets.is_link[:, 1:].to(scores.dtype)
        return binary_cross_entropy_with_logits(scores, labels, mask, reduction="sum")


@Objective.register("max_margin")
class MaxMargin(Objective):
    """sum_i max_a cost(a, i) (1 + s(a, i) - s(t_i, i)), t_i being the best true antecedent.

    Kupriianova et al., equations 4 to 6, with the costs of Clark and Manning 2016.
    """

    def __init__(
        self,
        weight: float = 1.0,
        false_new: float = 0.8,
        false_anaphor: float = 0.4,
        wrong_link: float = 1.0,
    ) -> None:
        super().__init__(weight)
        self._false_new, self._false_anaphor, self._wrong_link = (
            false_new,
            false_anaphor,
            wrong_link,
        )

    def __call__(self, links: Links, targets: Targets) -> Tensor:
        scores, is_link = links.scores, targets.is_link
        best_true = scores.masked_fill(~is_link, -torch.inf).amax(dim=1, keepdim=True)
        costs = torch.full_like(scores, self._wrong_link)
        costs.masked_fill_(is_link[:, :1], self._false_anaphor)
        costs[:, 0] = self._false_new
        is_wrong = pad(links.candidates.mask, (1, 0), value=True) & ~is_link
        return (costs * (1 + scores - best_true).masked_fill(~is_wrong, 0)).amax(dim=1).sum()
