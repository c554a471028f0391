"""The Russian word lists and titles."""

from pathlib import Path

from coref_zoo.lang.data_files import table_rows, word_lists
from coref_zoo.lang.ru.morphology import plain
from coref_zoo.lang.titles import title_table

FOLDER = Path(__file__).parent
WORDS = word_lists(FOLDER)
_TITLES = title_table(table_rows([FOLDER], "titles.csv"))


def is_honorific(lemma: str) -> bool:
    """Whether the word is a title that stays before a lone name: `леди`, `дядя`."""
    title = _TITLES.get(plain(lemma))
    return title is not None and title.kind != "office"
