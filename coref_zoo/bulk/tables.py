"""Reads CSV and TSV as spreadsheets and pandas save them: a header, then a document in each row.

Commas, semicolons, tabs or bars part the cells, and a quoted cell may span lines. Title rows above
the header, empty rows and repeats of the header are passed over. A bad row costs only itself.
"""

import csv
import logging
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO, NamedTuple

from coref_zoo.bulk.columns import TEXT_NAMES, Columns, named
from coref_zoo.bulk.items import Item
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import limits
from coref_zoo.formats.decoding import NOT_UNICODE, has_surrogate, open_text
from coref_zoo.formats.source import quoted

logger = logging.getLogger(__name__)

_SEPARATORS = ",\t;|"
_NO_SEPARATOR = "\x1f"  # for a table of one column, whose commas are its text's own
_FIRST_ROWS = 50  # which tell the separator, the header and the text column
_COLUMN_NAME = re.compile(r"[^\W\d]\w*([ .-]\w+){0,2}")
_QUOTING = 'Put a cell in "quotation marks" if it has a separator, and double those inside it.'


class _Row(NamedTuple):
    line: int
    cells: list[str]
    fault: str | None = None

    @property
    def reach(self) -> int:
        """How many cells there are up to the last one that is filled."""
        return max((i for i, cell in enumerate(self.cells, 1) if cell.strip()), default=0)


class _Layout(NamedTuple):
    """What the first rows look like under one separator. The best layout sorts last."""

    names_text: bool  # the header has the text column's name
    has_columns: bool  # and more than one cell
    regularity: float  # the share of rows that are as wide as the header
    width: int
    separator: str
    header: _Row
    passed_over: int  # rows above the header


def read_table(stream: BinaryIO, place: str, wanted: Columns) -> Iterator[Item]:
    csv.field_size_limit(limits.JSON_LINE)
    with open_text(stream, newline="") as text:
        lines = (line.lstrip("\ufeff") for line in text)
        first = list(islice(lines, 20 * _FIRST_ROWS))
        layout = _layout(first, wanted.text)
        header, names = layout.header, _names(layout.header)
        is_spaced = len(names) > 1 and all(cell.startswith(" ") for cell in header.cells[1:])
        rows = (
            row
            for row in _rows(chain(first, lines), layout.separator, is_spaced)
            if row.line > header.line and row.cells != header.cells
        )
        sample = list(islice(rows, _FIRST_ROWS))
        columns = wanted.found_in(names, [_record(row, names, header) for row in sample])
        if not layout.names_text and not _COLUMN_NAME.fullmatch(columns.text or ""):
            raise CorefZooError(
                f"The first row has {quoted(columns.text)} where a column's name should be. "
                "Add a header row, or give that name with --text-column."
            )
        columns.report_guess(wanted, place)
        if layout.passed_over:
            logger.info(f"{place}: the header is on line {header.line}. What is above is not read.")
        for number, row in enumerate(chain(sample, rows), 1):
            record, where = _record(row, names, header), f"{place}, line {row.line}"
            if fault := _fault(row, len(names)):
                id = columns.id_of({} if row.fault else record, f"{place}:{number}")
                yield Item(where, CorefZooError(fault), {"id": id})
            else:
                yield columns.item(record, where, f"{place}:{number}")


def looks_like_table(head: str, text_column: str | None) -> bool:
    """Whether a file that is not named as a table opens with a header and rows as wide as it."""
    try:
        layout = _layout(head.splitlines(keepends=True), text_column)
    except CorefZooError:
        return False
    if text_column is not None and layout.names_text:
        return True
    names = [cell for cell in layout.header.cells if cell]
    if len(names) < 2 or any(name.startswith(" ") for name in names):  # as after a comma in prose
        return False
    if layout.names_text:
        return layout.regularity >= 0.5
    is_header = not layout.passed_over and all(map(_COLUMN_NAME.fullmatch, names))
    return is_header and layout.regularity >= 0.9


def _layout(lines: list[str], text_column: str | None) -> _Layout:
    wanted = TEXT_NAMES if text_column is None else [text_column]
    layouts = []
    for separator in _SEPARATORS:
        rows = [row for row in islice(_rows(lines, separator), _FIRST_ROWS) if not row.fault]
        if not rows:
            continue
        reaches = Counter(row.reach for row in rows)
        usual = max(reaches, key=lambda reach: (reaches[reach], reach))
        # A title fills fewer cells than the rows below it do.
        at = next(i for i, row in enumerate(rows) if row.reach >= usual or named(wanted, row.cells))
        header, body = rows[at], rows[at + 1 :]
        width = len(header.cells)
        regularity = sum(len(row.cells) == width for row in body) / max(len(body), 1)
        names_text = bool(named(wanted, header.cells))
        used = separator if width > 1 else _NO_SEPARATOR
        layouts.append(_Layout(names_text, width > 1, regularity, width, used, header, at))
    if not layouts:
        raise CorefZooError("The table has no header row that can be read.")
    best = max(layouts)
    if any(map(has_surrogate, best.header.cells)) or "\0" in "".join(best.header.cells):
        raise CorefZooError(f"The table {NOT_UNICODE}")
    return best


def _rows(lines: Iterable[str], separator: str, is_spaced: bool = False) -> Iterator[_Row]:
    """The rows that are not empty. After a stray quotation mark, the next line starts a row."""
    unread = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(unread, "")):
            taken.append(line)
            yield line

    number = 1
    while True:
        reader = csv.reader(feed(), delimiter=separator, skipinitialspace=is_spaced, strict=True)
        try:
            row = _Row(number, next(reader))
        except StopIteration:
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # TSV is often written with no quoting at all, and then the mark is part of the text.
            is_plain = separator in ("\t", _NO_SEPARATOR)
            fault = None if is_plain else f"A quotation mark is out of place. {_QUOTING}"
            row = _Row(number, taken[0].rstrip("\r\n").split(separator), fault)
        if row.reach:
            yield row
        number += len(taken)
        taken.clear()


def _names(header: _Row) -> list[str]:
    """A name of its own for each column."""
    names: list[str] = []
    for number, cell in enumerate(header.cells, 1):
        name = cell.strip() or f"column {number}"
        names.append(f"{name} (column {number})" if name in names else name)
    return names


def _record(row: _Row, names: list[str], header: _Row) -> dict[str, str]:
    """A column that has no name counts only where it is filled."""
    cells = zip(names, header.cells, row.cells, strict=False)
    return {name: cell for name, heading, cell in cells if heading.strip() or cell.strip()}


def _fault(row: _Row, width: int) -> str | None:
    if any(map(has_surrogate, row.cells)):
        return f"The row {NOT_UNICODE}"
    if row.reach > width and not row.fault:
        return f"The row has {row.reach} cells, and the header {width}. {_QUOTING}"
    return row.fault
