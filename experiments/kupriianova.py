"""Mention ranking on RuCor: `python -m experiments.kupriianova`. Writes `results.md`.

`models` trains the four configs and scores them on the test set. `remedies` adds each remedy for
the paper's kinds of error to Model II, and scores it on dev; context is what `rucor_best` adds.
"""

import argparse
from collections import defaultdict
from itertools import combinations
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from coref_zoo import corpora
from coref_zoo.console import short_errors
from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.scoring import Counts, score_document
from coref_zoo.text.profiles import profile
from experiments.runs import CONFIGS, Run, compare, publish, table

MODELS = ("rucor_model1", "rucor_model2", "rucor_model3", "rucor_best")
REMEDIES = ("analyser", "speech", "coordination")
TEST = "rucor:test"


def head_match() -> dict[str, Any]:
    """The baseline: mentions corefer if their heads have one lemma."""
    counts = Counts()
    for key in corpora.read(TEST):
        chains = defaultdict(list)
        for mention in Gold(key).mentions:
            head = key.tokens[profile(key, *mention.span, mention.heads).head]
            chains[(head.lemma or head.text).lower()].append(mention.span)
        counts += score_document(key, key.with_clusters(list(chains.values())))
    return counts.scores()


def percent(values: list[float], spread: bool = False) -> str:
    deviation = f" ± {100 * stdev(values):.1f}" if spread and len(values) > 1 else ""
    return f"{100 * mean(values):.1f}{deviation}"


def train(config: Path, args: argparse.Namespace) -> list[Run]:
    folders = {seed: args.output / f"{config.stem}-{seed}" for seed in range(1, args.seeds + 1)}
    return [Run(folder).train(config, {}, seed, "rucor") for seed, folder in folders.items()]


def models(args: argparse.Namespace) -> str:
    runs = {name: train(CONFIGS / f"{name}.jsonnet", args) for name in args.models}
    baseline = head_match()
    scores = [percent([baseline["bcub"][part]]) for part in ("precision", "recall", "f1")]
    rows = [["same head lemma", *scores, percent([baseline["conll"]]), "", ""]]
    for name, seeds in runs.items():
        gold = [run.evaluate(TEST, "test") for run in seeds]
        keys = ("bcub_precision", "bcub_recall", "bcub_f1", "conll_f1", "auc")
        row = [percent([found[key] for found in gold], spread=key == "bcub_f1") for key in keys]
        bare = [run.evaluate(TEST, "test", reanalyse=True)["bcub_f1"] for run in seeds]
        rows.append([name, *row, percent(bare)])
    tests = []
    for first, second in combinations([name for name in runs if name != "rucor_best"], 2):
        found = [
            compare(TEST, a.predict(TEST, "test"), b.predict(TEST, "test"), "keep")["bcub"]
            for a, b in zip(runs[first], runs[second], strict=True)
        ]
        each = ", ".join(f"{100 * seed['difference']:+.1f} (p {seed['p']:.4f})" for seed in found)
        tests.append([f"{second} - {first}", each])
    header = ["Test", "B³ P", "B³ R", "B³ F1", "CoNLL F1", "AUC", "B³ F1 with the analyser"]
    return table(header, rows) + "\n" + table(["B³ F1", "Difference, by seed"], tests)


def remedies(args: argparse.Namespace) -> str:
    configs = [CONFIGS / "rucor_model2.jsonnet"]
    configs += [Path(__file__).parent / "remedies" / f"{name}.jsonnet" for name in args.remedies]
    rows = []
    for config in configs:
        scores = [run.metrics()["best_validation_bcub_f1"] for run in train(config, args)]
        rows.append([config.stem, percent(scores, spread=True)])
    return table(["Dev", "B³ F1"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="*", choices=MODELS, default=MODELS)
    parser.add_argument("--remedies", nargs="*", choices=REMEDIES, default=REMEDIES)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--output", type=Path, default=Path("runs/kupriianova"))
    args = parser.parse_args()
    parts = [part(args) for part in (remedies, models) if getattr(args, part.__name__)]
    publish(parts, args.output)


if __name__ == "__main__":
    with short_errors():
        main()
