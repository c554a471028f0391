"""The states of windows that were encoded together, until each document's turn to be linked."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
from torch import Tensor, nn


class EncodedAhead:
    """It belongs to one batch, so threads that share a model do not share one."""

    def __init__(self) -> None:
        self._states: dict[tuple[nn.Module, bytes], Tensor] = {}

    def put(self, embedder: nn.Module, ids: np.ndarray, states: Tensor) -> None:
        self._states[embedder, ids.tobytes()] = states

    def get(self, embedder: nn.Module, ids: np.ndarray) -> Tensor | None:
        return self._states.get((embedder, ids.tobytes()))

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """AllenNLP's text field embedder passes on nothing but tensors, hence this side door."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[EncodedAhead] = ContextVar("encoded_ahead")


def encoded_ahead() -> EncodedAhead:
    """The one in use, or an empty one."""
    return _current.get(EncodedAhead())
