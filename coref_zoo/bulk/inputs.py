"""Streams the documents of text files, folders, standard input, JSON Lines and corpora."""

import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO, cast

from coref_zoo import corpora, formats
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import limits
from coref_zoo.formats.folders import corpus_files
from coref_zoo.formats.source import encoding_of
from coref_zoo.inference.lines import parse_line, read_lines


@dataclass(frozen=True)
class Item:
    """One input document, or why there is none. `place` names it in messages."""

    place: str
    content: dict[str, Any] | Document | CorefZooError


def check_inputs(inputs: list[str]) -> None:
    """A mistyped name should stop the job before it starts, not hours into it."""
    for name in inputs:
        if name != "-" and not os.path.exists(name) and not corpora.language_of(name):
            raise CorefZooError(f"{name} does not exist. Name files, folders, CORPUS:SPLIT or -.")


def read_items(inputs: list[str], output: Path | None) -> Iterator[Item]:
    for name in inputs:
        if name == "-":
            yield from _stream(cast(io.BufferedReader, sys.stdin.buffer), "stdin")
        elif not os.path.exists(name):
            yield from _corpus(name, name)
        else:
            for path in corpus_files(Path(name)) if os.path.isdir(name) else [Path(name)]:
                if output is None or path.resolve() != output.resolve():
                    yield from _file(path, str(path))


def _stream(stream: io.BufferedReader, place: str) -> Iterator[Item]:
    """A pipe can be read only once. JSON Lines are streamed; all else is one file's worth."""
    if _starts_as_json(stream):
        yield from _json_lines(stream, place)
        return
    with tempfile.TemporaryDirectory() as folder:
        with open(copy := Path(folder, "stdin"), "wb") as target:
            shutil.copyfileobj(stream, target)
        yield from _file(copy, place)


def _file(path: Path, place: str) -> Iterator[Item]:
    try:
        if path.is_dir():
            yield from _corpus(str(path), place)
            return
        with path.open("rb") as stream:
            if not path.is_file():
                yield from _stream(stream, place)
            elif _is_json_lines(path, stream):
                yield from _json_lines(stream, place)
            elif formats.detect(path):
                yield from _corpus(str(path), place)
            else:
                yield Item(place, {"id": place, "document": _text(stream)})
    except (CorefZooError, OSError) as error:
        yield Item(place, CorefZooError(getattr(error, "strerror", None) or str(error)))


def _is_json_lines(path: Path, stream: io.BufferedReader) -> bool:
    if path.suffix.lower() in (".jsonl", ".jsonlines"):
        return True
    return _starts_as_json(stream) and formats.detect(path) != "rucoco"


def _starts_as_json(stream: io.BufferedReader) -> bool:
    head = stream.peek(256)[:256]
    return "".join(head.decode(encoding_of(head), "ignore").lstrip("\ufeff").split())[:2] == '{"'


def _text(stream: BinaryIO) -> str:
    data = stream.read(limits.JSON_LINE + 1)
    if len(data) > limits.JSON_LINE:
        raise CorefZooError(f"The file is past the limit of {limits.JSON_LINE:,} bytes. Split it.")
    try:
        text = data.decode(encoding_of(data[:64])).removeprefix("\ufeff")
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise CorefZooError("The file is not UTF-8 text. Save it as plain text in UTF-8.")
    return text


def _json_lines(stream: BinaryIO, place: str) -> Iterator[Item]:
    for number, line in read_lines(stream):
        try:
            content = parse_line(line)
            if not isinstance(content, dict):
                raise CorefZooError('The line is not a JSON object, as {"document": "Text."} is.')
        except CorefZooError as error:
            content = error
        yield Item(f"{place}, line {number}", content)


def _corpus(data: str, place: str) -> Iterator[Item]:
    return (Item(f"{place}, document {document.id}", document) for document in corpora.read(data))
