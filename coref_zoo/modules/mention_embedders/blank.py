"""The place of a feature that a model has given up."""

from torch import Tensor

from coref_zoo.modules.mention_embedders.base import MentionEmbedder
from coref_zoo.modules.structures import Context


@MentionEmbedder.register("blank")
class BlankMention(MentionEmbedder):
    """`size` zeros in place of a head or grammar feature, so that saved weights still fit."""

    needs = ("place",)  # like the feature that it replaces, it has no say in pruning

    def __init__(self, size: int) -> None:
        super().__init__()
        self.output_dim = size

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        return context.states.new_zeros(len(spans), self.output_dim)
