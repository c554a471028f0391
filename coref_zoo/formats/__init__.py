"""Corpus files: CoNLL-2012, CorefUD, JSON Lines and (read only) RuCor."""

from coref_zoo.formats.detection import detect
from coref_zoo.formats.reading import FORMATS, read

__all__ = ["FORMATS", "detect", "read"]
