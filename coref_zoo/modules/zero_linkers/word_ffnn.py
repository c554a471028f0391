"""Each word predicts a zero before it, and lends that zero its vector.

Straka 2024, "CorPipe at CRAC 2024: Predicting Zero Mentions from Raw Text",
https://arxiv.org/abs/2410.02756
"""

from typing import Optional

import torch
from torch import Tensor, nn

from coref_zoo.modules.layers import Dropout, Ffnn, distance_buckets
from coref_zoo.modules.structures import Context, Mentions
from coref_zoo.modules.zero_linkers.base import ZeroLinker, ZeroLinks

_BUCKETS, _FEATURE_DIM = 10, 20
_KINDS = 4  # of candidates: a mention before the zero, around it or after it, and an earlier zero
_PRIOR_LOG_ODDS = -4.0  # about one word in fifty has a zero


@ZeroLinker.register("word_ffnn")
class WordFfnn(ZeroLinker):
    """A zero stands before word t if FFNN(x_t) > 0, where x_t = [h_(t-1), h_t, h_(t+1)].

    Its vector is z = W x_t, and s(z, j) = m(j) + FFNN([z, a_j, z * a_j, distances]), where a_j is
    a mention's vector reduced to `size`, or an earlier zero's. The candidates are the nearest
    `earlier` and `later` mentions and `earlier_zeros`. The loss is the cross-entropy of detection
    plus the marginal likelihood of the true zeros' links, times `weight`. `schemes` lists the
    annotation schemes that mark zeros, if not all do: no other learns or gets any.
    """

    def __init__(
        self,
        state_dim: int,
        mention_dim: int,
        schemes: Optional[list[str]] = None,
        weight: float = 1.0,
        size: int = 256,
        dropout: float = 0.2,
        earlier: int = 150,
        later: int = 20,
        earlier_zeros: int = 10,
    ) -> None:
        super().__init__(schemes, weight)
        self._earlier, self._later, self._earlier_zeros = earlier, later, earlier_zeros
        self.detector = Ffnn(3 * state_dim, [size], dropout, scored=True)
        self.zero_vector = nn.Sequential(nn.Linear(3 * state_dim, size), Dropout(dropout))
        self.mention_vector = nn.Sequential(nn.Linear(mention_dim, size), Dropout(dropout))
        # For each kind of candidate: its distance in candidates, in words and in sentences.
        self.distances = nn.Embedding(3 * _KINDS * _BUCKETS, _FEATURE_DIM)
        self.scorer = Ffnn(3 * size + 3 * _FEATURE_DIM, [size], dropout, scored=True)

    def detect(self, context: Context) -> Tensor:
        return self.detector(_with_neighbours(context.states)).float() + _PRIOR_LOG_ODDS

    def link(self, context: Context, mentions: Mentions, words: Tensor) -> ZeroLinks:
        zeros = self.zero_vector(_with_neighbours(context.states)[words])
        vectors = torch.cat([self.mention_vector(mentions.vectors), zeros])
        spans = torch.cat([mentions.spans, words[:, None].expand(-1, 2)])
        mention_scores = nn.functional.pad(mentions.scores, (0, len(words)))
        indices, mask, steps = self._candidates(mentions, words)

        # (Z, C)
        starts, ends, word = spans[indices, 0], spans[indices, 1], words[:, None]
        kinds = torch.where(indices < len(mentions), (ends >= word).long() + (starts >= word), 3)
        sentences = context.per_word(context.passage.sentence_numbers)
        apart = [steps.expand_as(starts), starts - word, sentences[starts] - sentences[word]]
        # (Z, C, 3)
        rows = distance_buckets(torch.stack(apart, dim=2).abs(), _BUCKETS)
        rows += _BUCKETS * (3 * kinds[..., None] + torch.arange(3, device=words.device))

        # (Z, C, size)
        others = nn.functional.embedding(indices, vectors)
        own = zeros[:, None].expand_as(others)
        pairs = torch.cat([own, others, own * others, self.distances(rows).flatten(2)], dim=2)
        scores = self.scorer(pairs).float() + mention_scores[indices]
        return ZeroLinks(indices, nn.functional.pad(scores.masked_fill(~mask, -torch.inf), (1, 0)))

    def _candidates(self, mentions: Mentions, words: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Their numbers and which of them exist, (Z, C); and how many steps away each is, (C,)."""
        to_mentions = torch.arange(-self._earlier, self._later, device=words.device)
        to_zeros = torch.arange(-self._earlier_zeros, 0, device=words.device)
        following = torch.searchsorted(mentions.spans[:, 0].contiguous(), words)
        near = following[:, None] + to_mentions
        zeros = torch.arange(len(words), device=words.device)[:, None] + to_zeros
        mask = torch.cat([(near >= 0) & (near < len(mentions)), zeros >= 0], dim=1)
        indices = torch.cat([near, zeros + len(mentions)], dim=1)
        return indices * mask, mask, torch.cat([to_mentions, to_zeros])


def _with_neighbours(states: Tensor) -> Tensor:
    padded = nn.functional.pad(states, (0, 0, 1, 1))
    return torch.cat([padded[:-2], states, padded[2:]], dim=1)
