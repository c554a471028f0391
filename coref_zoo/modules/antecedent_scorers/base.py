"""The interface of an antecedent scorer."""

from allennlp.common import Registrable
from torch import Tensor, nn

from coref_zoo.modules.pair_embedders.base import PairFeatures
from coref_zoo.modules.structures import Candidates


class AntecedentScorer(nn.Module, Registrable):
    """A constructor may ask for `mention_dim` and `feature_dim`, which the Model supplies."""

    def forward(self, vectors: Tensor, candidates: Candidates, features: PairFeatures) -> Tensor:
        """(K, mention_dim) -> (K, C). Masked cells may hold any finite number."""
        raise NotImplementedError
