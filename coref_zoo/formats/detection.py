"""Tells a file's format by its first lines."""

import os
import re
from pathlib import Path

from coref_zoo.errors import FormatError
from coref_zoo.formats import (
    brat,
    conll2012,
    corefud,
    gap,
    label_studio,
    limits,
    rucoco,
    rucor,
    tables,
    webanno,
)
from coref_zoo.formats.brackets import split_brackets
from coref_zoo.formats.conll_columns import (
    NO_CHAINS,
    is_chains_cell,
    is_row,
    split_row,
    word_column,
)
from coref_zoo.formats.folders import corpus_files
from coref_zoo.formats.source import Source, is_number, open_source

_LINES = 1_000  # to look through, comments included
_ROWS = 5
_COREFUD_COMMENT = re.compile(r"#\s*(newdoc\b|sent_id\s*=|global\.(Entity|columns)\s*=)")
_CORPUS_KEY = re.compile(r'"(sentences|\w*clusters|document|cased_words)"\s*:\s*\[')
_FAILED = re.compile(r'\{.*"error"\s*:')
_JSON = re.compile(r"\s*(\[\s*)?\{")
_HTML = re.compile(
    r"(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?"
    r"<(!doctype\s+html|html|head|body|meta|title|div|p|h[1-6]|table|article|section|ul)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_BY_EXTENSION = {"conll": "conll2012", "conllu": "corefud", "ann": "brat"}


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
    match = re.search(r"[._](conll|conllu|jsonl|jsonlines)$|\.(ann)$", path.name.lower())
    return _BY_EXTENSION.get(match[1] or match[2], "jsonlines") if match else None


def markup_of(text: str) -> str | None:
    """Whether a text opens as HTML or XML does."""
    head = text.lstrip()
    return "HTML" if _HTML.match(head) else "XML" if head.startswith("<?xml") else None


def sniff(source: Source) -> str | None:
    first = first_line(source)
    if brat.is_annotation(source.path, first):
        return "brat"
    if first.startswith(("{", "[")) and (format := _json_format(_start(source))):
        return format
    rows: list[str] = []
    for row in source.ahead(_LINES):
        if webanno.is_start(row):
            return "webanno"
        if conll2012.BEGIN.match(row):
            return "conll2012"
        if _COREFUD_COMMENT.match(row):
            return "corefud"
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
    return "conll2012" if rows and _is_unmarked_conll(source) else None


def first_line(source: Source) -> str:
    """The first that is not blank."""
    return next(filter(None, source.ahead(_LINES)), "")


def _json_format(start: str) -> str | None:
    if not _JSON.match(start):
        return None
    has_corpus_key = _CORPUS_KEY.search(start)
    # A task's data may have any keys, and so may the `meta` of an answer.
    if label_studio.is_start(start) and not (has_corpus_key and '"resolved"' in start):
        return "label-studio"
    if has_corpus_key or _FAILED.match(start.lstrip()):
        return "jsonlines"
    return "rucoco" if rucoco.is_start(start) else None


def _is_unmarked_conll(source: Source) -> bool:
    """Tells CoNLL that has no `#begin document` from a list such as `Emma (1815)`, `Notes -`.

    Some words must be outside all mentions. And something must show that is rare in prose: tabs,
    the wider layouts' counters, or a chain's number in two brackets. Only the last will do for
    rows that start with their words, which must be of one width.
    """
    lines = [line for line in source.ahead(_LINES) if line and not line.startswith("#")]
    every = list(map(split_row, lines))
    is_plain = all(map(is_row, every[:_ROWS]))
    if is_plain and format_by_name(source.path) == "conll2012":
        return True
    if is_plain:
        rows = list(filter(is_row, every))
    else:
        rows = [r for r in every if len(r) == len(every[0]) > 2 and is_chains_cell(r[-1])]
    least = len(lines) * (0.9 if is_plain else 1)
    if len(rows) < least or not any(row[-1] in NO_CHAINS for row in rows):
        return False
    if is_plain and (all("\t" in x for x in lines) or all(word_column(r) > 1 for r in rows)):
        return True
    numbers = [n for row in rows for opens, n, closes in split_brackets(row[-1]) if opens or closes]
    return len(set(numbers)) < len(numbers)


def _start(source: Source) -> str:
    """The first JSON object, or the first of its text if it is long or is in an array."""
    lines, size = [], 0
    for line in source.peek():
        lines.append(line.lstrip("\ufeff"))
        size += len(line)
        is_last = lines[-1].startswith(("{", "}")) and line.rstrip().endswith("}")
        if is_last or size > limits.LINE:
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
