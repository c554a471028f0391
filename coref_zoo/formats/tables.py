"""Reads a table of RuCor or GAP: as released (tabs, no quoting), or saved by a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from coref_zoo.formats.source import Source, is_number, quoted

_HEADER_WITHIN = 20  # lines
_QUOTED = re.compile(r'"(?:[^"]|"")*"')
SPREADSHEET_CURE = (
    "If a spreadsheet changed it, use the original tables, or import every column as text."
)


def parse_header(line: str, key: str = "doc_id") -> tuple[str, list[str]] | None:
    """The separator and the column names, if this is a header row with the column `key`."""
    for separator in "\t;,|":
        names = [name.strip().strip('"').lower() for name in line.split(separator)]
        if len(names) > 1 and key in names:
            return separator, names
    return None


def raw_rows(source: Source, columns: tuple[str, ...], key: str) -> Iterator[list[str]]:
    """These columns of each row that is not empty, below the header that has the column `key`."""
    lines = source.lines()
    headers = (parse_header(line, key) for line in islice(lines, _HEADER_WITHIN))
    header = next(filter(None, headers), None)
    separator, names = header or ("", [])
    if missing := [column for column in columns if column not in names]:
        problem = f"the header row lacks the column(s) {', '.join(missing)}."
        raise source.error(f"{problem} Restore the first row.", source.line if header else 1)
    places = [names.index(column) for column in columns]
    for line in lines:
        cells = line.split("\t") if separator == "\t" else _split_csv(line, separator, source)
        if any(cell.strip() for cell in cells[len(names) :]):
            raise source.error(
                f"the row has {len(cells)} columns, and the header {len(names)}. {SPREADSHEET_CURE}"
            )
        cells += [""] * (len(names) - len(cells))
        values = [cells[place] for place in places]
        bare = tuple(value.strip().strip('"').lower() for value in values)
        if any(bare) and bare != columns:  # joined files repeat their header
            yield values


def _split_csv(line: str, separator: str, source: Source) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error as error:
        raise source.error(f"the row cannot be split ({error}). {SPREADSHEET_CURE}") from None


def unquote(cell: str) -> str:
    """Undoes the quoting that a spreadsheet may add to a tab-separated cell."""
    return cell[1:-1].replace('""', '"') if cell[:1] == '"' and _QUOTED.fullmatch(cell) else cell


def number(cell: str, column: str, source: Source) -> int:
    text = cell if is_number(cell) else unquote(cell).strip().removesuffix(".0")
    if not is_number(text):
        raise source.error(f"{column} is {quoted(cell)}, not a whole number. {SPREADSHEET_CURE}")
    return int(text)
