"""The span representation of Lee et al. 2017, and the plain mean.

Lee et al. 2017, "End-to-end Neural Coreference Resolution", https://arxiv.org/abs/1707.07045

Zhang et al. 2018, "Neural Coreference Resolution with Deep Biaffine Attention by Joint Mention
Detection and Mention Clustering", https://arxiv.org/abs/1805.04893
"""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, linear

from coref_zoo.modules.layers import Dropout, Ffnn, distance_buckets
from coref_zoo.modules.mention_embedders.base import MentionEmbedder
from coref_zoo.modules.structures import Context


@MentionEmbedder.register("endpoints")
class Endpoints(MentionEmbedder):
    """The states of the first and the last word."""

    def __init__(self, state_dim: int) -> None:
        super().__init__()
        self.output_dim = 2 * state_dim

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        return context.states.index_select(0, spans.flatten()).view(len(spans), self.output_dim)

    def projector(self, context: Context, weight: Tensor) -> Callable[[Tensor], Tensor]:
        first, last = (linear(context.states, half) for half in weight.chunk(2, dim=1))
        return lambda spans: first.index_select(0, spans[:, 0]).add_(
            last.index_select(0, spans[:, 1])
        )


def _softmax_average(values: Tensor, scores: Tensor, spans: Tensor) -> Tensor:
    """For each span, its words' `values` weighted by the softmax of their `scores`."""
    widths = spans[:, 1] - spans[:, 0] + 1
    offsets = widths.cumsum(0) - widths
    # (words of all spans,): the span that each belongs to, and its place in the text
    owners = torch.repeat_interleave(widths)
    words = torch.arange(len(owners), device=spans.device) + (spans[:, 0] - offsets).index_select(
        0, owners
    )
    logits = scores.float().index_select(0, words)
    peaks = logits.new_zeros(len(spans)).scatter_reduce(
        0, owners, logits.detach(), "amax", include_self=False
    )
    weights = (logits - peaks.index_select(0, owners)).exp()
    totals = logits.new_zeros(len(spans)).index_add(0, owners, weights)
    weights = weights / totals.index_select(0, owners)
    return embedding_bag(words, values.float(), offsets, mode="sum", per_sample_weights=weights)


@MentionEmbedder.register("mean")
class Mean(MentionEmbedder):
    """The average of the span's word embeddings."""

    def __init__(self, embedding_dim: int) -> None:
        super().__init__()
        self.output_dim = embedding_dim

    def word_scores(self, context: Context) -> Tensor:
        return context.states.new_zeros(len(context))

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        return _softmax_average(context.embeddings, self.word_scores(context), spans)

    def projector(self, context: Context, weight: Tensor) -> Callable[[Tensor], Tensor]:
        values, scores = linear(context.embeddings, weight), self.word_scores(context)
        return lambda spans: _softmax_average(values, scores, spans)


@MentionEmbedder.register("head_attention")
class HeadAttention(Mean):
    """The word embeddings, averaged with weights softmax(FFNN(state)): Zhang et al., equation 2."""

    def __init__(
        self,
        embedding_dim: int,
        state_dim: int,
        hidden_dims: Sequence[int] = (150, 150),
        dropout: float = 0.2,
    ) -> None:
        super().__init__(embedding_dim)
        self.attention = Ffnn(state_dim, list(hidden_dims), dropout, scored=False)
        self.score = nn.Linear(hidden_dims[-1], 1, bias=False)  # a softmax would ignore a bias

    def word_scores(self, context: Context) -> Tensor:
        return self.score(self.attention(context.states))[:, 0]


@MentionEmbedder.register("width")
class Width(MentionEmbedder):
    """An embedding of the width: one for each up to `exact` words, and in buckets beyond."""

    def __init__(self, size: int = 20, exact: int = 10, dropout: float = 0.2) -> None:
        super().__init__()
        self.output_dim, self._exact = size, exact
        self.embedding = nn.Embedding(exact + 7, size)
        nn.init.normal_(self.embedding.weight, std=0.1)
        self.dropout = Dropout(dropout)

    def forward(self, context: Context, spans: Tensor) -> Tensor:
        widths = spans[:, 1] - spans[:, 0] + 1
        rows = widths.clamp(max=self._exact) - 1 + distance_buckets(widths - self._exact, 8)
        return self.dropout(self.embedding(rows))
