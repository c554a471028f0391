"""The place of a feature that a model has given up."""

import torch
from torch import Tensor

from coref_zoo.modules.pair_embedders.base import PairEmbedder
from coref_zoo.modules.structures import Context, Mentions


@PairEmbedder.register("blank")
class BlankPair(PairEmbedder):
    """`size` zeros in place of a feature, so that saved weights still fit."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.output_dim = size

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        return mentions.spans

    def forward(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return torch.zeros(*antecedents.shape, self.output_dim, device=antecedents.device)
