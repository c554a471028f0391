"""Chooses the numbers that an encoder computes in on a CPU."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from coref_zoo.errors import CorefZooError

VARIABLE = "COREF_ZOO_PRECISION"
PRECISIONS = ("auto", "int8", "bfloat16", "float32")

_is_for_prediction = ContextVar("is_for_prediction", default=False)


def chosen_precision() -> str:
    """One of `PRECISIONS`."""
    value = os.environ.get(VARIABLE, "").strip().lower() or "auto"
    if value not in PRECISIONS:
        raise CorefZooError(f"{VARIABLE} is {value!r}. Choose one of {', '.join(PRECISIONS)}.")
    return value


@contextmanager
def building_for_prediction(is_on: bool) -> Iterator[None]:
    """A model that is built in this block will neither train nor leave the CPU.

    AllenNLP's loader passes nothing to a constructor but its config, hence this side door.
    """
    token = _is_for_prediction.set(is_on)
    try:
        yield
    finally:
        _is_for_prediction.reset(token)


def is_for_prediction() -> bool:
    return _is_for_prediction.get()
