"""The interface of a decoder."""

from allennlp.common import Registrable
from torch import nn

from coref_zoo.inference.decisions import Decision
from coref_zoo.modules.structures import Context, Links


class Decoder(nn.Module, Registrable):
    default_implementation = "best_antecedent"
    singletons = False
    drop_rivals = False

    def forward(self, context: Context, links: Links) -> list[Decision]:
        """One decision for each kept mention, in text order."""
        raise NotImplementedError
