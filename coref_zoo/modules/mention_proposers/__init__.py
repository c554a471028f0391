"""Which spans are mentions: the user's own, or the best of all spans."""

from coref_zoo.modules.mention_proposers.base import MentionProposer
from coref_zoo.modules.mention_proposers.given import GivenMentions
from coref_zoo.modules.mention_proposers.spans import EnumeratedSpans
