"""Finds the words among the columns of a CoNLL file, by a document's first rows or by name.

name part index WORD ... CHAINS        index WORD ... CHAINS
name index WORD ... CHAINS             WORD ... CHAINS
"""

import re
from itertools import pairwise

from coref_zoo.errors import CorefZooError
from coref_zoo.formats.brackets import split_brackets
from coref_zoo.formats.source import Source, is_number, quoted

Row = list[str]

NO_CHAINS = ("-", "_", "*", "")
NAME_THEM = "Name the columns, as in `coref-zoo convert --columns word,speaker,_,chains`."

_CHAIN_ID = re.compile(r"[\w.-]*[0-9]")
_SPACES = re.compile(r"(?<!\xa0)\xa0*[ \t][ \t\xa0]*")
_SHARED_TASK = ("", "", "index", "word", "tag", "", "lemma", "", "", "speaker", "", "chains")


def split_row(row: str) -> Row:
    """Tabs alone part the columns if they can, since a word or a speaker may hold a space."""
    cells = row.split("\t")
    if len(cells) == 1 and " " not in row:
        return row.split()  # no-break spaces, as copied from a web page
    if " " in row or "" in cells:
        cells = [cell for cell in (cell.strip(" ") for cell in cells) if cell]
        counters = cells[1:3] if len(cells) > 4 else []
        if any(" " in cell for cell in (*cells[:1], *counters, *cells[-1:])):
            return _SPACES.split(row)
    return cells


def is_chains_cell(cell: str, bare_numbers: bool = False) -> bool:
    return cell in NO_CHAINS or all(
        (opens or closes or bare_numbers) and _CHAIN_ID.fullmatch(text)
        for opens, text, closes in split_brackets(cell)
    )


def has_brackets(cell: str) -> bool:
    return ("(" in cell or ")" in cell) and is_chains_cell(cell, bare_numbers=True)


def word_column(cells: Row) -> int:
    """Where the counters of one row say that its word is."""
    if len(cells) >= 4 and is_number(cells[2]) and is_number(cells[1]):
        return 2 if len(cells) == 4 and is_chains_cell(cells[3]) else 3
    if len(cells) >= 3 and is_number(cells[0]):
        return 1
    if len(cells) >= 4 and is_number(cells[1]):
        return 2
    if len(cells) == 2:
        return 0 if is_chains_cell(cells[1]) or not is_number(cells[0]) else 1
    return 3


def is_row(cells: Row) -> bool:
    """Whether a line, taken alone, has counters, a word and chains."""
    column = word_column(cells)
    return (
        len(cells) > column + 1
        and (column == 0 or is_number(cells[column - 1]))
        and is_chains_cell(cells[-1])
    )


def find_words(rows: list[Row], source: Source) -> int:
    """The column of the words, by a document's first rows. Refuses what would be misread."""
    first = rows[0]
    column = word_column(first)
    if column == 3 and not is_number("".join(first[2:3])):  # there are no counters
        has_one_name = len(rows) > 2 and len(set(_cells(rows, 0))) == 1
        if has_one_name or len(first) < 2 or not is_chains_cell(first[-1]):
            row = quoted(" ".join(first))
            raise source.error(f"the row {row} is in no known layout. {NAME_THEM}")
        column = 0
    elif _starts_with_words(rows):
        column = 0
    while 0 < column < min(3, len(first) - 2) and _is_counter(rows, column):
        column += 1
    _check_words(rows, column, source)
    _check_chains(rows, column, source)
    return column


def _cells(rows: list[Row], column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row)]


def _starts_with_words(rows: list[Row]) -> bool:
    """A name stays the same from row to row, and a counter has digits."""
    cells = _cells(rows, 0)
    changes = sum(a != b for a, b in pairwise(cells))
    plain = sum(not any(map(str.isdigit, cell)) for cell in cells)
    return 2 * changes >= len(cells) and 2 * plain > len(cells)


def _is_counter(rows: list[Row], column: int) -> bool:
    return len(rows) > 2 and all(map(is_number, _cells(rows, column)))


def _check_words(rows: list[Row], column: int, source: Source) -> None:
    """A licensed corpus in the shared task's layout may hide its words, and can still be scored."""
    if len(rows) > 2 and set(_cells(rows, column)) in ({"_"}, {"-"}):
        problem = f"column {column + 1}, where the words should be, has only {rows[0][column]!r}."
        if len(rows[0]) < len(_SHARED_TASK):
            raise source.error(f"{problem} {NAME_THEM}")
        source.warn(problem, source.line)


def _check_chains(rows: list[Row], words: int, source: Source) -> None:
    if any(has_brackets(row[-1]) for row in rows):
        return
    for column in range(words + 1, len(rows[0]) - 1):
        cells = _cells(rows, column)
        if any(map(has_brackets, cells)) and all(is_chains_cell(cell, True) for cell in cells):
            raise source.error(f"the chains are in column {column + 1}, not the last. {NAME_THEM}")


def check_names(columns: tuple[str, ...]) -> None:
    known = [name for name in columns if name and name in _SHARED_TASK]
    if columns and ("word" not in known or len(set(known)) < len(known)):
        raise CorefZooError(
            f"The columns are {','.join(columns)}. Name `word` once, and any of chains, index, "
            "tag, lemma and speaker. Other names, such as _, stand for columns that are not read."
        )


def in_shared_task_layout(line: str, source: Source) -> Row:
    """A row whose columns the user named. Unless they are named too, the chains come last."""
    names = source.choices.columns
    cells = [cell.strip(" ") for cell in line.split("\t")]
    if len(cells) < len(names) or not cells[names.index("word")]:
        cells = split_row(line.strip(" \t"))
    if len(cells) < len(names) - (names[-1] == "chains"):
        raise source.error(
            f"the row {quoted(line)} has {len(cells)} column(s), and {len(names)} are named."
        )
    named = dict(zip(names, cells, strict=False))
    if "chains" not in names:
        named["chains"] = next((cell for cell in reversed(cells[len(names) :]) if cell), "-")
    return [(named.get(name) or "-") if name else "-" for name in _SHARED_TASK]
