"""The experiments of Zhang et al. 2018 on any corpus: `python -m experiments.zhang CORPUS`.

Run it again to resume. It writes `results.md` and two figures. Everything is scored on dev, and
with `--test` the single model and the ensemble are also scored on test, as in their Table 1.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from coref_zoo.console import short_errors
from experiments import detection, figures
from experiments.runs import CONFIGS, Run, at_once, call, compare, publish, score, table

FULL, NO_DETECTION, BASELINE = "full model", "without the detection loss", "Lee et al. 2017"
OURS, PAPER = "ours: the diagonal term and string matches", "biaffine_paper"
ROWS = {  # their Table 2 and one of ours: the config, and the weight of the detection loss
    FULL: (PAPER, 0.1),
    NO_DETECTION: (PAPER, 0.0),
    "without the biaffine scorer": ("pair_ffnn", 0.1),
    BASELINE: ("pair_ffnn", 0.0),
    OURS: ("biaffine", 0.1),
}
WEIGHTS = (0.05, 0.1, 0.5, 1.0)


def train(args: argparse.Namespace, config: str, weight: float, seed: int = 1) -> Run:
    objectives: dict[str, Any] = {"links": "marginal_likelihood"}
    if weight:
        objectives["mentions"] = {"type": "detection", "weight": weight}
    overrides = json.loads(args.overrides) | {"model.objectives": objectives}
    if args.epochs:
        overrides["trainer.num_epochs"] = args.epochs
    run = Run(args.output / f"{config}-detection{weight}-seed{seed}")
    return run.train(CONFIGS / f"{config}.jsonnet", overrides, seed, args.corpus)


def against(data: str, split: str, base: Run, runs: dict[str, Run]) -> list[list[str]]:
    """Each run's CoNLL F1, and its paired bootstrap against `base`."""
    rows = []
    for name, run in runs.items():
        response = run.predict(data, split)
        if run == base:
            rows.append([name, f"{100 * score(data, response, 'drop')['conll']:.1f}", "", ""])
        else:
            found = compare(data, base.predict(data, split), response, "drop")["conll"]
            cells = (
                f"{100 * found['b']:.1f}",
                f"{100 * found['difference']:+.1f}",
                f"{found['p']:.4f}",
            )
            rows.append([name, *cells])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="such as conll2012 or ontogum")
    parser.add_argument("--epochs", type=int, help="a shorter schedule, the same for all")
    parser.add_argument("--overrides", default="{}", help="JSON, applied to every config")
    parser.add_argument("--seeds", type=int, default=5, help="members of the ensemble")
    parser.add_argument("--sweep", action="store_true", help="also vary the detection weight")
    parser.add_argument("--jobs", type=int, default=1, help="runs to train at a time")
    parser.add_argument("--test", action="store_true")
    parser.add_argument("--output", type=Path)
    args = parser.parse_args()
    args.output = args.output or Path("runs", f"zhang-{args.corpus}")
    dev, test, columns = (
        f"{args.corpus}:dev",
        f"{args.corpus}:test",
        ["CoNLL F1", "Difference", "p"],
    )

    wanted = [(*row, 1) for row in ROWS.values()]
    wanted += [(*ROWS[FULL], seed) for seed in range(1, args.seeds + 1)]
    wanted += [(PAPER, weight, 1) for weight in WEIGHTS if args.sweep]
    at_once(args.jobs, lambda run: train(args, *run).predict(dev, "dev"), wanted)

    runs = {name: train(args, *row) for name, row in ROWS.items()}
    parts = [table(["Dev", *columns], against(dev, "dev", runs[FULL], runs))]
    figures.learning_curves(runs, args.output / "learning_curves.png")

    members = [train(args, *ROWS[FULL], seed).archive for seed in range(1, args.seeds + 1)]
    ensemble = Run(args.output / f"ensemble-{args.seeds}")
    if not ensemble.archive.exists():
        call("coref-zoo", "ensemble", *members, "-o", ensemble.archive)
    models = {FULL: runs[FULL], f"ensemble of {args.seeds}": ensemble}
    parts.append(table(["Dev", *columns], against(dev, "dev", runs[FULL], models)))
    if args.test:
        models = {BASELINE: runs[BASELINE], **models, OURS: runs[OURS]}
        parts.append(table(["Test", *columns], against(test, "test", runs[BASELINE], models)))

    found = {name: detection.detect(runs[name], dev) for name in (FULL, NO_DETECTION, BASELINE)}
    figures.detection_by_width(found, args.output / "detection_by_width.png")
    parts.append(detection.seen_and_unseen(found, f"{args.corpus}:train"))
    if args.sweep:
        swept = {str(weight): train(args, PAPER, weight) for weight in WEIGHTS}
        parts.append(table(["Detection weight", *columns], against(dev, "dev", runs[FULL], swept)))
    publish(parts, args.output)


if __name__ == "__main__":
    with short_errors():
        main()
