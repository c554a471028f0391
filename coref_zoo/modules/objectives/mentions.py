"""Objectives over single spans.

Zhang et al. 2018, "Neural Coreference Resolution with Deep Biaffine Attention by Joint Mention
Detection and Mention Clustering", https://arxiv.org/abs/1805.04893
"""

from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from coref_zoo.errors import CorefZooError
from coref_zoo.modules.objectives.base import Objective
from coref_zoo.modules.structures import Links, Targets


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
