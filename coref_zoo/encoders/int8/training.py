"""Runs a frozen encoder's linear layers in 8-bit integers, forward and back, while adapters train.

Each row of the input, and of the gradient, is rounded on a scale of its own.

Wortsman et al. 2023, "Stable and low-precision training for large-scale vision-language models",
https://arxiv.org/abs/2304.13013
"""

from functools import partial
from typing import Any

import torch
from torch import Tensor, nn

from coref_zoo.encoders.int8.rounding import smoothed

_LARGEST = 127


def has_vnni() -> bool:
    """Without these instructions, torch multiplies integers far slower than floats."""
    check = getattr(torch.cpu, "_is_vnni_supported", None)  # torch has no public way
    return check is not None and bool(check())


@torch.no_grad()
def round_layers(encoder: nn.Module, layers: nn.ModuleList, sample_ids: Tensor) -> None:
    """From now on, the linear modules of `layers` compute in 8 bits when they are on a CPU."""
    linears = [module for module in layers.modules() if isinstance(module, nn.Linear)]
    samples: dict[nn.Module, Tensor] = {}

    def keep(linear: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        samples[linear] = inputs[0].flatten(0, -2)[1:-1]  # without the marks around a window

    hooks = [linear.register_forward_pre_hook(keep) for linear in linears]
    encoder(input_ids=sample_ids[None])
    for hook in hooks:
        hook.remove()
    for linear, sample in samples.items():
        assert isinstance(linear, nn.Linear)
        rounded = RoundedLinear(linear, sample)
        linear.forward = partial(_forward, rounded, linear.forward)  # type: ignore[method-assign]


class RoundedLinear:
    """A linear module's weights as integers. `sample` is (pieces, inputs), of an ordinary text."""

    def __init__(self, linear: nn.Linear, sample: Tensor) -> None:
        bias = torch.zeros(linear.out_features) if linear.bias is None else linear.bias
        rounded = smoothed(lambda: linear.weight, bias, sample, _LARGEST)
        assert rounded.centre is not None and rounded.gain is not None
        self._integers = rounded.integers().contiguous()  # (inputs, outputs)
        self._steps, self._bias, self._gain = rounded.steps, rounded.bias, rounded.gain
        self._shift = -rounded.centre * rounded.gain
        self._linear = linear

    def output(self, inputs: Tensor) -> Tensor:
        if self._linear.out_features < self._linear.in_features:
            # A feed-forward block's few large values would use up the 8 bits.
            return nn.functional.linear(inputs, self._linear.weight, self._linear.bias)
        product = _multiply(torch.addcmul(self._shift, inputs, self._gain), self._integers)
        return torch.addcmul(self._bias, product, self._steps, out=product)

    def input_gradient(self, output_gradient: Tensor) -> Tensor:
        return _multiply(output_gradient * self._steps, self._integers.T).mul_(self._gain)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, rounded: RoundedLinear) -> Tensor:
        context.rounded = rounded
        return rounded.output(inputs)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return context.rounded.input_gradient(gradients[0]), None


def _forward(rounded: RoundedLinear, in_floats: Any, inputs: Tensor) -> Tensor:
    if not inputs.is_cpu:
        return in_floats(inputs)
    return _Product.apply(inputs.flatten(0, -2), rounded).unflatten(0, inputs.shape[:-1])


def _multiply(rows: Tensor, integers: Tensor) -> Tensor:
    """Nearly `rows @ integers`. It overwrites `rows`."""
    largest = torch.maximum(rows.amax(dim=1, keepdim=True), -rows.amin(dim=1, keepdim=True))
    steps = largest.clamp_(min=1e-30) / _LARGEST
    rounded = rows.mul_(1 / steps).round_().to(torch.int8)
    product = torch._int_mm(rounded, integers)  # noqa: SLF001 (torch has no public way)
    return product.float().mul_(steps)
