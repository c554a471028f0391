"""Low-rank adapters (Hu et al. 2021) for an encoder's linear layers."""

from typing import Any

import torch
from torch import Tensor, nn

from coref_zoo.modules.layers import Dropout


class Adapter(nn.Module):
    """Adds `up(down(x))` to a frozen linear layer's output. `up` starts at zero."""

    def __init__(self, linear: nn.Linear, rank: int, dropout: float) -> None:
        super().__init__()
        self.down = nn.Linear(linear.in_features, rank, bias=False)
        self.up = nn.Parameter(torch.zeros(rank, linear.out_features))
        # The encoder's own dropout is off. This stands in for it, after the feed-forward block.
        self.dropout = Dropout(dropout if linear.out_features < linear.in_features else 0.0)
        linear.register_forward_hook(self._adapt)

    def _adapt(self, linear: nn.Module, inputs: tuple[Tensor, ...], output: Tensor) -> Tensor:
        adapted = torch.addmm(output.flatten(0, -2), self.down(inputs[0]).flatten(0, -2), self.up)
        return self.dropout(adapted.view(output.shape))


def adapt(layers: nn.ModuleList, frozen_layers: int, rank: int, dropout: float) -> nn.ModuleList:
    """An adapter on each linear module of the layers above the first `frozen_layers`."""
    linears = (m for m in layers[frozen_layers:].modules() if isinstance(m, nn.Linear))
    adapters = nn.ModuleList(Adapter(linear, rank, dropout) for linear in linears)
    weight: Any
    for weight in adapters.parameters():  # an initializer sees nothing but the weight and its name
        weight.adapter_layout = frozen_layers, len(adapters) // (len(layers) - frozen_layers)
    return adapters


def renumbered(weight: Any, number: int, frozen_layers: int) -> int:
    """The number that this weight's adapter has in a model with other `frozen_layers`."""
    own, per_layer = weight.adapter_layout
    return number + (own - frozen_layers) * per_layer
