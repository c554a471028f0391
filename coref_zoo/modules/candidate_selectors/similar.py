"""Candidate antecedents that use the anaphor's words."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import linear, pad

from coref_zoo.errors import CorefZooError
from coref_zoo.modules.candidate_selectors.base import CandidateSelector
from coref_zoo.modules.candidate_selectors.nearest import (
    NearestAndBest,
    Ranking,
    with_ranked,
)
from coref_zoo.modules.structures import BlockwiseTensor, Candidates, Context, Mentions, blocks


class WordOverlap:
    """The cosine of two bags of words. A word weighs log((T + 1) / its count in the text)."""

    def __init__(self, context: Context, spans: Tensor, lemmas: bool) -> None:
        from scipy.sparse import csr_array, diags_array

        self._context = context
        numbers = context.passage.lemma_numbers if lemmas else context.passage.word_numbers
        numbers = numbers[context.offset : context.offset + len(context)]
        weights = np.log((len(numbers) + 1) / np.bincount(numbers).clip(min=1)).astype(np.float32)
        starts, ends = spans.cpu().numpy().T
        widths = ends - starts + 1
        rows = np.repeat(np.arange(len(spans)), widths)
        words = numbers[np.arange(len(rows)) + (starts + widths - widths.cumsum())[rows]]
        bags: Any = csr_array((weights[words], (rows, words)), shape=(len(spans), len(weights)))
        self._bags = (diags_array((bags * bags).sum(axis=1) ** -0.5) @ bags).tocsr()

    def between(self, rows: slice, columns: slice) -> Tensor:
        """(rows, columns)"""
        return self._context.tensor((self._bags[rows] @ self._bags[columns].T).toarray())


@CandidateSelector.register("nearest_best_and_similar")
class NearestBestAndSimilar(NearestAndBest):
    """Adds the `similar` mentions of the pool whose words are most like the anaphor's.

    The learned product often misses a name that returns after some pages, and training on short
    crops underrates such links. So a candidate beyond the nearest also gains `bonus` times its word
    overlap, where that is `min_overlap` or more, and `name_bonus` times it if both have a word that
    looks like a name. Capitals tell that, so it does not suit German.

    Training sees none of this and it has no weights, so it can replace `nearest_and_best` in a
    trained model.
    """

    _OVERLAP_WEIGHT = 20  # in ranking: overlap leads, and the learned score settles near ties

    def __init__(
        self,
        mention_dim: int,
        similar: int = 8,
        min_overlap: float = 0.5,
        bonus: float = 2.0,
        name_bonus: float = 0.0,
        lemmas: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(mention_dim, **kwargs)
        if similar < 0 or not 0 < min_overlap <= 1:
            raise CorefZooError("similar must be 0 or more, and min_overlap above 0 and at most 1.")
        self._similar, self._min_overlap = similar, min_overlap - 1e-6  # for rounding
        self._bonus, self._name_bonus, self._lemmas = bonus, name_bonus, lemmas

    def _select(self, mentions: Mentions, queries: Tensor, keys: Tensor) -> Candidates:
        found = super()._select(mentions, queries, keys)
        count = min(self._similar, self._pool, len(mentions) - 1 - self._count)
        if self.training or count < 0:
            return found
        places = torch.arange(len(mentions), device=keys.device)

        def rankings() -> Iterator[Ranking]:
            for rows, window, overlap, bonus in self._overlaps(mentions, found.reach):
                # (rows, window)
                products = linear(queries[rows], keys[window]).float()
                ranks = (products + mentions.scores[window]).detach()
                ranks += self._OVERLAP_WEIGHT * overlap
                ranks.masked_fill_(overlap == 0, -torch.inf)
                taken = torch.where(found.mask[rows], found.indices[rows], places[rows, None])
                ranks.scatter_(1, taken - window.start, -torch.inf)
                yield rows, window, ranks, products + bonus

        return with_ranked(found, count, found.reach, rankings())

    def rescore(self, mentions: Mentions, candidates: Candidates) -> Candidates:
        found = super().rescore(mentions, candidates)
        assert found.scores is not None
        bonuses = BlockwiseTensor(len(mentions))
        for rows, window, _, bonus in self._overlaps(mentions, candidates.reach):
            bonuses[rows] = bonus.gather(1, candidates.indices[rows] - window.start)
        return replace(found, scores=found.scores + bonuses.tensor)

    def _overlaps(
        self, mentions: Mentions, reach: int
    ) -> Iterator[tuple[slice, slice, Tensor, Tensor]]:
        """Each block of anaphors, its window, and their overlaps and bonuses where those count."""
        assert mentions.context is not None
        overlap = WordOverlap(mentions.context, mentions.spans, self._lemmas)
        places = torch.arange(len(mentions), device=mentions.spans.device)
        names = pad(
            mentions.context.per_word(mentions.context.passage.looks_like_name).cumsum(0), (1, 0)
        )
        is_named = names[mentions.spans[:, 1] + 1] > names[mentions.spans[:, 0]]
        for rows in blocks(len(mentions), self._block_size):
            window = slice(max(rows.start - reach, 0), max(rows.stop, self._similar))
            values, distances = overlap.between(rows, window), places[rows, None] - places[window]
            counts = (
                (values >= self._min_overlap) & (distances > self._count) & (distances <= reach)
            )
            values, both_named = values * counts, is_named[rows, None] & is_named[window]
            yield rows, window, values, values * (self._bonus + self._name_bonus * both_named)
