"""GAP's measure: precision, recall and F1 over labelled pairs of a pronoun and a name.

A pair is predicted true if a cluster that holds the pronoun has another mention that contains
the name or is contained in it. Counts are summed over documents and then divided, and x/0 is 0.
"""

import logging
from collections.abc import Iterable
from dataclasses import dataclass

from coref_zoo.document import Document, LabelledPair, Span
from coref_zoo.errors import CorefZooError
from coref_zoo.scoring.responses import pair_documents

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class PairCounts:
    """What some pairs contribute to the scores. `PairCounts()` is zero, and `a + b` pools."""

    true_positives: int = 0
    false_positives: int = 0
    false_negatives: int = 0

    def __add__(self, other: "PairCounts") -> "PairCounts":
        return PairCounts(
            self.true_positives + other.true_positives,
            self.false_positives + other.false_positives,
            self.false_negatives + other.false_negatives,
        )

    def scores(self) -> dict[str, float]:
        """`precision`, `recall` and `f1`, as fractions."""
        right = self.true_positives
        predicted = right + self.false_positives
        gold = right + self.false_negatives
        if not right:
            return {"precision": 0.0, "recall": 0.0, "f1": 0.0}
        return {
            "precision": right / predicted,
            "recall": right / gold,
            "f1": 2 * right / (predicted + gold),
        }


def score_pairs(pairs: Iterable[LabelledPair], clusters: list[list[Span]]) -> PairCounts:
    """Counts one document's pairs against the clusters that a system found in it."""
    outcomes = [(pair.corefer, _is_predicted(pair, clusters)) for pair in pairs]
    return PairCounts(
        true_positives=outcomes.count((True, True)),
        false_positives=outcomes.count((False, True)),
        false_negatives=outcomes.count((True, False)),
    )


def score_pair_documents(
    key: Iterable[Document],
    response: Iterable[Document],
    key_name: str = "the key",
    response_name: str = "the response",
) -> list[PairCounts]:
    """The counts of each key document, with the checks and warnings of `coref-zoo score`."""
    counts = []
    notes: list[str] = []
    for gold, answer in pair_documents(key, response, key_name, response_name, notes):
        if not gold.pairs:
            raise CorefZooError(
                f"{key_name} has a document without labelled pairs, {gold.id!r}. Pairs and whole "
                "chains have different measures, so score them apart."
            )
        counts.append(score_pairs(gold.pairs, answer.clusters()))
    for note in notes:
        logger.warning("%s", note)
    return counts


def _is_predicted(pair: LabelledPair, clusters: list[list[Span]]) -> bool:
    return any(
        _contains(mention, pair.name) or _contains(pair.name, mention)
        for cluster in clusters
        if pair.pronoun in cluster
        for mention in cluster
        if mention != pair.pronoun
    )


def _contains(outer: Span, inner: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
