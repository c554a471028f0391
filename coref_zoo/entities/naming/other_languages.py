"""Names in a language of which nothing is known but that names have capitals."""

from collections.abc import Sequence

from coref_zoo.document import Span
from coref_zoo.entities.chained_text import LONGEST_NAME, ChainedText
from coref_zoo.entities.naming.name import Name


class PlainReader:
    def __init__(self, chained: ChainedText, types: Sequence[str | None]) -> None:
        self.chained = chained

    def read(self, chain: int, mention: Span) -> Name | None:
        chained, (start, end) = self.chained, mention
        words = chained.words[start : min(end, start + LONGEST_NAME) + 1]
        if end - start >= LONGEST_NAME or words[-1] not in chained.capitalised:
            return None
        if not all(word[0].isupper() for word in words):
            return None
        return Name(mention, mention, " ".join(words), frozenset(map(str.lower, words)), True)

    def read_label(self, label: str, mention: Span) -> Name:
        return Name(mention, None, label, frozenset(label.lower().split()), True, "Sing")
