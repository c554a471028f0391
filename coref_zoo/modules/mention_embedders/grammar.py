"""A mention's head word and grammar: the single-mention rows of Kupriianova et al., Table 1.

Kupriianova et al., "The Implementation of the Mention-Ranking Approach to Coreference Resolution
in Russian"
"""

import numpy as np
from torch import Tensor, nn

from coref_zoo.modules.mention_embedders.base import MentionEmbedder
from coref_zoo.modules.profiles import head_words, profile_columns
from coref_zoo.modules.structures import Context
from coref_zoo.text import profiles


@MentionEmbedder.register("head_word")
class HeadWord(MentionEmbedder):
    """The embedding of the head word."""

    needs = ("head",)

    def __init__(self, embedding_dim: int) -> None:
        super().__init__()
        self.output_dim = embedding_dim

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        return context.embeddings.index_select(0, head_words(context, spans))


class _Category(MentionEmbedder):
    """A category of the head word, one-hot. With `coordination`, `Иван и Мария` is plural."""

    needs = ("morphology", "head")
    name: str

    def __init__(self, coordination: bool = False) -> None:
        super().__init__()
        self._coordination = coordination

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        values = profile_columns(context, spans, [self.name], self._coordination)[:, 0]
        return nn.functional.one_hot(values, self.output_dim).float()


@MentionEmbedder.register("gender")
class Gender(_Category):
    """The head word's gender, one-hot."""

    name, output_dim = "gender", len(profiles.GENDERS)


@MentionEmbedder.register("number")
class Number(_Category):
    """The head word's number, one-hot."""

    name, output_dim = "number", len(profiles.NUMBERS)


@MentionEmbedder.register("animacy")
class Animacy(_Category):
    """The head word's animacy, one-hot."""

    name, output_dim = "animacy", len(profiles.ANIMACIES)


@MentionEmbedder.register("person")
class Person(_Category):
    """The head word's grammatical person, one-hot."""

    name, output_dim = "person", len(profiles.PERSONS)


@MentionEmbedder.register("word_class")
class WordClass(_Category):
    """The head word's class, such as pronoun or name, one-hot."""

    name, output_dim = "word_class", len(profiles.WORD_CLASSES)


@MentionEmbedder.register("in_speech")
class InSpeech(MentionEmbedder):
    """Whether the mention stands in direct speech."""

    output_dim = 1

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        spoken = context.per_word((context.passage.speech_turns > 0).astype(np.float32))
        return spoken[spans[:, :1]]
