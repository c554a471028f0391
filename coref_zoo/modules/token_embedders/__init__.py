"""From indexed words to vectors."""

from coref_zoo.modules.token_embedders.capitals import Capitals
from coref_zoo.modules.token_embedders.characters import CharacterCnn
from coref_zoo.modules.token_embedders.transformer import TransformerEmbedder
from coref_zoo.modules.token_embedders.word_vectors import WordVectors

__all__ = ["Capitals", "CharacterCnn", "TransformerEmbedder", "WordVectors"]
