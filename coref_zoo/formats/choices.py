"""What a user may say about data that does not say it itself."""

from collections.abc import Sequence
from dataclasses import dataclass

Names = str | Sequence[str]  # a list, or one string with commas between


@dataclass(frozen=True)
class Choices:
    relations: tuple[str, ...] = ()  # those that are coreference; if empty, their names decide
    columns: tuple[str, ...] = ()  # of a CoNLL file; if empty, its rows decide
    language: str | None = None  # whose rules cut raw text into words; if None, it is guessed
    predictions: bool = False  # where a record has gold and predicted chains, take the latter


def names_in(names: Names | None) -> tuple[str, ...]:
    listed = names.split(",") if isinstance(names, str) else names or ()
    return tuple(name.strip().lower() for name in listed)
