"""Streams the documents of text files, tables, JSON, corpora, folders and standard input."""

import io
import logging
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import cast

from coref_zoo import corpora
from coref_zoo.bulk.columns import Columns
from coref_zoo.bulk.items import Item
from coref_zoo.bulk.kinds import Kind, kind_of, start_of
from coref_zoo.bulk.mail import mail_text, messages_in
from coref_zoo.bulk.objects import read_json, read_json_lines
from coref_zoo.bulk.tables import read_table
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import limits
from coref_zoo.formats.decoding import NOT_UNICODE, decode
from coref_zoo.formats.folders import corpus_files
from coref_zoo.formats.reading import read_file
from coref_zoo.formats.source import Unreadable
from coref_zoo.inference.answers import failure

logger = logging.getLogger(__name__)

_JSON_LINE = re.compile(r'\{[ \t]*"')


def check_inputs(inputs: list[str]) -> None:
    """A mistyped name should stop the job before it starts, not hours into it."""
    for name in inputs:
        if name != "-" and not os.path.exists(name) and not corpora.language_of(name):
            raise CorefZooError(f"{name} does not exist. Name files, folders, CORPUS:SPLIT or -.")


@dataclass(frozen=True)
class Reader:
    """A file that cannot be read gives one failed item, whose id is its path."""

    columns: Columns = Columns()
    skip_bad_mentions: bool = False

    def items(self, inputs: list[str]) -> Iterator[Item]:
        for name in inputs:
            if name == "-":
                yield from self._pipe(cast(io.BufferedReader, sys.stdin.buffer), "stdin")
            elif not os.path.exists(name):
                documents = corpora.read(name, skip_bad_mentions=self.skip_bad_mentions)
                yield from (_item(document, name) for document in documents)
            else:
                for path in corpus_files(Path(name)) if os.path.isdir(name) else [Path(name)]:
                    yield from self._file(path, str(path))

    def _pipe(self, stream: io.BufferedReader, place: str) -> Iterator[Item]:
        """A pipe can be read only once. JSON Lines are streamed; all else is one file's worth."""
        if _JSON_LINE.match(start_of(stream.peek(256)[:256])):
            yield from read_json_lines(stream, place, self.columns)
            return
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "stdin" if self.columns == Columns() else "stdin.csv")
            with open(copy, "wb") as target:
                shutil.copyfileobj(stream, target)
            yield from self._file(copy, place)

    def _file(self, path: Path, place: str) -> Iterator[Item]:
        has_begun = False
        try:
            for item in self._read(path, place):
                has_begun = True
                yield item
            if not has_begun:
                logger.warning(f"{place} holds no documents.")
        except Exception as error:
            yield _failed(error, place, " The rest of the file was not read." if has_begun else "")

    def _read(self, path: Path, place: str) -> Iterator[Item]:
        if not path.is_dir() and not path.is_file():
            with path.open("rb") as stream:
                yield from self._pipe(stream, place)
            return
        kind = Kind.CORPUS if path.is_dir() else kind_of(path, self.columns.text)
        if kind is Kind.CORPUS:
            yield from (_item(one, place) for one in read_file(path, None, self.skip_bad_mentions))
        elif kind is Kind.JSON:
            yield from read_json(path, place, self.columns)
        elif kind is Kind.TABLE:
            with path.open("rb") as stream:
                yield from read_table(stream, place, self.columns)
        elif kind is Kind.MAIL:
            yield _mail(_bytes(path), place)
        elif kind is Kind.MAILBOX:
            with path.open("rb") as stream:
                for number, message in enumerate(messages_in(stream), 1):
                    yield _mail(message, f"{place}:{number}")
        else:
            markup = {"markup": "markdown"} if kind is Kind.MARKDOWN else {}
            yield Item(place, {"id": place, "document": _text(path)} | markup)


def _item(document: Document | Unreadable, place: str) -> Item:
    if isinstance(document, Unreadable):
        return Item(place, document.error, {"id": document.id or place})
    return Item(f"{place}, document {document.id}", document)


def _mail(data: bytes, place: str) -> Item:
    try:
        return Item(place, {"id": place, "document": mail_text(data, place)})
    except Exception as error:
        return _failed(error, place)


def _failed(error: Exception, place: str, rest: str = "") -> Item:
    """Whatever goes wrong with one file or message, the others are read."""
    problem = f"{error.strerror}." if isinstance(error, OSError) else failure(None, error)["error"]
    return Item(place, CorefZooError(problem + rest), {"id": place})


def _bytes(path: Path) -> bytes:
    if path.stat().st_size > limits.JSON_LINE:
        raise CorefZooError(f"The file is past the limit of {limits.JSON_LINE:,} bytes. Split it.")
    return path.read_bytes()


def _text(path: Path) -> str:
    text = decode(_bytes(path))
    if "\0" in text:  # no text has this, and most binary files do
        raise CorefZooError(f"The text {NOT_UNICODE}")
    return text
