"""Parts of a mention's vector. The Model concatenates them."""

from coref_zoo.modules.mention_embedders.base import MentionEmbedder
from coref_zoo.modules.mention_embedders.blank import BlankMention
from coref_zoo.modules.mention_embedders.grammar import (
    Animacy,
    Gender,
    HeadWord,
    InSpeech,
    Number,
    Person,
    WordClass,
)
from coref_zoo.modules.mention_embedders.spans import Endpoints, HeadAttention, Mean, Width
