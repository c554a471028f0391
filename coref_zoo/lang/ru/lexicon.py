"""The Russian word lists, titles and short names."""

from pathlib import Path

from coref_zoo.lang.data_files import table_rows, word_lists
from coref_zoo.lang.ru.morphology import plain
from coref_zoo.lang.titles import title_table

FOLDER = Path(__file__).parent
WORDS = word_lists(FOLDER)
_TITLES = title_table(table_rows([FOLDER], "titles.csv"))
_FULL_NAMES: dict[str, set[str]] = {}
for row in table_rows([FOLDER], "short_names.csv"):
    for short in row["short_forms"].split():
        _FULL_NAMES.setdefault(short, set()).add(row["name"])


def full_names(short: str) -> set[str]:
    """The given names that a nominative, spelled with `е` for `ё`, may be short for."""
    return _FULL_NAMES.get(short, set())


def is_honorific(lemma: str) -> bool:
    """Whether the word is a title that stays before a lone name: `леди`, `дядя`."""
    title = _TITLES.get(plain(lemma))
    return title is not None and title.kind != "office"
