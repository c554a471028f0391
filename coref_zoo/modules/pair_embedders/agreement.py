"""Agreement and word class: the last seven rows of Kupriianova et al., Table 1.

Kupriianova et al., "The Implementation of the Mention-Ranking Approach to Coreference Resolution
in Russian"
"""

import torch
from torch import Tensor

from coref_zoo.modules.pair_embedders.base import CategoricalPairEmbedder, PairEmbedder
from coref_zoo.modules.profiles import profile_columns
from coref_zoo.modules.structures import Context, Mentions
from coref_zoo.text.profiles import NAME, PRONOUN_CLASSES


class _Agreement(CategoricalPairEmbedder):
    """Unknown for either, the same, or different. With `coordination`, `Иван и Мария` is plural."""

    count = 3
    name: str

    def __init__(self, size: int = 20, dropout: float = 0.2, coordination: bool = False) -> None:
        super().__init__(size, dropout)
        self._coordination = coordination

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        return profile_columns(context, mentions.spans, [self.name], self._coordination)[:, 0]

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return self.sameness(facts[anaphors], facts[antecedents])


@PairEmbedder.register("gender_match")
class GenderMatch(_Agreement):
    """Whether the two heads agree in gender."""

    name = "gender"


@PairEmbedder.register("number_match")
class NumberMatch(_Agreement):
    """Whether the two heads agree in number."""

    name = "number"


@PairEmbedder.register("animacy_match")
class AnimacyMatch(_Agreement):
    """Whether the two heads agree in animacy."""

    name = "animacy"


class _WordClass(CategoricalPairEmbedder):
    """Yes or no, from which of the two has a head in `classes`."""

    count = 2
    classes = PRONOUN_CLASSES

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        found = profile_columns(context, mentions.spans, ["word_class"])[:, 0]
        return torch.isin(found, context.tensor(sorted(self.classes)))


@PairEmbedder.register("both_pronouns")
class BothPronouns(_WordClass):
    """Whether both heads are pronouns."""

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return facts[anaphors] & facts[antecedents]


@PairEmbedder.register("both_proper")
class BothProper(BothPronouns):
    """Whether both heads are names."""

    classes = frozenset({NAME})


@PairEmbedder.register("antecedent_pronoun")
class AntecedentPronoun(_WordClass):
    """Whether the antecedent's head is a pronoun."""

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return facts[antecedents]


@PairEmbedder.register("anaphor_pronoun")
class AnaphorPronoun(_WordClass):
    """Whether the anaphor's head is a pronoun."""

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return facts[anaphors]
