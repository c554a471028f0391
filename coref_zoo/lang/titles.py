"""The table of titles, which each language fills from its `titles.csv`."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Title(NamedTuple):
    """A word that may stand before a person's name.

    Attributes:
        kind: "honorific" (`Mrs.`, `Captain`), "kin" (`Aunt`) or "office" (`Mayor`, `poet`).
        standard: The same for all spellings of one title. None if it goes with any other title,
            as `Aunt Ida` may be a Miss or a Mrs.
        is_trained: Whether models see it as a title. Changing that changes their input.
    """

    word: str
    kind: str
    gender: str | None
    standard: str | None
    is_trained: bool


def is_trained(title: Title | None) -> bool:
    return title is not None and title.is_trained


def title_table(rows: Iterable[Mapping[str, str]]) -> dict[str, Title]:
    return {
        word: Title(
            word,
            row["kind"],
            row["gender"] or None,
            None if row.get("same_as") == "any" else row.get("same_as") or word,
            row.get("trained") == "yes",
        )
        for row in rows
        for word in row["words"].split()
    }
