"""Numerators and denominators of every metric, and the scores that follow from them.

Both are summed over documents and then divided, x/0 is 0, and F1 comes from the pooled recall and
precision. BLANC's three values are each a mean over two kinds of link. scorer.pl leaves out a kind
that the key lacks; corefud-scorer leaves it out only if the response lacks it too.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

METRICS = {
    "muc": "MUC",
    "bcub": "B³",
    "ceafm": "CEAF-m",
    "ceafe": "CEAF-e",
    "blanc": "BLANC",
    "lea": "LEA",
    "mentions": "Mentions",
}
TALLIES = ("muc", "bcub", "ceafm", "ceafe", "lea", "mentions", "links", "non_links")

Array = NDArray[np.float64]


class Tally(NamedTuple):
    """Recall is `recalled / key`, and precision is `correct / response`."""

    recalled: float = 0
    key: float = 0
    correct: float = 0
    response: float = 0

    def plus(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(self, other, strict=True)))


@dataclass(frozen=True)
class Counts:
    """What some documents contribute to the scores. `Counts()` is zero, and `a + b` pools."""

    tallies: tuple[Tally, ...] = (Tally(),) * len(TALLIES)
    corefud: bool = False  # whether BLANC is averaged as corefud-scorer does

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            tuple(map(Tally.plus, self.tallies, other.tallies)), self.corefud or other.corefud
        )

    def scores(self) -> dict[str, Any]:
        """`{"recall", "precision", "f1"}` for each metric, and the number `conll`, as fractions."""
        values = score_arrays(np.array(self.tallies, dtype=float), self.corefud)
        scores: dict[str, Any] = {
            name: dict(zip(("recall", "precision", "f1"), values[name].tolist(), strict=True))
            for name in METRICS
        }
        return scores | {"conll": float(values["conll"][2])}


def score_arrays(tallies: Array, corefud: bool) -> dict[str, Array]:
    """From (..., tallies, 4) to each metric's (..., 3): recall, precision and F1."""
    recall = _ratio(tallies[..., 0], tallies[..., 1])
    precision = _ratio(tallies[..., 2], tallies[..., 3])
    f1 = _ratio(2 * recall * precision, recall + precision)
    # Shape: (..., tallies, 3)
    values = np.stack([recall, precision, f1], axis=-1)
    scores = {name: values[..., index, :] for index, name in enumerate(TALLIES)}
    # Shape: (..., 2, 4)
    links = tallies[..., -2:, :]
    present = (links[..., 1] + links[..., 3] if corefud else links[..., 1]) > 0
    scores["blanc"] = _ratio(
        scores.pop("links") + scores.pop("non_links"), present.sum(axis=-1, keepdims=True)
    )
    scores["conll"] = (scores["muc"] + scores["bcub"] + scores["ceafe"]) / 3
    return scores


def _ratio(numerator: Array, denominator: Array) -> Array:
    return np.divide(numerator, denominator, out=np.zeros_like(numerator), where=denominator != 0)
