"""The table of a collection's entities, as JSON Lines under a header line."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TextIO

from coref_zoo.errors import CorefZooError, FormatError
from coref_zoo.formats.json_text import dump_line, parse_json, read_lines
from coref_zoo.formats.source import quoted

HEADER = {"format": "coref-zoo entities", "version": 1}
_ONLY_TABLES = "Give a .jsonl table that `coref-zoo link` wrote."


@dataclass(frozen=True)
class LinkedEntity:
    """One person, organization, place or thing of a collection.

    Attributes:
        count: The number of its mentions in all documents.
        clusters: Where it is, as in `{"document": "a.txt", "cluster": 0}`.
        gender: masculine or feminine, for a person.
        language: That of its first document.
    """

    id: str
    name: str
    aliases: list[str] = field(hash=False)
    type: str | None
    count: int
    clusters: list[dict[str, Any]] = field(hash=False)
    gender: str | None = None
    language: str | None = None

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


def write_table(entities: Iterable[LinkedEntity], stream: TextIO) -> None:
    stream.write(dump_line(HEADER))
    stream.writelines(dump_line(entity.to_json()) for entity in entities)


def read_table(path: str | os.PathLike[str]) -> Iterator[LinkedEntity]:
    number = 0
    with open(path, "rb") as stream:
        for number, line in read_lines(stream):
            try:
                record = parse_json(line, "line", _ONLY_TABLES)
                if isinstance(record, dict) and "version" in record:
                    check_header(record)
                else:
                    yield _entity(record)
            except CorefZooError as error:
                raise FormatError(path, number, str(error)) from None
    if not number:  # the ids would begin again
        raise CorefZooError(f"{path} is empty. {_ONLY_TABLES}")


def check_header(header: dict[str, Any]) -> None:
    if header.get("format") != HEADER["format"]:
        raise CorefZooError(f"This is no table of entities. {_ONLY_TABLES}")
    if header["version"] != HEADER["version"]:
        raise CorefZooError(
            f"The table is of format version {quoted(header['version'])}, and this release reads "
            f"version {HEADER['version']}. Use the release that wrote it, or link anew."
        )


def _entity(record: Any) -> LinkedEntity:
    needed = [key for key in _CHECKS if key not in ("gender", "language")]
    if not isinstance(record, dict) or not record.keys() >= set(needed):
        raise CorefZooError(f"An entity has the keys {', '.join(needed)}. {_ONLY_TABLES}")
    for key, value in record.items():
        if key not in _CHECKS:
            raise CorefZooError(
                f"The key {quoted(key)} would be lost. Keep your own data in another file, by id."
            )
        if not _CHECKS[key](value):
            raise CorefZooError(f"An entity's `{key}` cannot be {quoted(value)}. Mend the line.")
    return LinkedEntity(**record)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value)


def _is_place(value: Any) -> bool:
    has_keys = isinstance(value, dict) and value.keys() == {"document", "cluster"}
    return has_keys and _is_count(value["cluster"])


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value < 2**63


_CHECKS = {
    "id": _is_text,
    "name": _is_text,
    "aliases": lambda value: isinstance(value, list) and all(map(_is_text, value)),
    "type": lambda value: value is None or _is_text(value),
    "count": _is_count,
    "clusters": lambda value: isinstance(value, list) and value and all(map(_is_place, value)),
    "gender": lambda value: value is None or _is_text(value),
    "language": lambda value: value is None or _is_text(value),
}
