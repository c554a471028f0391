"""Corpus files: CoNLL-2012, CorefUD, JSON Lines and (read only) RuCor, RuCoCo and GAP."""

from coref_zoo.formats.detection import detect
from coref_zoo.formats.reading import FORMATS, read
from coref_zoo.formats.writing import Writer, output_format, write

__all__ = ["FORMATS", "Writer", "detect", "output_format", "read", "write"]
