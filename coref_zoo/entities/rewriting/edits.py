"""Changes to a text."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.entities.chained_text import ChainedText
from coref_zoo.entities.naming.name import Name


@dataclass(frozen=True)
class Edit:
    """Put `text` in place of `chars`, which counts code points and excludes its end.

    `probability` is that `text` names what the replaced words stood for.
    """

    chars: Span
    text: str
    cluster: int
    probability: float


class Naming(NamedTuple):
    """A name for a mention, and the probability that it is right."""

    mention: Span
    name: Name
    probability: float


class Wording(NamedTuple):
    """A name in the form that one place needs. `Eva's uncle` rests on two namings."""

    text: str
    namings: tuple[Naming, ...]


class Change(NamedTuple):
    chars: Span
    text: str


class Replacement(NamedTuple):
    """The changes that replace one mention, made all or none."""

    changes: list[Change]
    namings: tuple[Naming, ...]

    @property
    def probability(self) -> float:
        return round(prod(naming.probability for naming in self.namings), 4)


def splice(chained: ChainedText, words: Mapping[int, str]) -> Change:
    """New texts for some neighbouring words, as one change that keeps all between them."""
    first, last = min(words), max(words)
    text = words[first] + "".join(
        chained.between(i) + words.get(i, chained.spelling(i)) for i in range(first + 1, last + 1)
    )
    return Change((chained.chars[first][0], chained.chars[last][1]), text)


def is_unbroken(chained: ChainedText, start: int, end: int) -> bool:
    """Whether nothing but spaces lies between the words: no markup."""
    return not any(chained.between(index).strip() for index in range(start + 1, end + 1))


def apply(text: str, edits: Iterable[Edit], start: int = 0, stop: int | None = None) -> str:
    """`text[start:stop]` with the edits, which lie in that range, in order and apart."""
    pieces, position = [], start
    for edit in edits:
        pieces += [text[position : edit.chars[0]], edit.text]
        position = edit.chars[1]
    return "".join(pieces) + text[position:stop]
