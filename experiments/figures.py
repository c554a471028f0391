"""The figures of `experiments.zhang`."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from matplotlib.ticker import MaxNLocator

from benchmarks.figures import png
from experiments.detection import GoldMention
from experiments.runs import Run

WIDTHS = range(1, 11)


@contextmanager
def _axes(path: Path, **labels: str) -> Iterator[Any]:
    with png(path, (5.5, 3.6)) as figure:
        axes = figure.subplots()
        axes.set(**labels)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        yield axes
        axes.legend(fontsize="small")


def learning_curves(runs: dict[str, Run], path: Path) -> None:
    with _axes(path, xlabel="Epoch", ylabel="Dev CoNLL F1") as axes:
        for name, run in runs.items():
            epochs = (json.loads(file.read_bytes()) for file in run.folder.glob("metrics_epoch_*"))
            points = sorted((m["epoch"] + 1, 100 * m["validation_conll_f1"]) for m in epochs)
            axes.plot(*zip(*points, strict=True), "o-", label=name)


def detection_by_width(found: dict[str, list[GoldMention]], path: Path) -> None:
    with _axes(path, xlabel="Span width", ylabel="Gold mentions with a score above 0 (%)") as axes:
        for name, mentions in found.items():
            total = Counter(len(m.words) for m in mentions)
            hits = Counter(len(m.words) for m in mentions if m.is_detected)
            widths = [width for width in WIDTHS if total[width]]
            axes.plot(widths, [100 * hits[w] / total[w] for w in widths], "o-", label=name)
        shares = [100 * total[width] / len(mentions) for width in widths]
        axes.bar(widths, shares, color="lightgrey", label="share of all gold mentions")
