"""The Russian word lists."""

from pathlib import Path

from coref_zoo.lang.data_files import word_lists

FOLDER = Path(__file__).parent
WORDS = word_lists(FOLDER)
