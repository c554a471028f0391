"""Plots for the docs."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from coref_zoo.files import atomic_path


@contextmanager
def png(path: Path, size: tuple[float, float], dpi: int = 100) -> Iterator[Any]:
    """A matplotlib figure, which is saved whole when the block ends."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=size, layout="constrained")
    yield figure
    with atomic_path(path) as partial:
        figure.savefig(partial, format="png", dpi=dpi)
