"""Turns an annotation tool's offsets into code points, and checks them against their text.

brat and Label Studio count code points. Some of their releases, and programs in Java or
JavaScript that write their files, count an emoji as two, CRLF as one, or the byte order mark.
A span quotes its text, so the quotes show which way a file counts.
"""

from bisect import bisect_left
from itertools import accumulate, product
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.formats.source import quoted

Parts = tuple[Span, ...]  # of one mention, in characters and with their ends excluded


class Mark(NamedTuple):
    """A span as its file gives it."""

    parts: Parts
    line: int
    quote: str | None = None
    labels: tuple[str, ...] = ()


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def code_points(text: str, units: int) -> int:
    """How many characters the first so many UTF-16 units of a text are."""
    first = text.encode("utf-16-le", "surrogatepass")[: 2 * units]
    return len(first.decode("utf-16-le", "surrogatepass"))


def recounted(text: str, marks: dict[str, Mark]) -> tuple[dict[str, Parts], dict[str, str]]:
    """The spans in code points, and the faults of those outside the text or that misquote it."""
    best = {id: mark.parts for id, mark in marks.items()}
    faults = _faults(text, marks, best)
    if faults and any(mark.quote for mark in marks.values()):
        emojis = (1, 2) if utf16_length(text) > len(text) else (1,)
        for emoji, crlf, start in product(emojis, (2, 1) if "\r\n" in text else (2,), (0, 1)):
            offsets = _offsets(text, emoji, crlf, start)
            parts = {id: _moved(mark.parts, offsets) for id, mark in marks.items()}
            if len(remaining := _faults(text, marks, parts)) < len(faults):
                best, faults = parts, remaining
    return {id: parts for id, parts in best.items() if id not in faults}, faults


def _offsets(text: str, emoji: int, crlf: int, start: int) -> list[int]:
    """The offset of each character, and of the end, given what an emoji and a CRLF count for."""
    pairs = zip(text, text[1:] + " ", strict=False)
    widths = (crlf - 1 if a + b == "\r\n" else emoji if a > "\uffff" else 1 for a, b in pairs)
    return list(accumulate(widths, initial=start))


def _moved(parts: Parts, offsets: list[int]) -> Parts:
    def place(offset: int) -> int:
        return bisect_left(offsets, offset) if offset >= 0 else offset

    return tuple((place(start), place(stop)) for start, stop in parts)


def _faults(text: str, marks: dict[str, Mark], placed: dict[str, Parts]) -> dict[str, str]:
    faults = {}
    for id, mark in marks.items():
        found = " ".join(text[start:stop] for start, stop in placed[id])
        if not all(0 <= start <= stop <= len(text) for start, stop in placed[id]):
            fault = f"is not within the text's {len(text):,} characters"
        elif mark.quote and _visible(mark.quote) != _visible(found):
            fault = f"is {quoted(mark.quote)}, but there the text has {quoted(found)}"
        else:
            continue
        offsets = ";".join(f"{start}-{stop}" for start, stop in mark.parts)
        faults[id] = f"the span {quoted(id)} at {offsets[:60]} {fault}"
    return faults


def _visible(text: str) -> str:
    """Label Studio quotes a line break as a backslash and an n, and brat as a space."""
    return "".join("".join(text.split()).replace("\\n", "").split("\ufeff"))
