"""The interface of an entity typer."""

from allennlp.common import Registrable
from torch import Tensor, nn

from coref_zoo.modules.structures import Context


class EntityTyper(nn.Module, Registrable):
    """A constructor may ask for `embedding_dim` and `state_dim`.

    Its context knows nothing of the scheme, so what one corpus teaches holds in every scheme.
    """

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        """(K, 2) -> (K, 4): the logits of person, organization, place and other."""
        raise NotImplementedError
