"""The interface of a zero linker."""

from dataclasses import dataclass
from typing import Optional

from allennlp.common import Registrable
from torch import Tensor, nn

from coref_zoo.modules.calibration import Calibration
from coref_zoo.modules.structures import Context, Mentions


@dataclass
class ZeroLinks:
    """Z zeros with C candidates each. The K kept mentions are numbered first, then the zeros."""

    indices: Tensor  # (Z, C): mentions on either side, and earlier zeros; any number where masked
    scores: Tensor  # (Z, 1 + C): column 0 is "no antecedent" and is 0; masked cells are -inf


class ZeroLinker(nn.Module, Registrable):
    """A constructor may ask for `state_dim` and `mention_dim`.

    Args:
        schemes: The annotation schemes that mark zeros. None is all of them.
        weight: Multiplies the zeros' loss.
    """

    default_implementation = "word_ffnn"

    def __init__(self, schemes: Optional[list[str]] = None, weight: float = 1.0) -> None:
        super().__init__()
        self.schemes, self.weight = schemes, weight
        self.calibration = Calibration()

    def detect(self, context: Context) -> Tensor:
        """(T,): the log odds that a zero stands before each word."""
        raise NotImplementedError

    def link(self, context: Context, mentions: Mentions, words: Tensor) -> ZeroLinks:
        """`words`, (Z,), has the word after each zero, in text order. There is at least one."""
        raise NotImplementedError
