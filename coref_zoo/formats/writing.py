"""Writes documents in any format that can be written."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text
from coref_zoo.formats import document_files
from coref_zoo.formats.detection import format_by_name
from coref_zoo.formats.omissions import FALSE_PAIRS
from coref_zoo.formats.table import TABLE, WRITABLE

logger = logging.getLogger(__name__)

_ALSO_CALLED = {
    "conll": "conll2012",
    "conllu": "corefud",
    "jsonl": "jsonlines",
    "labelstudio": "label-studio",
    "label_studio": "label-studio",
}


class Writer:
    """Turns documents, one at a time, into the text of one file. Use a new one for each file."""

    def __init__(self, format: str) -> None:
        self.format = writable_format(format)
        self._row = TABLE[self.format]
        assert self._row.new_dump
        self._dump = self._row.new_dump()
        self._lost: Counter[str] = Counter()
        self._has_begun = False

    def dump(self, document: Document) -> str:
        self._lost[FALSE_PAIRS] += sum(not pair.corefer for pair in document.pairs)
        text = self._dump(document, self._lost)
        if self._row.is_array:
            text = (",\n" if self._has_begun else "[\n") + text
        self._has_begun = True
        return text

    def end(self) -> str:
        """What follows the last document."""
        if not self._row.is_array:
            return ""
        return "\n]\n" if self._has_begun else "[]\n"

    @property
    def losses(self) -> dict[str, int]:
        """How much of each kind the format could not hold, so far."""
        return dict(+self._lost)

    def log_losses(self) -> None:
        if losses := self.losses:
            lines = "".join(f"\n  {count:>9,} {kind}" for kind, count in losses.items())
            logger.warning(f"{self._row.title} cannot hold these, so they are lost:{lines}")


def writable_format(name: str) -> str:
    """The format with this name or extension."""
    format = _ALSO_CALLED.get(name.lower(), name.lower())
    if format not in WRITABLE:
        raise CorefZooError(f"Cannot write {name!r}. Use one of: {', '.join(WRITABLE)}.")
    return format


def output_format(path: str | os.PathLike[str]) -> str:
    """The format that an output file's extension asks for."""
    if format := format_by_name(Path(path)):
        return format
    raise CorefZooError(
        f"{path}: the name does not tell the output format. End it with .conll (CoNLL-2012), "
        f".conllu (CorefUD) or .jsonl (JSON Lines), or give --format: {', '.join(WRITABLE)}."
    )


@contextmanager
def open_output(
    path: str | os.PathLike[str], format: str | None = None
) -> Iterator[Callable[[Document], object]]:
    """A function that adds a document. The file or folder appears if the block succeeds."""
    writer = Writer(format or output_format(path))
    row = TABLE[writer.format]
    if row.has_file_each:
        with document_files.open_files(Path(path), row, writer.dump) as add:
            yield add
    else:
        with atomic_text(path) as stream:
            yield lambda document: stream.write(writer.dump(document))
            stream.write(writer.end())
    writer.log_losses()


def write(
    documents: Iterable[Document], path: str | os.PathLike[str], *, format: str | None = None
) -> int:
    """Writes a file or folder, whole or not at all, and logs what is lost. Counts the documents."""
    count = 0
    with open_output(path, format) as add:
        for document in documents:
            add(document)
            count += 1
    return count
