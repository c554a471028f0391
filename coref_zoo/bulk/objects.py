"""Reads JSON: an object on each line, an array, or a table in one of pandas' layouts."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from coref_zoo.bulk.columns import TEXT_NAMES, Columns, Row, named
from coref_zoo.bulk.items import Item
from coref_zoo.errors import CorefZooError, FormatError
from coref_zoo.formats import json_layouts, jsonlines, limits
from coref_zoo.formats.decoding import decode
from coref_zoo.formats.detection import format_by_name
from coref_zoo.formats.json_text import parse_json, parse_line, read_lines
from coref_zoo.formats.ontonotes import unescape
from coref_zoo.formats.source import Source
from coref_zoo.inference.inputs import (
    INPUT_KEYS,
    NOT_AN_OBJECT,
    SETTINGS,
    TEXT_KEYS,
    passed_keys,
    row_as_input,
)

_WRAPPERS = {"data", "records", "rows", "items", "results", "documents"}
_FIRST_ROWS = 50


def read_json(path: Path, place: str, wanted: Columns) -> Iterator[Item]:
    value = _only_value(path)
    if value is not None:
        records = value if isinstance(value, list) else _table_rows(value, wanted) or [value]
        yield from _items(records, place, wanted)
        return
    with path.open("rb") as stream:
        yield from read_json_lines(stream, place, wanted)


def read_json_lines(stream: BinaryIO, place: str, wanted: Columns) -> Iterator[Item]:
    for number, line in read_lines(stream):
        where = f"{place}, line {number}"
        try:
            record = parse_line(line)
            if not isinstance(record, dict):
                raise CorefZooError(NOT_AN_OBJECT)
            if rows := _table_rows(record, wanted):
                yield from _items(rows, place, wanted)
            elif wanted == Columns() or (wanted.text is None and _is_tokenized(record)):
                yield from _inputs(record, wanted, where)
            else:
                columns = wanted.found_in(list(record), [record])
                yield _row(record, wanted, columns, where, f"{place}:{number}")
        except CorefZooError as error:
            yield Item(where, error)


def _only_value(path: Path) -> list[Any] | Row | None:
    """The array, or the indented object, that is the whole file. None if it is JSON Lines."""
    with path.open("rb") as stream:
        start = [line for _, line in islice(read_lines(stream), 2)]
    if not start or not start[0].startswith(("[", "{")) or _is_object(start[0]):
        return None
    try:
        with path.open("rb") as stream:
            return _parse(stream.read(limits.JSON_LINE + 1))
    except CorefZooError:
        if format_by_name(path) == "jsonlines" or _is_object(start[-1]):
            return None  # only the first line is bad
        raise


def _is_object(line: str) -> bool:
    try:
        return isinstance(parse_line(line), dict)
    except CorefZooError:
        return False


def _parse(data: bytes) -> Any:
    if len(data) > limits.JSON_LINE:
        raise CorefZooError(
            f"The JSON is past the limit of {limits.JSON_LINE:,} bytes. Save it as JSON Lines."
        )
    return parse_json(decode(data), "file", "Mend it.", strict=False)


def _is_list_of(value: Any, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, kind) for v in value)


def _table_rows(value: Row, wanted: Columns) -> list[Row]:
    """The rows of a table in any `orient` of pandas that has names, or in `{"data": [...]}`.

    An object that is itself one record has none.
    """
    if _is_list_of(value.get("columns"), str) and _is_list_of(value.get("data"), list):
        return [dict(zip(value["columns"], row, strict=False)) for row in value["data"]]
    text_names = named(TEXT_NAMES if wanted.text is None else [wanted.text], value)
    if _is_list_of(list(value.values()), dict) and "meta" not in value:
        keys = list(next(iter(value.values())))
        if keys and all(key.isdigit() for key in keys):  # columns, under pandas' own index
            return [{name: cells.get(key) for name, cells in value.items()} for key in keys]
        if text_names:  # columns, under the user's index
            value = {key: {name: cells.get(key) for name, cells in value.items()} for key in keys}
        return [row if named(["id"], row) else {"id": key} | row for key, row in value.items()]
    if text_names or not INPUT_KEYS.keys().isdisjoint(value):
        return []
    wrapped = (key for key in value if key in _WRAPPERS or len(value) == 1)
    return next((value[key] for key in wrapped if _is_list_of(value[key], dict)), [])


def _items(records: list[Any], place: str, wanted: Columns) -> Iterator[Item]:
    def is_row(record: Any) -> bool:
        return isinstance(record, dict) and (wanted.text is not None or not _is_tokenized(record))

    rows = list(filter(is_row, records))
    names = list(dict.fromkeys(name for row in rows for name in row))
    columns = wanted.found_in(names, rows[:_FIRST_ROWS]) if rows else wanted
    columns.report_guess(wanted, place)
    for number, record in enumerate(records, 1):
        where, id = f"{place}, record {number}", f"{place}:{number}"
        if isinstance(record, str):
            yield Item(where, {"id": id, "document": record})
        elif not isinstance(record, dict):
            yield Item(where, CorefZooError(NOT_AN_OBJECT), {"id": id})
        elif not is_row(record):
            yield from _inputs(record, wanted, where)
        else:
            yield _row(record, wanted, columns, where, id)


def _is_tokenized(record: Row) -> bool:
    """Whether this is an input object that has more than a plain text, and so is no table's row."""
    keys = ("sentences", "document", "turns")
    return any(isinstance(record.get(key), list) for key in keys) or json_layouts.has_other_words(
        record
    )


