"""Low-rank adapters for an encoder's linear layers.

Hu et al. 2021, "LoRA: Low-Rank Adaptation of Large Language Models", arxiv.org/abs/2106.09685
"""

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


class Adapters(nn.ModuleList):
    """An adapter on each linear module of the layers above the first `frozen_layers`, in order."""

    def __init__(
        self, layers: nn.ModuleList, frozen_layers: int, rank: int, dropout: float
    ) -> None:
        adapted = layers[frozen_layers:]
        linears = [module for module in adapted.modules() if isinstance(module, nn.Linear)]
        super().__init__(Adapter(linear, rank, dropout) for linear in linears)
        self._numbers = {linear: number for number, linear in enumerate(linears)}
        self.frozen_layers = frozen_layers
        self.per_layer = len(self) // max(len(adapted), 1)

    def merged_weight(self, linear: nn.Linear) -> Tensor:
        """The weight that does the work of `linear` and of its adapter, if it has one."""
        if linear not in self._numbers:
            return linear.weight
        adapter = self[self._numbers[linear]]
        assert isinstance(adapter, Adapter)
        return torch.addmm(linear.weight, adapter.up.T, adapter.down.weight)

    def below(self, layer: int) -> list[nn.Module]:
        """Those of the encoder's first `layer` layers."""
        return list(self)[: max(layer - self.frozen_layers, 0) * self.per_layer]
