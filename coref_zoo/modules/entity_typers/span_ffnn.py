"""An entity's type from one span's words."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from coref_zoo.entities.types import TYPES
from coref_zoo.modules.entity_typers.base import EntityTyper
from coref_zoo.modules.layers import Ffnn
from coref_zoo.modules.mention_embedders.spans import Endpoints, HeadAttention
from coref_zoo.modules.structures import Context


@EntityTyper.register("span_ffnn")
class SpanFfnn(EntityTyper):
    """W FFNN([first state, last state, the words averaged by attention])."""

    def __init__(
        self,
        embedding_dim: int,
        state_dim: int,
        hidden_dims: Sequence[int] = (96,),
        dropout: float = 0.2,
    ) -> None:
        super().__init__()
        self.endpoints = Endpoints(state_dim)
        self.head = HeadAttention(embedding_dim, state_dim, [32], dropout)
        size = self.endpoints.output_dim + self.head.output_dim
        self.network = Ffnn(size, list(hidden_dims), dropout, scored=False)
        self.types = nn.Linear(hidden_dims[-1], len(TYPES))

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        vectors = torch.cat([self.endpoints(context, spans), self.head(context, spans)], dim=1)
        return self.types(self.network(vectors)).float()
