"""Checks of the numbers that a caller gives."""

from numbers import Integral, Real
from typing import Any

from coref_zoo.document import Span
from coref_zoo.errors import CorefZooError


def is_probability(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and not value < 0 and value <= 1


def checked_probability(value: Any, name: str) -> float:
    if not is_probability(value):
        raise CorefZooError(f"The {name} is {value!r}. Give a number from 0 to 1.")
    return float(value)


def checked_size(max_chars: Any) -> int:
    if not isinstance(max_chars, Integral) or isinstance(max_chars, bool) or max_chars < 1:
        raise CorefZooError(f"max_chars is {max_chars!r}. Give a whole number above 0.")
    return int(max_chars)


def checked_range(start: Any, stop: Any, length: int) -> Span:
    stop = length if stop is None else stop
    are_whole = all(isinstance(n, Integral) and not isinstance(n, bool) for n in (start, stop))
    if not are_whole or not 0 <= start <= stop <= length:
        raise CorefZooError(
            f"The range {start!r} to {stop!r} is not within the text's {length:,} characters. "
            f"Give whole numbers with 0 <= start <= stop <= {length}."
        )
    return int(start), int(stop)
