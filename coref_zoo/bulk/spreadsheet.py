"""Writes one row for each mention or quotation, as CSV that a spreadsheet opens right.

The file has a byte order mark and CRLF. A cell that a spreadsheet would run as a formula gets an
apostrophe in front. Positions have columns of their own, since `3-4` would turn into a date.
"""

import csv
import json
import re
import tempfile
from collections.abc import Iterable
from itertools import chain
from typing import Any, TextIO

from coref_zoo.console import visible

Row = dict[str, Any]

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)?")


def write_rows(documents: Iterable[list[Row]], columns: Iterable[str], stream: TextIO) -> None:
    """Rows wait on disk, since the last document may bring another column for the header."""
    names = dict.fromkeys(columns)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as waiting:
        for rows in documents:
            for row in rows:
                names.update(dict.fromkeys(row))
                waiting.write(json.dumps(row) + "\n")
        waiting.seek(0)
        is_terminal = stream.isatty()
        if not is_terminal:
            stream.write("\ufeff")
        writer = csv.writer(stream)
        for row in chain([{name: name for name in names}], map(json.loads, waiting)):
            cells = [_cell(row.get(name)) for name in names]
            writer.writerow(map(visible, cells) if is_terminal else cells)


def _cell(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return f"'{value}"
    return "" if value is None else str(value)
