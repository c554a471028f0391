"""The interface of an entity scorer."""

from allennlp.common import Registrable
from torch import nn

from coref_zoo.modules.structures import Context, Links


class EntityScorer(nn.Module, Registrable):
    """Rescores the link table before the objectives and the decoder read it."""

    def forward(self, context: Context, links: Links) -> Links:
        """The same mentions, with new scores. It may add columns of candidates."""
        raise NotImplementedError
