"""Whether two mentions use the same words, or words of like meaning."""

import numpy as np
from torch import Tensor
from torch.nn.functional import normalize

from coref_zoo.dataset_readers.passage import number_values
from coref_zoo.modules.pair_embedders.base import CategoricalPairEmbedder, PairEmbedder
from coref_zoo.modules.profiles import head_words
from coref_zoo.modules.structures import Context, Mentions


class _StringMatch(CategoricalPairEmbedder):
    """Compares lemmas, or with `lemmas: false` lower-cased words."""

    count = 2

    def __init__(self, size: int = 20, dropout: float = 0.2, lemmas: bool = True) -> None:
        super().__init__(size, dropout)
        self._lemmas = lemmas

    def numbers(self, context: Context) -> np.ndarray:
        return context.passage.lemma_numbers if self._lemmas else context.passage.word_numbers

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        return facts[anaphors] == facts[antecedents]


@PairEmbedder.register("exact_match")
class ExactMatch(_StringMatch):
    """Whether all their lemmas, or with `lemmas: false` their words, are the same."""

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        numbers, spans = self.numbers(context), context.passage_spans(mentions.spans)
        return context.tensor(number_values(numbers[s : e + 1].tobytes() for s, e in spans))


@PairEmbedder.register("head_match")
class HeadMatch(_StringMatch):
    """Whether their heads have one lemma, or with `lemmas: false` are one word."""

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        return context.per_word(self.numbers(context))[head_words(context, mentions.spans)]


@PairEmbedder.register("endpoint_match")
class EndpointMatch(_StringMatch):
    """Whether the first words are the same, and whether the last are."""

    count = 4

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        return context.per_word(self.numbers(context))[mentions.spans]

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        same = (facts[anaphors] == facts[antecedents]).long()
        return 2 * same[..., 0] + same[..., 1]


@PairEmbedder.register("partial_match")
class PartialMatch(_StringMatch):
    """Whether they share no long word, some, or all that one of them has.

    A long word has three characters or more. The first six of a mention are compared.
    """

    count = 3
    _WORDS = 6

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        numbers, words = self.numbers(context), context.passage.document.words
        table = np.zeros((len(mentions), self._WORDS), dtype=np.int32)
        for row, (start, end) in zip(table, context.passage_spans(mentions.spans), strict=True):
            long = dict.fromkeys(numbers[i] for i in range(start, end + 1) if len(words[i]) > 2)
            row[: len(long)] = list(long)[: self._WORDS]
        return context.tensor(table)

    def category(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        first, second = facts[anaphors][..., None], facts[antecedents][..., None, :]
        shared = (first.masked_fill(first == 0, -1) == second).flatten(-2).count_nonzero(dim=-1)
        sizes = facts.count_nonzero(dim=1)
        return (shared > 0) * (1 + (shared == sizes[anaphors].minimum(sizes[antecedents])).long())


@PairEmbedder.register("head_cosine")
class HeadCosine(PairEmbedder):
    """The cosine of the two head words' embeddings."""

    output_dim = 1

    def describe(self, context: Context, mentions: Mentions) -> Tensor:
        return normalize(context.embeddings[head_words(context, mentions.spans)].float(), dim=1)

    def forward(self, facts: Tensor, anaphors: Tensor, antecedents: Tensor) -> Tensor:
        # A block has few distinct mentions: multiply those, and gather scores, not vectors.
        rows, row_of = anaphors.unique(return_inverse=True)
        columns, column_of = antecedents.unique(return_inverse=True)
        return (facts[rows] @ facts[columns].T)[row_of, column_of][..., None]
