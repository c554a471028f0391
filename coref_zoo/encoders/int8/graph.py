"""An encoder's layers as an ONNX graph.

The graph reads `states`, (1, pieces, hidden_size), which holds several windows end to end, and
their `lengths`. Nothing is padded, each window attends alone, and each piece is rounded to its own
scale. So a window's result does not depend on the windows beside it, down to the last bit.
"""

from itertools import count
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from coref_zoo.encoders.int8 import messages
from coref_zoo.encoders.int8.rounding import Matrix, Rounded

INPUT = "states"
_MICROSOFT = "com.microsoft"  # the domain of ONNX Runtime's own operators
_LARGEST_INPUT = 127
_LAST_AXIS = np.array([2])
_LEAST_GELU = 0.17  # GELU is never below minus this


class Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self) -> None:
        self.output = INPUT  # the last result
        self._nodes: list[Any] = []
        self._constants: list[Any] = []
        self.matrices: dict[str, Matrix] = {}  # by name; a session is handed them apart
        self._numbers = count()

    def linear(self, states: str, layer: Rounded) -> str:
        """Without the bias, which the next operator can add at no cost."""
        if layer.centre is not None and layer.gain is not None:
            states = self._node("Mul", self._node("Sub", states, layer.centre), layer.gain)
        return self._product(states, self._row_maxima(self._node("Abs", states), 1e-12), layer)

    def gelu_then_linear(self, states: str, bias: Tensor, layer: Rounded | Matrix) -> str:
        """`layer` may be a plain weight, (inputs, outputs), which stays in float32."""
        states = self._node("BiasGelu", states, bias, domain=_MICROSOFT)
        if not isinstance(layer, Rounded):
            return self._node("MatMul", states, layer)
        return self._product(states, self._row_maxima(states, _LEAST_GELU), layer)

    def attention(self, states: str, bias: Tensor, heads: int) -> str:
        """`states` has each piece's query, key and value side by side."""
        parts = ["query", "key", "value"]
        nodes = [
            messages.node("Add", ["window", self._constant(bias)], ["biased"]),
            messages.node("Split", ["biased"], parts, axis=2, num_outputs=3),
            messages.node(
                "MultiHeadAttention", parts, ["attended"], domain=_MICROSOFT, num_heads=heads
            ),
        ]
        body = messages.graph("attention", nodes, [_floats("window")], [_floats("attended")])
        windows = self._node("SplitToSequence", states, "lengths", axis=1)
        attended = self._node("SequenceMap", windows, body=body)
        return self._node("ConcatFromSequence", attended, axis=1)

    def add_and_normalise(self, states: str, bias: Tensor, skipped: str, norm: nn.LayerNorm) -> str:
        """Step by step, which is several times as fast as ONNX Runtime's own layer norms."""
        total = self._node("Add", self._node("Add", states, bias), skipped)
        centred = self._node("Sub", total, self._node("ReduceMean", total, _LAST_AXIS))
        variance = self._node("ReduceMean", self._node("Mul", centred, centred), _LAST_AXIS)
        spread = self._node("Sqrt", self._node("Add", variance, np.float32(norm.eps)))
        standard = self._node("Mul", centred, self._node("Reciprocal", spread))
        return self._node("Add", self._node("Mul", standard, norm.weight), norm.bias)

    def serialized(self, matrices: dict[str, np.ndarray]) -> bytes:
        external = [messages.constant(*named, is_external=True) for named in matrices.items()]
        lengths = messages.variable("lengths", np.int64)
        inputs, outputs = [_floats(INPUT), lengths], [_floats(self.output)]
        graph = messages.graph("encoder", self._nodes, inputs, outputs)
        return messages.serialized(graph, self._constants + external, {"": 18, _MICROSOFT: 1})

    def _row_maxima(self, states: str, least: float) -> str:
        maxima = self._node("ReduceMax", states, _LAST_AXIS)
        return self._node("Max", maxima, np.float32(least))

    def _product(self, states: str, maxima: str, layer: Rounded) -> str:
        steps = self._node("Div", maxima, np.float32(_LARGEST_INPUT))
        flat_steps = self._node("Reshape", steps, np.array([-1]))
        zeros = self._node("Expand", np.uint8(128), self._node("Shape", flat_steps))
        integers = self._node("QuantizeLinear", states, flat_steps, zeros, axis=1)
        inputs = integers, layer.integers, np.float32(1), layer.steps, np.uint8(128)
        product = self._node("MatMulIntegerToFloat", *inputs, domain=_MICROSOFT)
        return self._node("Mul", product, steps)

    def _node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        self.output = f"{operator}_{next(self._numbers)}"
        self._nodes.append(messages.node(operator, names, [self.output], **attributes))
        return self.output

    def _constant(self, value: Any) -> str:
        name = f"constant_{next(self._numbers)}"
        if callable(value):
            self.matrices[name] = value
        else:
            array = value.numpy() if torch.is_tensor(value) else np.asarray(value)
            self._constants.append(messages.constant(name, array))
        return name


def _floats(name: str) -> Any:
    return messages.variable(name, np.float32)
