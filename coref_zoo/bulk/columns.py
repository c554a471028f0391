"""Which column of a table holds the text and which the id. The others become `meta`."""

import logging
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from coref_zoo.bulk.items import Item
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted

logger = logging.getLogger(__name__)

TEXT_NAMES = ("text", "document", "текст")
_ID_NAMES = ("id", "doc_key", "doc_id")
_MOST_LISTED = 40

Row = dict[str, Any]


@dataclass(frozen=True)
class Columns:
    """The names of the two columns. Either is None until it is given or found."""

    text: str | None = None
    id: str | None = None

    def found_in(self, names: Sequence[str], rows: Sequence[Row]) -> "Columns":
        """The columns as this table spells them. `rows` are its first ones."""
        if self.id is not None:
            id: str | None = _given(self.id, names, "--id-column")
        else:
            id = next((name for wanted in _ID_NAMES for name in named([wanted], names)), None)
        if self.text is not None:
            return Columns(_given(self.text, names, "--text-column"), id)
        candidates = named(TEXT_NAMES, names) or [
            name for name in names if name != id and any(_has_letter(row.get(name)) for row in rows)
        ]
        if len(candidates) != 1:
            raise CorefZooError(
                f"It is not clear which column holds the text. {_listed(names)} "
                "Name one with --text-column."
            )
        return Columns(candidates[0], id)

    def report_guess(self, wanted: "Columns", place: str) -> None:
        """Says so if the text column was chosen neither by the user nor by its name."""
        if wanted.text is None and self.text is not None and not named(TEXT_NAMES, [self.text]):
            logger.info(f"{place}: the text is taken from {quoted(self.text)}; see --text-column.")

    def id_of(self, row: Row, default: str) -> Any:
        id = None if self.id is None else row.get(self.id)
        return default if id in (None, "") else id

    def passed(self, row: Row, default_id: str) -> Row:
        """The `id` and `meta` of a row's answer."""
        meta = {name: value for name, value in row.items() if name not in (self.text, self.id)}
        passed = {"id": self.id_of(row, default_id)}
        if meta:
            passed["meta"] = meta["meta"] if list(meta) == ["meta"] else meta
        return passed

    def item(self, row: Row, place: str, default_id: str) -> Item:
        """An empty cell is an empty document."""
        passed = self.passed(row, default_id)
        if self.text not in row:
            return Item(place, CorefZooError(f"The record has no {quoted(self.text)}."), passed)
        text = row[self.text]
        if text is not None and not isinstance(text, str):
            problem = f"{quoted(self.text)} is {quoted(text)}. Give a string."
            return Item(place, CorefZooError(problem), passed)
        return Item(place, passed | {"document": text or ""})


def named(wanted: Iterable[str], names: Iterable[str]) -> list[str]:
    """Those of `names` that are wanted, whatever their letter case and spacing."""
    folded = set(map(_folded, wanted))
    return [name for name in names if _folded(name) in folded]


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _given(name: str, names: Sequence[str], flag: str) -> str:
    matches = [name] if name in names else named([name], names)
    if len(matches) != 1:
        raise CorefZooError(f"{flag} is {quoted(name)}, which names no column. {_listed(names)}")
    return matches[0]


def _has_letter(value: Any) -> bool:
    return isinstance(value, str) and any(map(str.isalpha, value))


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED} more" if len(names) > _MOST_LISTED else ""
    return f"The columns are {', '.join(map(quoted, names[:_MOST_LISTED])) or 'none'}{more}."
