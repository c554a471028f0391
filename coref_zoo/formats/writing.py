"""Writes documents in any format that can be written."""

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text
from coref_zoo.formats import conll2012_writer, corefud_writer, jsonlines_writer
from coref_zoo.formats.detection import format_by_name
from coref_zoo.formats.entities_writer import EntityWriter
from coref_zoo.formats.omissions import FALSE_PAIRS

logger = logging.getLogger(__name__)

_TITLES = {"conll2012": "CoNLL-2012", "corefud": "CorefUD", "jsonlines": "JSON Lines"}


class Writer:
    """Turns documents, one at a time, into the text of one file. Use a new one for each file."""

    def __init__(self, format: str) -> None:
        dumps: dict[str, Callable[[Document, Counter[str]], str]] = {
            "conll2012": conll2012_writer.dump,
            "corefud": partial(corefud_writer.dump, entities=EntityWriter()),
            "jsonlines": jsonlines_writer.dump,
        }
        if format not in dumps:
            raise CorefZooError(f"Cannot write {format!r}. Use one of: {', '.join(dumps)}.")
        self.format = format
        self._dump = dumps[format]
        self._lost: Counter[str] = Counter()

    def dump(self, document: Document) -> str:
        self._lost[FALSE_PAIRS] += sum(not pair.corefer for pair in document.pairs)
        return self._dump(document, self._lost)

    @property
    def losses(self) -> dict[str, int]:
        """How much of each kind the format could not hold, so far."""
        return dict(+self._lost)

    def log_losses(self) -> None:
        if losses := self.losses:
            lines = "".join(f"\n  {count:>9,} {kind}" for kind, count in losses.items())
            logger.warning(f"{_TITLES[self.format]} cannot hold these, so they are lost:{lines}")


def output_format(path: str | os.PathLike[str]) -> str:
    """The format that an output file's extension asks for."""
    if format := format_by_name(Path(path)):
        return format
    raise CorefZooError(
        f"{path}: the name does not tell the output format. "
        "End it with .conll (CoNLL-2012), .conllu (CorefUD) or .jsonl (JSON Lines)."
    )


def write(
    documents: Iterable[Document], path: str | os.PathLike[str], *, format: str | None = None
) -> int:
    """Writes one file, whole or not at all, and logs what it cannot hold. Counts the documents."""
    writer = Writer(format or output_format(path))
    count = 0
    with atomic_text(path) as stream:
        for document in documents:
            stream.write(writer.dump(document))
            count += 1
    writer.log_losses()
    return count
