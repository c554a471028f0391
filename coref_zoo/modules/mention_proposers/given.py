"""The user's own mentions."""

import torch
from torch import Tensor

from coref_zoo.errors import CorefZooError
from coref_zoo.modules.mention_proposers.base import MentionProposer
from coref_zoo.modules.structures import Context, Proposals


@MentionProposer.register("given")
class GivenMentions(MentionProposer):
    """The input's mentions, all with a score of 0. In training and evaluation, the gold ones."""

    needs_mentions = True

    def forward(self, context: Context, given: Tensor | None = None) -> Proposals:
        if given is None:
            raise CorefZooError(
                "This model only clusters mentions that it is given. Add `mentions` to the input, "
                "or use a model that finds them, such as zoo://ru or zoo://en."
            )
        return Proposals(given, context.states.new_zeros(len(given), dtype=torch.float32), True)
