"""Reads a file or a folder in any format."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError, FormatError
from coref_zoo.formats import conll2012, corefud, gap, jsonlines, rucoco, rucor
from coref_zoo.formats.detection import detect, format_by_name, sniff
from coref_zoo.formats.folders import SHARED_TASK_NAME, corpus_files
from coref_zoo.formats.source import Source, Unreadable, open_source, strictly

logger = logging.getLogger(__name__)

FORMATS = ("conll2012", "corefud", "rucor", "jsonlines", "rucoco", "gap")
_READERS: dict[str, Callable[[Source], Iterator[Document | Unreadable]]] = {
    "conll2012": conll2012.read,
    "corefud": corefud.read,
    "jsonlines": jsonlines.read,
    "rucoco": rucoco.read,
    "gap": gap.read,
}
_NOTES = re.compile(r"readme|licen[cs]e|copying|.*\.(md|ids)$", re.IGNORECASE)
_CURE = (
    "Give CoNLL-2012, CoNLL-U or JSON Lines files, RuCoCo's JSON, GAP's table, "
    "or the folder with RuCor's tables."
)


def read(
    path: str | os.PathLike[str], *, format: str | None = None, skip_bad_mentions: bool = False
) -> Iterator[Document]:
    """The documents of a file or a folder, one at a time.

    `format` is one of `FORMATS`, and by default is told by content. With `skip_bad_mentions`,
    a malformed mention is left out and counted in the log, where otherwise it is an error.
    """
    if format is not None and format not in FORMATS:
        raise CorefZooError(f"Unknown format {format!r}. Use one of: {', '.join(FORMATS)}.")
    if not os.path.exists(path):
        raise FormatError(path, None, "there is no such file or folder. Check the path.")
    return _read(Path(path), format, skip_bad_mentions)


def _read(path: Path, format: str | None, skip_bad_mentions: bool) -> Iterator[Document]:
    seen: dict[str, Path] = {}
    warned = False
    for file in _files(path, format) if path.is_dir() else [path]:
        for document in strictly(read_file(file, format, skip_bad_mentions)):
            if document.named and document.id in seen:
                problem = f"the document id {document.id!r} was already read in {seen[document.id]}"
                if SHARED_TASK_NAME.fullmatch(file.name):
                    raise FormatError(file, None, f"{problem}. Remove one of the copies.")
                if not warned:
                    logger.warning(f"{file}: {problem}. Both documents are kept.")
                warned = True
            seen[document.id] = file
            yield document
    if not seen:
        raise FormatError(path, None, f"there are no documents here. {_CURE}")


def _files(folder: Path, format: str | None) -> Iterator[Path]:
    """A file that is named as a corpus file is read even if it does not look like one."""
    passed = []
    for file in corpus_files(folder):
        found = detect(file) or format_by_name(file)
        if found and format in (None, found):
            yield file
        elif not _NOTES.match(file.name):
            passed.append(file)
    if passed:
        logger.warning(
            f"{folder}: passed over {len(passed):,} file(s) that are not in "
            f"{f'the {format}' if format else 'a corpus'} format, such as {passed[0].name}."
        )


def read_file(
    path: Path, format: str | None, skip_bad_mentions: bool
) -> Iterator[Document | Unreadable]:
    """One file, or RuCor's folder. Column formats go on after a faulty document."""
    if path.is_dir():
        yield from rucor.read(path, skip_bad_mentions)
        return
    with open_source(path, skip_bad_mentions) as source:
        found = sniff(source)
        if format and found and found != format:
            raise FormatError(
                path, None, f"this is {found}, not {format}. Let the content tell the format."
            )
        format = format or found or _last_guess(source)
        if format == "rucor":
            yield from rucor.read(path, skip_bad_mentions)
        elif format:
            yield from _READERS[format](source)


def _last_guess(source: Source) -> str | None:
    """The reader that can best say what is wrong with the file. None if the file is empty."""
    first = next(
        filter(None, (line.strip("\ufeff \t\n") for line in islice(source.peek(), 99))), ""
    )
    if first.startswith(("{", "[")):
        return "jsonlines"
    if format := format_by_name(source.path):
        return format
    if any(line.strip() for line in source.lines()):
        raise source.error(f"this is not in a known corpus format. {_CURE}")
    return None
