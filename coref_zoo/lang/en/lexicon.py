"""The English word lists and titles. Every function takes a word in lower case."""

from pathlib import Path

from coref_zoo.lang.data_files import table_rows, word_lists
from coref_zoo.lang.titles import title_table

FOLDER = Path(__file__).parent
WORDS = word_lists(FOLDER)
_TITLES = title_table(table_rows([FOLDER], "titles.csv"))

HONORIFICS = frozenset(word for word, title in _TITLES.items() if title.kind != "office")
DEFINITE = WORDS.demonstratives | {"the"}
GIVEN_NAMES = WORDS.masculine_names | WORDS.feminine_names


def is_role(word: str) -> bool:
    """Whether the word says what a person is: a title, a trade, or a noun such as `wife`."""
    return word in _TITLES or word in WORDS.masculine_nouns or word in WORDS.feminine_nouns


def is_kind(word: str) -> bool:
    """Whether the word says what an organization is."""
    return word in WORDS.kinds_of_organization or word.endswith(("maker", "builder"))


def looks_plural(word: str) -> bool:
    has_ending = word.endswith("s") and not word.endswith(("ss", "us", "is"))
    return word in WORDS.plurals or (has_ending and word not in WORDS.singulars)
