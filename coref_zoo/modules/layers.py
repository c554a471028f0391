"""Small networks that several parts share."""

from itertools import pairwise

import torch
from torch import Tensor, nn

from coref_zoo.errors import CorefZooError


class Dropout(nn.Dropout):
    """On a CPU, drawing the mask costs more than the layer: take four draws from each 64 bits."""

    def forward(self, input: Tensor) -> Tensor:
        if not self.training or input.device.type != "cpu" or not 0 < self.p < 1:
            return super().forward(input)
        bits = input.new_empty((input.numel() + 3) // 4, dtype=torch.int64).random_(-(2**63), None)
        draws = bits.view(torch.int16)[: input.numel()].view(input.shape)
        kept = (draws >= min(round(self.p * 2**16), 2**16 - 1) - 2**15).to(input.dtype)
        return input * kept.mul_(1 / (1 - self.p))


class Ffnn(nn.Module):
    """ReLU layers with dropout after each, then a linear score if `scored`.

    `first` and `rest` can be called apart, by parts that compute the first layer a cheaper way.
    `rest` overwrites its input.
    """

    def __init__(
        self, input_dim: int, hidden_dims: list[int], dropout: float, scored: bool
    ) -> None:
        super().__init__()
        if not hidden_dims or min(hidden_dims) < 1:
            raise CorefZooError(
                "hidden_dims must list one positive size or more, as in [150, 150]."
            )
        self.first = nn.Linear(input_dim, hidden_dims[0])
        self.rest = nn.Sequential(nn.ReLU(inplace=True), Dropout(dropout))
        for inputs, outputs in pairwise(hidden_dims):
            self.rest.extend([nn.Linear(inputs, outputs), nn.ReLU(inplace=True), Dropout(dropout)])
        if scored:
            self.rest.extend([nn.Linear(hidden_dims[-1], 1), nn.Flatten(-2)])

    def forward(self, inputs: Tensor) -> Tensor:
        return self.rest(self.first(inputs))


def distance_buckets(distances: Tensor, count: int = 10) -> Tensor:
    """0, 1, 2, 3, 4, 5-7, 8-15, 16-31, 32-63 and so on; the last bucket has no upper end."""
    starts = [1, 2, 3, 4, 5, *(2**power for power in range(3, count - 3))][: count - 1]
    bounds = torch.tensor(starts, device=distances.device)
    return torch.bucketize(distances.contiguous(), bounds, right=True)
