"""The paired bootstrap over documents (Koehn 2004), as Zhang et al. 2018 use it.

Each resample draws as many documents as there are, with replacement, and pools both systems' counts
over that same draw. The interval spans the middle 95% of the resampled differences in F1. With n of
N resamples in which the system that leads on the whole set is not ahead, p = (n + 1) / (N + 1).
"""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np

from coref_zoo.errors import CorefZooError
from coref_zoo.scoring.counts import METRICS, Array, Counts, score_arrays

logger = logging.getLogger(__name__)

MOST_RESAMPLES = 1_000_000
_FEW_DOCUMENTS = 10
_BLOCK_CELLS = 500_000
_TIE = 1e-12  # a smaller difference is rounding
_NAMES = (*METRICS, "conll")


def paired_bootstrap(
    a: Sequence[Counts], b: Sequence[Counts], *, resamples: int = 10_000, seed: int = 0
) -> dict[str, dict[str, Any]]:
    """Compares two systems' counts for the same documents, in the same order.

    For each metric: the F1 of `a` and of `b`, their `difference` b - a, its 95% `interval`, and
    Koehn's one-sided `p`.
    """
    if len(a) != len(b):
        raise CorefZooError(f"One system has {len(a)} documents and the other {len(b)}.")
    if len(a) < 2:
        raise CorefZooError(
            "The bootstrap resamples documents, so it needs at least two. "
            "For a single document, use `coref-zoo score` on each response."
        )
    if not 1 <= resamples <= MOST_RESAMPLES:
        raise CorefZooError(f"Ask for 1 to {MOST_RESAMPLES:,} resamples, not {resamples:,}.")
    if len(a) < _FEW_DOCUMENTS:
        logger.warning(
            "With only %d documents, the intervals are too narrow and p too low.", len(a)
        )

    documents, corefud = len(a), any(counts.corefud for counts in a)
    # Shape: (documents, 2, tallies, 4)
    tallies = np.array([[x.tallies, y.tallies] for x, y in zip(a, b, strict=True)], dtype=float)
    # Shape: (metrics, 2)
    whole = _f1(tallies.sum(axis=0), corefud)

    generator = np.random.default_rng(seed)
    block = max(1, _BLOCK_CELLS // max(documents, tallies[0].size))
    blocks = []
    for start in range(0, resamples, block):
        # Shape: (block, documents)
        times_drawn = generator.multinomial(
            documents, np.full(documents, 1 / documents), size=min(block, resamples - start)
        )
        # Shape: (metrics, block, 2)
        f1 = _f1(np.tensordot(times_drawn.astype(float), tallies, axes=1), corefud)
        blocks.append(_difference(f1))

    results = {}
    for name, scores, resampled in zip(_NAMES, whole, np.concatenate(blocks, axis=1), strict=True):
        difference = float(_difference(scores))
        not_ahead = int(np.count_nonzero(np.sign(difference) * resampled <= 0))
        results[name] = {
            "a": float(scores[0]),
            "b": float(scores[1]),
            "difference": difference,
            "interval": np.quantile(resampled, [0.025, 0.975]).tolist(),
            "p": (not_ahead + 1) / (resamples + 1),
        }
    return results


def _f1(tallies: Array, corefud: bool) -> Array:
    scores = score_arrays(tallies, corefud)
    return np.stack([scores[name][..., 2] for name in _NAMES])


def _difference(f1: Array) -> Array:
    difference = f1[..., 1] - f1[..., 0]
    return np.where(np.abs(difference) < _TIE, 0.0, difference)
