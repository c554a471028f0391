"""The interface of a candidate selector."""

from dataclasses import replace

from allennlp.common import Registrable
from torch import nn

from coref_zoo.modules.structures import Candidates, Mentions


class CandidateSelector(nn.Module, Registrable):
    """A constructor may ask for `mention_dim`."""

    def forward(self, mentions: Mentions) -> Candidates:
        raise NotImplementedError

    def rescore(self, mentions: Mentions, candidates: Candidates) -> Candidates:
        """Another selector's candidates with this one's scores, for an ensemble."""
        return replace(candidates, scores=None)
