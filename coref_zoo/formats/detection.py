"""Tells a file's format by its first lines."""

import os
import re
from collections import Counter
from itertools import islice
from pathlib import Path

from coref_zoo.errors import FormatError
from coref_zoo.formats import conll2012, corefud, gap, rucoco, rucor, tables
from coref_zoo.formats.brackets import split_brackets
from coref_zoo.formats.folders import corpus_files
from coref_zoo.formats.source import Source, is_number, open_source

_LINES = 1_000  # to look through, comments included
_ROWS = 5
_COREFUD_COMMENT = re.compile(r"#\s*(newdoc\b|sent_id\s*=|global\.(Entity|columns)\s*=)")
_CORPUS_KEY = re.compile(r'"(sentences|clusters|document)"\s*:\s*\[|"error"\s*:')


def detect(path: str | os.PathLike[str]) -> str | None:
    """The format of a file, or of a folder's first corpus file. None if it is not a corpus."""
    path = Path(path)
    if path.is_dir():
        if rucor.find_table(path, "Tokens"):
            return "rucor"
        return next(filter(None, map(detect, corpus_files(path))), None)
    try:
        with open_source(path) as source:
            return sniff(source)
    except FormatError:
        return None


def format_by_name(path: Path) -> str | None:
    """The format that a name such as `a.conllu` or `a.v4_gold_conll` stands for."""
    match = re.search(r"[._](conll|conllu|jsonl|jsonlines)$", path.name.lower())
    return {"conll": "conll2012", "conllu": "corefud"}.get(match[1], "jsonlines") if match else None


def sniff(source: Source) -> str | None:
    rows: list[str] = []
    for line in islice(source.peek(), _LINES):
        row = line.lstrip("\ufeff").strip()
        if conll2012.BEGIN.match(row):
            return "conll2012"
        if _COREFUD_COMMENT.match(row):
            return "corefud"
        if row.startswith("{") and not rows and _CORPUS_KEY.search(row):
            return "jsonlines"
        if row.startswith("{") and not rows and rucoco.is_start(_start(source)):
            return "rucoco"
        if tables.parse_header(row, gap.KEY_COLUMN):
            return "gap"
        if (header := tables.parse_header(row)) and {"shift", "path"} & set(header[1]):
            return "rucor"
        if row and not row.startswith("#"):
            rows.append(row)
        if len(rows) == _ROWS:
            break
    if rows and _is_conllu_row(rows[0]):
        return "corefud"
    if rows and all(map(_is_conll_row, rows)) and _is_unmarked_conll(source):
        return "conll2012"
    return None


def _is_unmarked_conll(source: Source) -> bool:
    """Tells CoNLL that has no `#begin document` from a list such as `Emma (1815)`, `Notes -`.

    Some words must be outside all mentions. And something must show that is rare in prose: tabs,
    the wider layouts' counters, or a chain's number in two brackets.
    """
    if format_by_name(source.path) == "conll2012":
        return True
    stripped = (line.lstrip("\ufeff").strip() for line in islice(source.peek(), _LINES))
    lines = [line for line in stripped if line and not line.startswith("#")]
    rows = [conll2012.split_row(line) for line in lines if _is_conll_row(line)]
    if len(rows) < 0.9 * len(lines) or not any(row[-1] in conll2012.NO_CHAINS for row in rows):
        return False
    numbers = Counter(
        number
        for row in rows
        for opens, number, closes in split_brackets(row[-1])
        if opens or closes
    )
    return (
        all("\t" in line for line in lines)
        or all(conll2012.word_column(row) > 1 for row in rows)
        or any(count > 1 for count in numbers.values())
    )


def _start(source: Source) -> str:
    """The first JSON object, or its first lines if it is spread over many."""
    lines = []
    for line in islice(source.peek(), _LINES):
        lines.append(line)
        if line.lstrip("\ufeff").startswith(("{", "}")) and line.rstrip().endswith("}"):
            break
    return "".join(lines)


def _is_conllu_row(row: str) -> bool:
    cells = corefud.split_row(row)
    return (
        len(cells) == 10
        and bool(corefud.ROW_ID.fullmatch(cells[0]))
        and (cells[6] == "_" or is_number(cells[6]))
        and (cells[9] == "_" or "=" in cells[9])
    )


def _is_conll_row(row: str) -> bool:
    cells = conll2012.split_row(row)
    column = conll2012.word_column(cells)
    return (
        len(cells) > column + 1
        and (column == 0 or is_number(cells[column - 1]))
        and conll2012.is_chains_cell(cells[-1])
    )
