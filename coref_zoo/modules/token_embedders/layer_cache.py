"""Runs an encoder's unchanging lower layers once for each window of a training run."""

import threading
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from coref_zoo.modules.token_embedders.window_store import WindowStore

_pass = threading.local()  # the state of the forward pass that this thread is in


class LayerCache:
    """Keeps the last of `layers`' output in `store`, and skips those layers when it has it.

    The encoder's own `forward` still runs, so this needs no knowledge of its architecture.
    The output is rounded to half precision whether or not it is cached, so results never differ.
    """

    def __init__(self, layers: Sequence[nn.Module]) -> None:
        self.store: WindowStore | None = None
        self._returns_tuple: int | None = None  # its length, or 0 for a bare tensor
        for layer in layers:
            layer.forward = partial(self._layer, layer.forward, layer is layers[-1])

    def run(self, encode: Callable[[], Tensor], ids: np.ndarray | None = None) -> Tensor:
        """`encode()`, which runs the encoder on the window `ids`. Without those, none is kept."""
        _pass.cached = _pass.computed = None
        if ids is None or self.store is None:
            return encode()
        if self._returns_tuple is not None:
            _pass.cached = self.store.get(ids)
        output = encode()
        if _pass.computed is not None:
            self.store.put(ids, _pass.computed.cpu().numpy())
        return output

    def _layer(self, forward: Callable[..., Any], is_last: bool, *args: Any, **kwargs: Any) -> Any:
        hidden = args[0] if args else kwargs["hidden_states"]
        if _pass.cached is not None:
            if is_last:
                hidden = torch.as_tensor(_pass.cached, device=hidden.device).to(hidden.dtype)
            return (hidden, *[None] * (self._returns_tuple - 1)) if self._returns_tuple else hidden
        output = forward(*args, **kwargs)
        if not is_last:
            return output
        hidden, *others = output if isinstance(output, tuple) else (output,)
        if any(other is not None for other in others):  # later layers need more than we keep
            return output
        self._returns_tuple = len(output) if isinstance(output, tuple) else 0
        _pass.computed = hidden.clamp(-65504, 65504).half()
        hidden = _pass.computed.to(hidden.dtype)
        return (hidden, *others) if isinstance(output, tuple) else hidden
