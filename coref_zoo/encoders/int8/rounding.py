"""Turns a linear layer's weights into small integers.

A few dimensions of an encoder's states are some fifty times the others, and would use up the 8
bits. So the input is first centred, and each dimension's spread is shared with its weights.

Xiao et al. 2023, "SmoothQuant: Accurate and Efficient Post-Training Quantization for Large
Language Models", https://arxiv.org/abs/2211.10438
"""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

# Not 127: without VNNI, x86 adds two products in 16 bits, where larger ones would overflow.
LARGEST_WEIGHT = 63
_TINY = 1e-6

Matrix = Callable[[], Tensor]  # made anew for each use, since weights are too large to hold twice


class Rounded(NamedTuple):
    """x W' + b is nearly ((x - centre) * gain) @ integers() * steps + bias."""

    weight: Matrix  # (outputs, inputs)
    steps: Tensor  # (outputs,)
    bias: Tensor  # (outputs,)
    centre: Tensor | None = None  # (inputs,); None, with `gain`, to take x as it is
    gain: Tensor | None = None  # (inputs,)

    def integers(self) -> Tensor:
        """(inputs, outputs)"""
        weight = self.weight() if self.gain is None else self.weight() / self.gain
        return (weight / self.steps[:, None]).round_().to(torch.int8).T


def rounded(weight: Matrix, bias: Tensor) -> Rounded:
    return Rounded(weight, _steps(weight(), LARGEST_WEIGHT), bias)


def smoothed(
    weight: Matrix, bias: Tensor, sample: Tensor, largest: int = LARGEST_WEIGHT
) -> Rounded:
    """`sample` is (pieces, inputs): what the layer reads in an ordinary text."""
    values, centre = weight(), sample.mean(dim=0)
    weight_spread = values.square().mean(dim=0).sqrt().clamp(min=_TINY)
    # A dimension that lies still in a short sample may move in another text.
    spread = sample.std(dim=0)
    gain = (weight_spread / spread.clamp(min=_TINY + spread.median())).sqrt()
    return Rounded(weight, _steps(values / gain, largest), bias + values @ centre, centre, gain)


def _steps(weight: Tensor, largest: int) -> Tensor:
    return weight.abs().amax(dim=1).clamp(min=_TINY) / largest
