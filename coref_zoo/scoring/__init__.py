"""Coreference metrics that agree with scorer.pl v8.01 and corefud-scorer, and GAP's measure."""

from coref_zoo.scoring.alignment import score_document
from coref_zoo.scoring.corpus import score_corpus
from coref_zoo.scoring.counts import Counts
from coref_zoo.scoring.pairs import PairCounts, score_pairs
from coref_zoo.scoring.significance import paired_bootstrap

__all__ = [
    "Counts",
    "PairCounts",
    "paired_bootstrap",
    "score_corpus",
    "score_document",
    "score_pairs",
]
