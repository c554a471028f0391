"""Gives back the letter case that an uncased encoder drops."""

import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn

_CODE_POINTS = 0x2000  # they cover the Latin, Greek, Cyrillic and Armenian letters


@TokenEmbedder.register("capitals")
class Capitals(TokenEmbedder):
    """An embedding of whether a word begins with a capital, and whether it has one later on.

    It reads the `spelling` indexer.
    """

    def __init__(self, size: int = 16) -> None:
        super().__init__()
        self.embedding = nn.Embedding(4, size)
        self.is_capital: Tensor
        table = torch.tensor([chr(code).isupper() for code in range(_CODE_POINTS)] + [False])
        self.register_buffer("is_capital", table, persistent=False)

    def get_output_dim(self) -> int:
        return self.embedding.embedding_dim

    def forward(self, spelling: Tensor) -> Tensor:
        capitals = self.is_capital[spelling.clamp(max=_CODE_POINTS).long()]
        return self.embedding(capitals[..., 0] + 2 * capitals[..., 1:].any(dim=-1))
