"""Reads a file or a folder in any format."""

import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError, FormatError
from coref_zoo.formats import brat, conll_columns, rucor
from coref_zoo.formats.choices import Choices, Names, names_in
from coref_zoo.formats.detection import detect, first_line, format_by_name, sniff
from coref_zoo.formats.findings import Findings
from coref_zoo.formats.folders import SHARED_TASK_NAME, corpus_files
from coref_zoo.formats.source import Source, Unreadable, open_source, quoted, strictly
from coref_zoo.formats.table import FORMATS, TABLE, TOOL_FORMATS

logger = logging.getLogger(__name__)

_NOTES = re.compile(r"readme|licen[cs]e|copying|.*\.(md|ids)$", re.IGNORECASE)
_CURE = f"The formats are {', '.join(format.title for format in TABLE.values())}."


def read(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    skip_bad_mentions: bool = False,
    relations: Names | None = None,
    columns: Names | None = None,
    language: str | None = None,
    predictions: bool = False,
) -> Iterator[Document]:
    """The documents of a file or a folder, one at a time.

    `format` is one of `FORMATS`, and by default is told by content. With `skip_bad_mentions`,
    a malformed mention is left out and counted in the log, where otherwise it is an error.
    `Choices` explains the other options.
    """
    if format is not None and format not in FORMATS:
        raise CorefZooError(f"Unknown format {format!r}. Use one of: {', '.join(FORMATS)}.")
    if not os.path.exists(path):
        raise FormatError(path, None, "there is no such file or folder. Check the path.")
    choices = Choices(names_in(relations), names_in(columns), language, predictions)
    conll_columns.check_names(choices.columns)
    return _read(Path(path), format, skip_bad_mentions, choices)


def _read(
    path: Path, format: str | None, skip_bad_mentions: bool, choices: Choices
) -> Iterator[Document]:
    findings = Findings()
    documents = mentions = 0
    is_from_tools = True
    annotation = brat.partner(path) if path.suffix.lower() == ".txt" else None
    files = _files(path, format, choices) if path.is_dir() else [annotation or path]
    found = ((f, read_file(f, format, skip_bad_mentions, choices, findings)) for f in files)
    for document in _with_ids_checked(found):
        documents += 1
        mentions += sum(map(len, document.chains))
        is_from_tools &= document.format in TOOL_FORMATS
        yield document
    if not documents:
        raise FormatError(path, None, f"there are no documents here. {_CURE}")
    if is_from_tools and not choices.predictions:  # a system may well find no chains
        findings.check_chains(path, documents, mentions)
    findings.report(path)


def _with_ids_checked(
    files: Iterator[tuple[Path, Iterator[Document | Unreadable]]],
) -> Iterator[Document]:
    seen: dict[str, Path] = {}
    warned = False
    for file, documents in files:
        for document in strictly(documents):
            if document.named and document.id in seen:
                problem = f"the document id {document.id!r} was already read in {seen[document.id]}"
                if SHARED_TASK_NAME.fullmatch(file.name):
                    raise FormatError(file, None, f"{problem}. Remove one of the copies.")
                if not warned:
                    logger.warning(f"{file}: {problem}. Both documents are kept.")
                warned = True
            seen[document.id] = file
            yield document


def _files(folder: Path, format: str | None, choices: Choices) -> Iterator[Path]:
    """A file that is named as a corpus file is read even if it does not look like one."""
    passed = []
    for file in corpus_files(folder):
        found = detect(file) or format_by_name(file)
        if choices.columns and not _NOTES.match(file.name) or found and format in (None, found):
            yield file
        elif not _NOTES.match(file.name):
            passed.append(file)
    if passed:
        logger.warning(
            f"{folder}: passed over {len(passed):,} file(s) that are not in "
            f"{f'the {format}' if format else 'a corpus'} format, such as {passed[0].name}."
        )


def read_file(
    path: Path,
    format: str | None,
    skip_bad_mentions: bool,
    choices: Choices | None = None,
    findings: Findings | None = None,
) -> Iterator[Document | Unreadable]:
    """One file, or RuCor's folder. Column formats go on after a faulty document."""
    if path.is_dir():
        yield from rucor.read(path, skip_bad_mentions)
        return
    with open_source(path, skip_bad_mentions) as source:
        source.choices, source.findings = choices or Choices(), findings or Findings()
        found = sniff(source)
        if source.choices.columns and found in (None, "corefud"):
            found = "conll2012"
        if format and found and found != format:
            raise FormatError(
                path, None, f"this is {found}, not {format}. Let the content tell the format."
            )
        format = format or found or _last_guess(source)
        if format:
            yield from TABLE[format].read(source)


def _last_guess(source: Source) -> str | None:
    """The reader that can best say what is wrong with the file. None if the file is empty."""
    first = first_line(source)
    if format := "jsonlines" if first.startswith(("{", "[")) else format_by_name(source.path):
        return format
    if any(line.strip() for line in source.lines()):
        raise source.error(f"{quoted(first)} starts no known corpus format. {_CURE}")
    return None
