"""Where two mentions stand: how far apart, in whose words, and in what kind of text."""

import torch
from allennlp.data import Vocabulary
from torch import Tensor

from coref_zoo.dataset_readers.fields import GENRES
from coref_zoo.modules.layers import distance_buckets
from coref_zoo.modules.pair_embedders.base import CategoricalPairEmbedder, PairEmbedder
from coref_zoo.modules.profiles import profile_columns
from coref_zoo.modules.structures import Context, Mentions
from coref_zoo.text.profiles import PERSONS


@PairEmbedder.register("mention_distance")
class MentionDistance(CategoricalPairEmbedder):
    """How many mentions apart the two are, in buckets."""

    count = 10

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        return torch.arange(len(mentions), device=mentions.spans.device)

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return distance_buckets(facts[anaphors] - facts[antecedents], self.count)


@PairEmbedder.register("sentence_distance")
class SentenceDistance(MentionDistance):
    """How many sentences apart the two are, in buckets."""

    count = 8

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        return context.per_word(context.passage.sentence_numbers)[mentions.spans[:, 0]]


@PairEmbedder.register("nesting")
class Nesting(CategoricalPairEmbedder):
    """Whether the two overlap, and if so whether they start together."""

    count = 3

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        return mentions.spans

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        start = facts[anaphors, 0]
        return (start <= facts[antecedents, 1]).long() + (start == facts[antecedents, 0]).long()


class _OftenAbsent(CategoricalPairEmbedder):
    """Category 0 means that the input does not say.

    In training a share `withheld` of the documents is treated so, which keeps a model from
    leaning on what users' text seldom has.
    """

    def __init__(self, size: int = 20, dropout: float = 0.2, withheld: float = 0.0) -> None:
        super().__init__(size, dropout)
        self._withheld = withheld

    def withhold(self, facts: Tensor) -> Tensor:
        if not self.training:
            return facts
        return facts * (torch.rand((), device=facts.device) >= self._withheld)


@PairEmbedder.register("speaker")
class Speaker(_OftenAbsent):
    """Unknown, the same speaker, or two speakers."""

    count = 3

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        return self.withhold(
            context.per_word(context.passage.speaker_numbers)[mentions.spans[:, 0]]
        )

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return self.sameness(facts[anaphors], facts[antecedents])


@PairEmbedder.register("genre")
class Genre(_OftenAbsent):
    """The document's genre. One that training never saw counts as absent."""

    def __init__(
        self, vocab: Vocabulary, size: int = 20, dropout: float = 0.2, withheld: float = 0.0
    ) -> None:
        names = list(vocab.get_token_to_index_vocabulary(GENRES))[2:]  # after padding and unknown
        self.count = len(names) + 1
        super().__init__(size, dropout, withheld)
        self._genres = {name: number for number, name in enumerate(names, 1)}

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        genre = self._genres.get(context.passage.document.genre, 0)
        return self.withhold(context.tensor(genre).expand(len(mentions)))

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return facts[anaphors]


@PairEmbedder.register("direct_speech")
class DirectSpeech(CategoricalPairEmbedder):
    """The turns of direct speech that the two stand in, crossed with their grammatical persons.

    `я` in one turn and `ты` in the next are often one person; in the same turn they never are.
    """

    _RELATIONS = 7  # neither is spoken, only one is (two ways), or 0, 1, 2 or more turns apart
    count = _RELATIONS * len(PERSONS) ** 2

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        turns = context.per_word(context.passage.speech_turns)[mentions.spans[:, :1]]
        return torch.cat([turns, profile_columns(context, mentions.spans, ["person"])], dim=1)

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        first, second = facts[anaphors, 0], facts[antecedents, 0]
        spoken = (first > 0).long() + 2 * (second > 0).long()
        relation = spoken + (spoken == 3) * (first - second).abs().clamp(max=3)
        return (relation * len(PERSONS) + facts[anaphors, 1]) * len(PERSONS) + facts[antecedents, 1]
