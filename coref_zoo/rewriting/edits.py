"""Changes to a text."""

from collections.abc import Iterable
from dataclasses import dataclass

from coref_zoo.document import Span


@dataclass(frozen=True)
class Edit:
    """Put `text` in place of `chars`, which counts code points and excludes its end.

    `probability` is that `text` names what the replaced words stood for.
    """

    chars: Span
    text: str
    cluster: int
    probability: float


def apply(text: str, edits: Iterable[Edit], start: int = 0, stop: int | None = None) -> str:
    """`text[start:stop]` with the edits, which lie in that range, in order and apart."""
    pieces, position = [], start
    for edit in edits:
        pieces += [text[position : edit.chars[0]], edit.text]
        position = edit.chars[1]
    return "".join(pieces) + text[position:stop]
