"""The best of all spans.

Lee et al. 2017, "End-to-end Neural Coreference Resolution", https://arxiv.org/abs/1707.07045
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from coref_zoo.errors import CorefZooError
from coref_zoo.modules.layers import Ffnn
from coref_zoo.modules.mention_embedders.base import MentionEmbedder
from coref_zoo.modules.mention_proposers.base import MentionProposer
from coref_zoo.modules.structures import BlockwiseTensor, Context, Proposals, blocks


@MentionProposer.register("spans")
class EnumeratedSpans(MentionProposer):
    """Scores every span of up to `max_width` words inside a sentence, m(i) = v' FFNN(s_i).

    Keeps the best `spans_per_word` for each word, taken greedily so that none cross. The span
    vectors s_i are never built: the first layer is summed from each embedder's projection.
    """

    def __init__(
        self,
        embedders: Sequence[MentionEmbedder],
        max_width: int = 10,
        spans_per_word: float = 0.4,
        hidden_dims: Sequence[int] = (150, 150),
        dropout: float = 0.2,
        block_size: int = 16384,
    ) -> None:
        super().__init__()
        self._embedders = [embedder for embedder in embedders if not embedder.needs]
        if not self._embedders:
            raise CorefZooError("To score spans, add `endpoints` or `mean` to mention_embedders.")
        if max_width < 1 or spans_per_word <= 0:
            raise CorefZooError("max_width and spans_per_word must be above 0.")
        self.max_width: int = max_width
        self._spans_per_word, self._block_size = spans_per_word, block_size
        self._dims = [embedder.output_dim for embedder in self._embedders]
        self.scorer = Ffnn(sum(self._dims), list(hidden_dims), dropout, scored=True)

    def forward(self, context: Context, given: Tensor | None = None) -> Proposals:
        spans = self._enumerate(context) if given is None else given
        weights = self.scorer.first.weight.split(self._dims, dim=1)
        parts = [e.projector(context, w) for e, w in zip(self._embedders, weights, strict=True)]
        filled, bias = BlockwiseTensor(len(spans)), self.scorer.first.bias
        for rows in blocks(len(spans), self._block_size):
            hidden = bias + parts[0](spans[rows])
            for part in parts[1:]:
                hidden += part(spans[rows])
            filled[rows] = self.scorer.rest(hidden)
        scores = filled.tensor.float()
        if given is None:
            return Proposals(spans, scores)
        # The user vouches for these, so doubt about a span must not keep it from being linked.
        return Proposals(spans, scores.clamp(min=0), given=True)

    def _enumerate(self, context: Context) -> Tensor:
        sentences = context.per_word(context.passage.sentence_numbers)
        # (T, max_width): the sentence of each span's last word
        last = nn.functional.pad(sentences, (0, self.max_width - 1), value=-1)
        fits = last.unfold(0, self.max_width, 1) == sentences[:, None]
        return fits.nonzero().cumsum(dim=1)

    def prune(self, context: Context, proposals: Proposals) -> Tensor:
        # A sentence or two can be nearly all mentions, so a short text keeps more than its share.
        wanted = max(int(self._spans_per_word * len(context)), min(len(context), 12))
        order = proposals.scores.detach().argsort(descending=True, stable=True)
        ranked = torch.cat([order[:, None], proposals.spans[order]], dim=1).cpu().numpy()
        latest_end = list(range(len(context)))  # of the kept spans that start at each word
        earliest_start = latest_end.copy()  # of those that end at each word
        kept: list[int] = []
        rows = (row for part in blocks(len(ranked), 512) for row in ranked[part].tolist())
        for index, start, end in rows:
            if start < end and (
                max(latest_end[start + 1 : end + 1]) > end or min(earliest_start[start:end]) < start
            ):
                continue
            kept.append(index)
            if len(kept) == wanted:
                break
            latest_end[start] = max(latest_end[start], end)
            earliest_start[end] = min(earliest_start[end], start)
        return context.tensor(sorted(kept))