def _row(record: Row, wanted: Columns, columns: Columns, place: str, id: str) -> Item:
    """A row that is also an input object is answered as that object would be."""
    item = columns.item(record, place, id)
    if wanted.text or columns.text not in TEXT_KEYS or not isinstance(item.content, dict):
        return item
    try:
        given = row_as_input(record)
    except CorefZooError as error:
        return Item(place, error, passed_keys(item.content))
    settings = {key: given[key] for key in (*SETTINGS, "genre") if key in given}
    return replace(item, content=item.content | settings)


def _inputs(record: Row, wanted: Columns, place: str) -> list[Item]:
    """An input object of `allennlp predict`, a line of a corpus, or an earlier answer."""
    if wanted.id in record:
        record["id"] = record.pop(wanted.id)
    try:
        given = row_as_input(record)
    except CorefZooError as error:
        return [Item(place, error, passed_keys(record))]
    is_corpus = "sentences" in record and "doc_key" in record and "mentions" not in record
    is_corpus |= json_layouts.has_other_words(record)
    if "model" in record and "sentence_starts" in record:  # an earlier answer's is no choice
        given.pop("language", None)
    if ("sentence_starts" in record or is_corpus) and given.keys().isdisjoint(SETTINGS):
        return _corpus_line(record, place)
    if _is_list_of(given.get("sentences"), list):
        given["sentences"] = list(map(_unescaped, given["sentences"]))
    if isinstance(given.get("document"), list):
        given["document"] = _unescaped(given["document"])
    return [Item(place, given)]


def _unescaped(words: list[Any]) -> list[Any]:
    return [unescape(word)[0] if isinstance(word, str) else word for word in words]


def _corpus_line(record: Row, place: str) -> list[Item]:
    """Read as a corpus is, so that escapes, genre and sentences are as from any other format."""
    source = Source(Path("document"), io.StringIO(), skip_bad_mentions=True)
    passed = passed_keys(record)
    try:
        documents = list(jsonlines.documents_of(record, source))
    except FormatError as error:
        return [Item(place, CorefZooError(error.problem), passed)]
    if "id" not in passed and "doc_key" not in passed and documents[0].named:
        return [Item(place, document, {"id": document.id} | passed) for document in documents]
    return [Item(place, document, passed or {"id": None}) for document in documents]
