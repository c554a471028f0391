"""Corpus files and annotation tools' files. `table` lists the formats."""

from coref_zoo.formats.detection import detect
from coref_zoo.formats.reading import read
from coref_zoo.formats.table import FORMATS
from coref_zoo.formats.writing import Writer, open_output, output_format, write

__all__ = ["FORMATS", "Writer", "detect", "open_output", "output_format", "read", "write"]
