"""The interface of a mention embedder."""

from collections.abc import Callable

from allennlp.common import Registrable
from torch import Tensor, nn
from torch.nn.functional import linear

from coref_zoo.modules.structures import Context


class MentionEmbedder(nn.Module, Registrable):
    """Gives each span a vector of `output_dim`.

    A constructor may ask for `embedding_dim`, `state_dim` and `vocab`, which the Model supplies.
    `needs` names the annotation that it reads. One that needs any is applied to the kept mentions
    only: it has no say in which spans are kept.
    """

    output_dim: int
    needs: tuple[str, ...] = ()

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        """(spans, 2) -> (spans, output_dim)"""
        raise NotImplementedError

    def projector(self, context: Context, weight: Tensor) -> Callable[[Tensor], Tensor]:
        """A function from spans to `forward(context, spans) @ weight.T`.

        An embedder that is linear in its words overrides this to project the T words once,
        instead of the many more spans.
        """
        return lambda spans: linear(self(context, spans), weight)
