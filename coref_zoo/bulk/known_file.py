"""Reads the file of `--known`: a JSON list, JSON Lines, or a table with a row for each entity."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path
from typing import Any

from coref_zoo.bulk.columns import Columns, Row, named
from coref_zoo.bulk.items import Item
from coref_zoo.bulk.tables import read_table
from coref_zoo.collection.table import HEADER, check_header
from coref_zoo.entities.known import KEYS, KnownEntity, checked_entities
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.decoding import decode
from coref_zoo.formats.json_text import parse_json
from coref_zoo.formats.source import quoted

_SHAPE = 'Give a list of objects such as {"id": "e17", "name": "Ida Berg"}, or one on each line.'


def read_known(path: Path | None) -> tuple[KnownEntity, ...]:
    if path is None:
        return ()
    try:
        return checked_entities(_records(path))
    except OSError as error:
        raise CorefZooError(f"--known {path}: {error.strerror}.") from None
    except CorefZooError as error:
        raise CorefZooError(f"--known {path}: {error}") from None


def _records(path: Path) -> Iterator[tuple[str, Any]]:
    data = path.read_bytes()
    text = decode(data)
    if text.lstrip().startswith("["):
        values = parse_json(text, "file", _SHAPE)
        yield from ((f"entity {number}", value) for number, value in enumerate(values, 1))
    elif text.lstrip().startswith("{"):
        for number, line in enumerate(text.split("\n"), 1):
            if not line.strip():
                continue
            record = parse_json(line, f"line {number}", _SHAPE)
            if isinstance(record, dict) and record.get("format") == HEADER["format"]:
                check_header(record)  # that of a table of `link`
            else:
                yield f"line {number}", record
    else:
        for item in read_table(BytesIO(data), str(path), _EntityColumns("name")):
            place = item.place.removeprefix(f"{path}, ")
            if isinstance(item.content, CorefZooError):
                raise CorefZooError(f"{place}: {item.content}")
            yield place, item.content


class _EntityColumns(Columns):
    """A table's other columns are passed over. `;` parts the aliases in a cell."""

    def found_in(self, names: Sequence[str], rows: Sequence[Row]) -> Columns:
        if not named(["id"], names) or not named(["name"], names):
            shown = quoted(", ".join(names))
            raise CorefZooError(f"The table needs the columns id and name, and has {shown}.")
        for name in set(names).difference(named(KEYS, names)):
            if nearest := get_close_matches(name.lower(), KEYS, 1, 0.8):
                raise CorefZooError(f"The column {quoted(name)} is not read. Call it {nearest[0]}.")
        return self

    def item(self, row: Row, place: str, default_id: str) -> Item:
        entity = {key: row[name].strip() for key in KEYS for name in named([key], row)}
        aliases = [alias.strip() for alias in entity.get("aliases", "").split(";")]
        return Item(place, entity | {"aliases": list(filter(None, aliases))})
