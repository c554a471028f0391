"""The type of each mention's entity, as a second task."""

from collections.abc import Sequence

import torch
from allennlp.common import Registrable
from torch import Tensor, nn

from coref_zoo.entities.types import TYPES
from coref_zoo.modules.layers import Ffnn
from coref_zoo.modules.mention_embedders.spans import Endpoints, HeadAttention
from coref_zoo.modules.structures import Context


class EntityTyper(nn.Module, Registrable):
    """A constructor may ask for `embedding_dim` and `state_dim`.

    Its context knows nothing of the scheme, so what one corpus teaches holds in every scheme.
    """

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        """(K, 2) -> (K, 4): the logits of person, organization, place and other."""
        raise NotImplementedError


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
