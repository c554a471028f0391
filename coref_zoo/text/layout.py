"""What a raw text holds beside its prose: markup, the times of a chat, and who says what.

Everything counts characters of the original text, with ends excluded.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from coref_zoo.document import Span

_NOT_A_BREAK = re.compile("[^\n\r\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\xa0\u202f]")


class Turn(NamedTuple):
    start: int
    stop: int
    speaker: str | None
    addressee: str | None = None


class Label(NamedTuple):
    """Characters that name one who takes part: `Ida` in `Ida: Hello`, or a signature."""

    start: int
    stop: int
    person: str


@dataclass
class Layout:
    hidden: list[Span] = field(default_factory=list)  # is in no token
    wholes: list[Span] = field(default_factory=list)  # each is one token
    breaks: list[int] = field(default_factory=list)  # no sentence runs across one
    turns: list[Turn] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    def add(self, other: "Layout", at: int = 0) -> None:
        """Take in the layout of a piece of the text that starts `at` that character."""
        self.hidden += [(at + start, at + stop) for start, stop in other.hidden]
        self.wholes += [(at + start, at + stop) for start, stop in other.wholes]
        self.breaks += [at + place for place in other.breaks]
        self.turns += [t._replace(start=at + t.start, stop=at + t.stop) for t in other.turns]
        self.labels += [Label(at + start, at + stop, name) for start, stop, name in other.labels]

    def prose(self, text: str) -> str:
        """The text with spaces in the place of what is hidden. Its lines stay as they are."""
        pieces, done = [], 0
        for start, stop in sorted(self.hidden):
            if stop > done:
                start = max(start, done)
                pieces += [text[done:start], _NOT_A_BREAK.sub(" ", text[start:stop])]
                done = stop
        return "".join([*pieces, text[done:]])


class Line(NamedTuple):
    """A line without the spaces at its ends. Invisible characters in it have become spaces."""

    start: int
    text: str

    @property
    def stop(self) -> int:
        return self.start + len(self.text)

    def span(self, match: re.Match[str], group: int | str = 0) -> Span:
        """Where a match in this line lies in the whole text."""
        return self.start + match.start(group), self.start + match.end(group)

    def after(self, length: int) -> "Line":
        rest = self.text[length:].lstrip()
        return Line(self.stop - len(rest), rest)


def lines_of(text: str) -> Iterator[Line]:
    start = 0
    for line in _INVISIBLE.sub(" ", text).splitlines(keepends=True):
        yield Line(start, line.rstrip()).after(0)
        start += len(line)
