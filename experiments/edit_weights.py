"""Fits the weights of a replacement's probability, and prints them.

    python -m experiments.edit_weights MODEL=DATA...

DATA must be dev data. Each pair counts the same, however many edits it has. Check the weights on
other data, with `python -m benchmarks.edits`.
"""

import argparse
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit

from benchmarks.edits import Gold, Judged, answers, judge
from coref_zoo.console import short_errors
from coref_zoo.rewriting.probabilities import Features


def fitted_weights(corpora: Sequence[list[Judged]]) -> Features:
    """A logistic regression from an edit's features to whether it is right."""
    usable = [[edit for edit in edits if edit.features] for edits in corpora]
    features = np.array([edit.features for edits in usable for edit in edits], dtype=float)
    signs = np.array([1 if edit.is_right else -1 for edits in usable for edit in edits])
    shares = np.array([1 / len(edits) for edits in usable for _ in edits])
    best = minimize(
        lambda weights: -shares @ log_expit(signs * (features @ weights)),
        x0=np.zeros(len(Features._fields)),
    )
    return Features(*best.x.round(2).tolist())


def edits_of(model: str, data: str) -> list[Judged]:
    return [edit for key, result in answers(model, data) for edit in judge(Gold(key), result)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="+", metavar="MODEL=DATA")
    pairs = [pair.partition("=") for pair in parser.parse_args().pairs]
    print(fitted_weights([edits_of(model, data) for model, _, data in pairs]))


if __name__ == "__main__":
    with short_errors():
        main()
