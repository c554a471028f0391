"""The interface of a training objective."""

from allennlp.common import Registrable
from torch import Tensor

from coref_zoo.modules.structures import Links, Targets


class Objective(Registrable):
    def __init__(self, weight: float = 1.0) -> None:
        self.weight = weight

    def __call__(self, links: Links, targets: Targets) -> Tensor:
        raise NotImplementedError
