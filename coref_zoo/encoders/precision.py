"""Chooses the numbers that an encoder computes in on a CPU."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from coref_zoo.errors import CorefZooError

VARIABLE = "COREF_ZOO_PRECISION"
PRECISIONS = ("auto", "int8", "bfloat16", "float32")

_is_for_prediction = ContextVar("is_for_prediction", default=False)
_precision = ContextVar("precision", default="auto")


def chosen_precision() -> str:
    """One of `PRECISIONS`."""
    if _precision.get() != "auto":
        return _precision.get()
    value = os.environ.get(VARIABLE, "").strip().lower() or "auto"
    if value not in PRECISIONS:
        raise CorefZooError(f"{VARIABLE} is {value!r}. Choose one of {', '.join(PRECISIONS)}.")
    return value


@contextmanager
def _setting(variable: ContextVar[Any], value: Any) -> Iterator[None]:
    """AllenNLP's loader passes nothing to a constructor but its config, hence these side doors."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


using_precision = partial(_setting, _precision)  # in place of this process's own, unless "auto"
# A model that is built in such a block will neither train nor leave the CPU.
building_for_prediction = partial(_setting, _is_for_prediction)
is_for_prediction = _is_for_prediction.get
