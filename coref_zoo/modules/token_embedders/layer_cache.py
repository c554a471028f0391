"""Runs an encoder's frozen lower layers once for each window of a training run."""

import hashlib
import logging
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from coref_zoo.files import atomic_path

logger = logging.getLogger(__name__)

_pass = threading.local()  # the state of the forward pass that this thread is in


class LayerCache:
    """Keeps the last frozen layer's output on disk, and skips the frozen layers when it has it.

    The encoder's own `forward` still runs, so this needs no knowledge of its architecture.
    The output is rounded to half precision whether or not it is cached, so results never differ.
    """

    def __init__(self, frozen: Sequence[nn.Module], folder: Path) -> None:
        self.folder = folder
        self.is_on = False
        self._returns_tuple: int | None = None  # its length, or 0 for a bare tensor
        for layer in frozen:
            layer.forward = partial(self._layer, layer.forward, layer is frozen[-1])

    def turn_on(self) -> None:
        if not self.is_on:
            logger.info("The encoder's frozen layers are cached in %s.", self.folder)
        self.is_on = True

    def run(self, encode: Callable[[], Tensor], ids: np.ndarray | None = None) -> Tensor:
        """`encode()`, which runs the encoder on the window `ids`. Without those, none is kept."""
        if ids is None:
            _pass.cached = None
            return encode()
        path = self.folder / f"{hashlib.sha256(ids.tobytes()).hexdigest()[:32]}.npy"
        is_cached = self.is_on and self._returns_tuple is not None and path.exists()
        _pass.cached, _pass.computed = np.load(path) if is_cached else None, None
        output = encode()
        if self.is_on and _pass.computed is not None:
            with atomic_path(path) as temporary, temporary.open("wb") as stream:
                np.save(stream, _pass.computed.cpu().numpy())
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
        if all(other is None for other in others):  # else later layers need more than we keep
            self._returns_tuple = len(output) if isinstance(output, tuple) else 0
        _pass.computed = hidden.clamp(-65504, 65504).half()
        hidden = _pass.computed.to(hidden.dtype)
        return (hidden, *others) if isinstance(output, tuple) else hidden
