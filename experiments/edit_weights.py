"""Fits the weights of a replacement's probability, and writes them into the package.

    python -m experiments.edit_weights [MODEL=DATA...]

DATA must be dev data. Each pair counts the same, however many edits it has. As a check, each fifth
of the documents is first judged by weights that were fitted on the others.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from benchmarks.edits import Gold, Judged, answers, calibration_error, judge
from coref_zoo.console import short_errors
from coref_zoo.files import atomic_text
from coref_zoo.rewriting import EDIT_THRESHOLD
from coref_zoo.rewriting.probabilities import WEIGHTS_FILE, Features

PAIRS = ("zoo://en=ontogum:dev", "zoo://en-small=ontogum:dev", "zoo://ru=rucor:dev")
_FOLDS = 5

Corpus = list[list[Judged]]  # the edits of each document


def fitted_weights(corpora: Sequence[list[Judged]]) -> Features:
    """A logistic regression from an edit's features to whether it is right."""
    features = np.array([edit.features for edits in corpora for edit in edits], dtype=float)
    signs = np.array([1 if edit.is_right else -1 for edits in corpora for edit in edits])
    shares = np.array([1 / len(edits) for edits in corpora for _ in edits])
    best = minimize(
        lambda weights: -shares @ log_expit(signs * (features @ weights)),
        x0=np.zeros(len(Features._fields)),
    )
    return Features(*best.x.round(2).tolist())


def held_out(corpora: Sequence[Corpus]) -> list[list[Judged]]:
    """Each corpus's edits, with probabilities from weights that did not see their document."""
    judged: list[list[Judged]] = [[] for _ in corpora]
    for fold in range(_FOLDS):
        weights = fitted_weights([_edits(corpus, but=fold) for corpus in corpora])
        for edits, corpus in zip(judged, corpora, strict=True):
            for edit in _edits(corpus[fold::_FOLDS]):
                edits.append(edit._replace(probability=expit(np.array(edit.features) @ weights)))
    return judged


def _edits(corpus: Corpus, but: int | None = None) -> list[Judged]:
    """Those with one name, from every fold but one."""
    documents = (edits for number, edits in enumerate(corpus) if number % _FOLDS != but)
    return [edit for edits in documents for edit in edits if edit.features]


def refit(corpora: dict[str, Corpus], output: Path) -> None:
    for pair, edits in zip(corpora, held_out(list(corpora.values())), strict=True):
        kept = [edit.is_right for edit in edits if edit.probability >= EDIT_THRESHOLD]
        print(
            f"{pair}, held out: calibration error {calibration_error(edits):.3f}; the default "
            f"keeps {len(kept):,} of {len(edits):,} edits, of which {sum(kept):,} are right"
        )
    weights = fitted_weights([_edits(corpus) for corpus in corpora.values()])
    lines = ["# Written by `python -m experiments.edit_weights`, from:"]
    lines += [f"#   {pair}" for pair in corpora]
    lines += [f"{name} = {weight}" for name, weight in weights._asdict().items()]
    with atomic_text(output) as stream:
        print(*lines, sep="\n", file=stream)
    print(f"Wrote {weights} to {output}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", metavar="MODEL=DATA", default=PAIRS)
    parser.add_argument("-o", "--output", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    corpora = {}
    for pair in args.pairs:
        model, _, data = pair.partition("=")
        corpora[pair] = [judge(Gold(key), result) for key, result in answers(model, data)]
    refit(corpora, args.output)


if __name__ == "__main__":
    with short_errors():
        main()
