"""The interface of a mention proposer."""

from allennlp.common import Registrable
from torch import Tensor, nn

from coref_zoo.modules.structures import Context, Proposals


class MentionProposer(nn.Module, Registrable):
    """Scores spans, and prunes them. A constructor may ask for `embedders`, the Model's own."""

    needs_mentions = False
    max_width: int | None = None

    def forward(self, context: Context, given: Tensor | None = None) -> Proposals:
        """`given` is (N, 2): spans of any width, in text order, that are known to be mentions."""
        raise NotImplementedError

    def prune(self, context: Context, proposals: Proposals) -> Tensor:
        """(K,): the rising indices of the proposals to keep. Not called for given spans."""
        raise NotImplementedError
