"""Cuts a text into chunks that stand alone."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from coref_zoo.document import Document, Span
from coref_zoo.entities import Entity

_VISIBLE = re.compile(r"\S")
# Of a word, a line and a paragraph.
_ENDS = (r"\S(?=\s)", r"\S(?=[^\S\n]*\n)", r"\S(?=[^\S\n]*\n[^\S\n]*\n)")


@dataclass(frozen=True)
class Chunk:
    """`text` is the range `chars` of the whole text, rewritten. It mentions `entities`."""

    text: str
    chars: Span
    entities: list[Entity]


def rewritten_ranges(
    document: Document, max_chars: int, rewrite: Callable[[int, int], str]
) -> Iterator[tuple[Span, str]]:
    """Ranges that hold all but white space, each within `max_chars` before and after `rewrite`."""
    text, cuts = document.text or "", _Cuts(document)
    stop = 0
    while visible := _VISIBLE.search(text, stop):
        start = visible.start()
        stop = cuts.best(start, start + max_chars) or start + max_chars
        while len(rewritten := rewrite(start, stop)) > max_chars:
            if not (earlier := cuts.best(start, stop - 1)):
                rewritten = text[start:stop]  # one word, whose replacement is too long
                break
            stop = earlier
        yield (start, stop), rewritten


class _Cuts:
    """Where a chunk may stop. None of the places has white space before it."""

    def __init__(self, document: Document) -> None:
        text, tokens = document.text or "", document.tokens
        self._end = len(text.rstrip())
        self._words, self._lines, self._paragraphs = (
            [found.end() for found in re.finditer(pattern, text)] for pattern in _ENDS
        )
        self._sentences = []
        for sentence in document.sentences[1:]:
            (_, end), (start, _) = (tokens[sentence.start + n].chars or (0, 0) for n in (-1, 0))
            # Markup between two sentences stays with the one that it touches.
            within = (_last(places, end - 1, start) for places in (self._lines, self._words))
            self._sentences.append(next(filter(None, within), end))
        self._whole_lines = sorted(set(self._sentences) & set(self._lines))

    def best(self, start: int, limit: int) -> int | None:
        """The end of a paragraph, if that fills half of the room, or else of something smaller."""
        if limit >= self._end:
            return self._end
        half = (start + limit) // 2
        return (
            _last(self._paragraphs, half, limit)
            or _last(self._whole_lines, half, limit)
            or _last(self._sentences, start, limit)
            or _last(self._lines, start, limit)
            or _last(self._words, start, limit)
        )


def _last(places: list[int], after: int, limit: int) -> int | None:
    index = bisect_right(places, limit) - 1
    return places[index] if index >= 0 and places[index] > after else None
