"""An open text file as numbered lines, however it was saved.

Byte order marks and all three kinds of line end are removed. The file is read once, so it may be
a pipe.
"""

import logging
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO

from coref_zoo.document import Document
from coref_zoo.errors import BadMentionError, FormatError
from coref_zoo.formats import limits
from coref_zoo.formats.choices import Choices
from coref_zoo.formats.decoding import NOT_UNICODE, has_surrogate, open_text
from coref_zoo.formats.findings import Findings

logger = logging.getLogger(__name__)

HALF_CHARACTER = "a \\u escape gives half of a character. Mend or remove it."

_PACKED = (b"\x1f\x8b", b"PK\x03\x04", b"BZh9", b"\xfd7zXZ")


class Unreadable(NamedTuple):
    """Stands in the place of a faulty document, after which its reader goes on."""

    id: str | None
    error: FormatError


def strictly(documents: Iterable[Document | Unreadable]) -> Iterator[Document]:
    """Raises at the first faulty document."""
    for document in documents:
        if isinstance(document, Unreadable):
            raise document.error
        yield document


class Source:
    """The lines of one file, and the ways to complain about them."""

    def __init__(self, path: Path, stream: TextIO, skip_bad_mentions: bool) -> None:
        self.path = path
        self.line = 0  # the number of the last line given out
        self.place = ""  # where in that line, if it holds several documents
        self.choices = Choices()
        self.findings = Findings()
        self.skipped: list[str] = []  # each bad mention's line and fault
        self.skips_bad_mentions = skip_bad_mentions
        self._stream = stream
        self._ahead: deque[str] = deque()
        self._unnamed = 0
        self._warned: set[str] = set()

    def peek(self) -> Iterator[str]:
        """The first lines, which `lines` will give again."""
        yield from list(self._ahead)
        while not self._ahead or self._ahead[-1].endswith("\n"):  # `lines` completes a cut one
            if not (line := self._stream.readline(limits.LINE + 1)):
                return
            self._ahead.append(line)
            yield line

    def ahead(self, count: int) -> Iterator[str]:
        """So many of those, without the white space around them."""
        return (line.lstrip("\ufeff").strip() for line in islice(self.peek(), count))

    def lines(self, limit: int | None = None) -> Iterator[str]:
        for line in self.unchecked_lines(limit):
            self.check_line(line, limit)
            yield line

    def unchecked_lines(self, limit: int | None = None) -> Iterator[str]:
        """For a reader that calls `check_line` itself. A line is cut just past the limit."""
        limit = limit or limits.LINE
        read = self._stream.readline
        while line := (self._ahead.popleft() if self._ahead else read(limit + 1)):
            self.line += 1
            if not line.endswith("\n") and len(line) <= limit:  # the last, or one that `peek` cut
                line += read(limit + 1 - len(line))
            is_cut = not line.endswith("\n") and len(line) > limit
            yield line if is_cut else line.removesuffix("\n").lstrip("\ufeff")
            while line and not line.endswith("\n"):
                line = read(limit)

    def check_line(self, line: str, limit: int | None = None) -> None:
        limit = limit or limits.LINE
        if len(line) > limit:
            raise self.error(
                f"the line is longer than the limit of {limit:,} characters. "
                "Check that the file has its line ends."
            )
        if has_surrogate(line):
            raise self.error(f"the text {NOT_UNICODE}")

    def check_unescaped(self, text: str) -> None:
        if has_surrogate(text):
            raise self.error(HALF_CHARACTER)

    def error(self, problem: str, line: int | None = None) -> FormatError:
        return FormatError(self.path, line or self.line, self._placed(problem))

    def _placed(self, problem: str) -> str:
        return f"{self.place}: {problem}" if self.place else problem

    def warn(self, problem: str, line: int) -> None:
        """Logs the first such warning of the file, since one fault tends to repeat."""
        if problem not in self._warned:
            self._warned.add(problem)
            logger.warning(str(self.error(problem, line)))

    def bad_mention(self, problem: str, line: int | None = None) -> None:
        """Raises, or counts the mention if the user chose to skip such ones."""
        problem = self._placed(problem)
        if not self.skips_bad_mentions:
            raise BadMentionError(self.path, line or self.line, problem)
        self.skipped.append(f"line {line or self.line}: {problem}")

    def check_size(self, tokens: int = 0, mentions: int = 0) -> None:
        if tokens > limits.TOKENS or mentions > limits.MENTIONS:
            raise self.error(
                f"the document is past the limit of {limits.TOKENS:,} tokens or "
                f"{limits.MENTIONS:,} mentions. Split it into several documents."
            )

    def made_up_id(self) -> str:
        """An id for the next document that has none: the file's name, then `name-2` and so on."""
        self._unnamed += 1
        stem = self.path.stem.encode(errors="replace").decode()
        return stem if self._unnamed == 1 else f"{stem}-{self._unnamed}"

    def warn_if_huge(self, tokens: int, mark: str) -> None:
        if tokens > limits.UNMARKED_TOKENS:
            logger.warning(
                f"{self.path} has no '{mark}' line, so its {tokens:,} tokens are read as one "
                "document. If it holds several, put that line before each."
            )


@contextmanager
def open_source(path: Path, skip_bad_mentions: bool = False) -> Iterator[Source]:
    with open(path, "rb") as raw:
        if raw.peek(4).startswith(_PACKED):
            problem = "this is an archive or a workbook. Unpack it, or save it as text."
            raise FormatError(path, None, problem)
        with open_text(raw) as stream:
            yield (source := Source(path, stream, skip_bad_mentions))
    if bad := source.skipped:
        logger.warning(f"{path}: skipped {len(bad):,} bad mention(s). The first is on {bad[0]}.")


def quoted(text: object) -> str:
    """A piece of the user's file, short enough for a message."""
    shown = repr(text)
    return shown if len(shown) <= 60 else shown[:57] + "..."


def is_number(text: str) -> bool:
    """Whether `text` is a count or an index. `str.isdigit` also takes what `int` refuses."""
    return text.isascii() and text.isdigit() and len(text) < 19
