"""A word's vector from its letters."""

from collections.abc import Sequence

import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn
from torch.nn.functional import pad

_ROWS = 1536  # Latin, Greek and Cyrillic letters get a row each; higher code points share them


@TokenEmbedder.register("character_cnn")
class CharacterCnn(TokenEmbedder):
    """Convolutions over the `spelling` indexer's characters, then a maximum over the word.

    A word shorter than a filter is padded to fit it. No other padding is seen, so a word's vector
    does not depend on its neighbours' lengths.
    """

    def __init__(
        self, embedding_dim: int = 8, num_filters: int = 50, widths: Sequence[int] = (3, 4, 5)
    ) -> None:
        super().__init__()
        self.characters = nn.Embedding(_ROWS, embedding_dim, padding_idx=0)
        with torch.no_grad():
            self.characters.weight.mul_(0.1)
        self._widths = list(widths)
        self.filters = nn.ModuleList(nn.Linear(w * embedding_dim, num_filters) for w in widths)
        self._output_dim = num_filters * len(widths)

    def get_output_dim(self) -> int:
        return self._output_dim

    def forward(self, spelling: Tensor) -> Tensor:
        # (distinct words, characters)
        codes, occurrence = spelling.flatten(0, -2).unique(dim=0, return_inverse=True)
        lengths = (codes > 0).sum(dim=1)
        longest = max(int(lengths.max()), *self._widths)
        codes = pad(codes, (0, longest - codes.shape[1]))
        letters = self.characters(torch.where(codes > 0, (codes - 1) % (_ROWS - 1) + 1, 0))
        features = []
        for width, filters in zip(self._widths, self.filters, strict=True):
            # (distinct words, positions, num_filters)
            responses = filters(letters.unfold(1, width, 1).flatten(2))
            positions = torch.arange(responses.shape[1], device=codes.device)
            outside = positions > (lengths[:, None] - width).clamp(min=0)
            features.append(responses.masked_fill(outside[..., None], 0).max(dim=1).values.relu())
        return torch.cat(features, dim=1).index_select(0, occurrence).view(*spelling.shape[:-1], -1)
