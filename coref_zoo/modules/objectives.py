"""Training objectives. Each is a sum over one document; the Model adds them by their weights."""

import torch
from allennlp.common import Registrable
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, pad

from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.entities.types import TYPES
from coref_zoo.errors import CorefZooError
from coref_zoo.modules.structures import Context, Links, Targets


def targets_for(links: Links, gold: Gold, context: Context) -> Targets:
    rows = [(start, end, chain) for (start, end), chain in gold.chain_of.items()]
    size = len(context.passage)
    table = context.tensor([*rows, (size, size, -1)])  # the last row is beyond every span
    keys = table[:, 0] * size + table[:, 1]

    def keys_of(spans: Tensor, offset: int) -> Tensor:
        return (spans[:, 0] + offset) * size + spans[:, 1] + offset

    def find_phrases() -> Tensor:
        phrases = keys_of(context.tensor(gold.phrases), 0)
        return torch.isin(keys_of(links.proposals.spans, context.offset), phrases)

    def chains_of(spans: Tensor) -> Tensor:
        wanted = keys_of(spans, context.offset)
        found = torch.searchsorted(keys, wanted)
        return torch.where(keys[found] == wanted, table[found, 2], -1)

    chains, candidates = chains_of(links.mentions.spans), links.candidates
    # (K, C)
    same = (
        (chains[:, None] == chains[candidates.indices]) & (chains[:, None] >= 0) & candidates.mask
    )
    is_link = torch.cat([~same.any(dim=1, keepdim=True), same], dim=1)
    types = None
    if links.types is not None and gold.type_of:
        found = map(gold.type_of.get, context.passage_spans(links.mentions.spans))
        types = context.tensor([TYPES.index(name) if name else -1 for name in found]).long()
    return Targets(chains_of(links.proposals.spans) >= 0, is_link, find_phrases, types)


class Objective(Registrable):
    def __init__(self, weight: float = 1.0) -> None:
        self.weight = weight

    def __call__(self, links: Links, targets: Targets) -> Tensor:
        raise NotImplementedError


@Objective.register("marginal_likelihood")
class MarginalLikelihood(Objective):
    """-sum_i log sum_{j in GOLD(i)} softmax_j s(i, j): Zhang et al., equation 7."""

    def __call__(self, links: Links, targets: Targets) -> Tensor:
        true = links.scores.masked_fill(~targets.is_link, -torch.inf)
        return (links.scores.logsumexp(dim=1) - true.logsumexp(dim=1)).sum()


@Objective.register("detection")
class Detection(Objective):
    """Cross-entropy of sigmoid(m(i)) over all spans, before pruning: Zhang et al., equation 8.

    `noun_phrases` is ours. It is the label, in place of 0, of a noun phrase that is in no chain.
    That teaches where phrases end from all of them, if the training data has dependency trees.
    """

    def __init__(self, weight: float = 1.0, noun_phrases: float = 0.0) -> None:
        super().__init__(weight)
        if not 0 <= noun_phrases <= 1:
            raise CorefZooError(f"noun_phrases is {noun_phrases}. Give a label from 0 to 1.")
        self._noun_phrases = noun_phrases

    def __call__(self, links: Links, targets: Targets) -> Tensor:
        scores = links.proposals.scores
        labels = targets.is_mention.to(scores.dtype)
        if self._noun_phrases and targets.find_phrases:
            labels = labels.maximum(self._noun_phrases * targets.find_phrases())
        return binary_cross_entropy_with_logits(scores, labels, reduction="sum")


@Objective.register("entity_type")
class EntityType(Objective):
    """Cross-entropy of the `entity_typer`'s logits, over the kept mentions with a gold type."""

    def __call__(self, links: Links, targets: Targets) -> Tensor:
        if links.types is None:
            raise CorefZooError("The objective entity_type needs the model's `entity_typer`.")
        if targets.types is None:
            return 0 * links.types.sum()
        return cross_entropy(links.types, targets.types, ignore_index=-1, reduction="sum")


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
