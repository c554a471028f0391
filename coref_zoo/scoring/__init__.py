"""Coreference metrics that agree with scorer.pl v8.01 and corefud-scorer."""

from coref_zoo.scoring.alignment import score_document
from coref_zoo.scoring.counts import Counts

__all__ = ["Counts", "score_document"]
