"""An open text file as numbered lines, however it was saved.

UTF-8 is the default. UTF-16 and UTF-32 are told by their first bytes. Byte order marks and all
three kinds of line end are removed. The file is read once, so it may be a pipe.
"""

import codecs
import io
import logging
import re
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coref_zoo.errors import FormatError
from coref_zoo.formats import limits

logger = logging.getLogger(__name__)

_UNDECODED = re.compile("[\udc80-\udcff]")
_PACKED = (b"\x1f\x8b", b"PK\x03\x04", b"BZh9", b"\xfd7zXZ")
_SAVE_AS_UTF8 = "Save the file as UTF-8."


class Source:
    """The lines of one file, and the ways to complain about them."""

    def __init__(self, path: Path, stream: io.TextIOWrapper, skip_bad_mentions: bool) -> None:
        self.path = path
        self.line = 0  # the number of the last line given out
        self.skipped = 0
        self._first_skipped = ""
        self._skip_bad_mentions = skip_bad_mentions
        self._stream = stream
        self._ahead: deque[str] = deque()
        self._unnamed = 0
        self._warned: set[str] = set()

    def peek(self) -> Iterator[str]:
        """The first lines, which `lines` will give again."""
        yield from list(self._ahead)
        while not self._ahead or self._ahead[-1].endswith("\n"):  # `lines` completes a cut one
            if not (line := self._next(limits.LINE)):
                return
            self._ahead.append(line)
            yield line

    def lines(self, limit: int | None = None) -> Iterator[str]:
        limit = limit or limits.LINE
        while line := (self._ahead.popleft() if self._ahead else self._next(limit)):
            self.line += 1
            if not line.endswith("\n"):  # the last line, a long one, or one that `peek` cut
                if len(line) <= limit:
                    line += self._next(limit - len(line))
                if len(line.removesuffix("\n")) > limit:
                    raise self.error(
                        f"the line is longer than the limit of {limit:,} characters. "
                        "Check that the file has its line ends."
                    )
            if not line.isascii() and _UNDECODED.search(line):
                raise self.error(
                    f"the text is not UTF-8; it may be {_guess_encoding(line)}. {_SAVE_AS_UTF8}"
                )
            yield line.removesuffix("\n").lstrip("\ufeff")

    def _next(self, limit: int) -> str:
        try:
            return self._stream.readline(limit + 1)
        except UnicodeError:
            raise FormatError(
                self.path,
                None,
                f"the file starts as {self._stream.encoding.upper()} but is damaged or cut short. "
                + _SAVE_AS_UTF8,
            ) from None

    def error(self, problem: str, line: int | None = None) -> FormatError:
        return FormatError(self.path, line or self.line, problem)

    def warn(self, problem: str, line: int) -> None:
        """Logs the first such warning of the file, since one fault tends to repeat."""
        if problem not in self._warned:
            self._warned.add(problem)
            logger.warning(str(self.error(problem, line)))

    def bad_mention(self, problem: str, line: int | None = None) -> None:
        """Raises, or counts the mention if the user chose to skip such ones."""
        if not self._skip_bad_mentions:
            raise self.error(
                f"{problem}. Mend it, or leave such mentions out with --skip-bad-mentions "
                "(skip_bad_mentions in a config or in Python).",
                line,
            )
        self.skipped += 1
        self._first_skipped = self._first_skipped or f"line {line or self.line}: {problem}"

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

    def report_skipped(self) -> None:
        if self.skipped:
            logger.warning(
                f"{self.path}: skipped {self.skipped:,} bad mention(s). "
                f"The first is on {self._first_skipped}."
            )


@contextmanager
def open_source(path: Path, skip_bad_mentions: bool = False) -> Iterator[Source]:
    with open(path, "rb") as raw:
        start = raw.peek(4)[:64]
        if start.startswith(_PACKED):
            raise FormatError(
                path, None, "this is an archive or a workbook. Unpack it, or save it as text."
            )
        with io.TextIOWrapper(raw, encoding_of(start), errors="surrogateescape") as stream:
            source = Source(path, stream, skip_bad_mentions)
            yield source
            source.report_skipped()


def quoted(text: object) -> str:
    """A piece of the user's file, short enough for a message."""
    shown = repr(text)
    return shown if len(shown) <= 60 else shown[:57] + "..."


def is_number(text: str) -> bool:
    """Whether `text` is a count or an index. `str.isdigit` also takes what `int` refuses."""
    return text.isascii() and text.isdigit() and len(text) < 19


def encoding_of(start: bytes) -> str:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(start) >= 4 and start[1] == start[3] == 0 and start[0]:
        return "utf-16-le"
    if len(start) >= 4 and start[0] == start[2] == 0 and start[1]:
        return "utf-16-be"
    return "utf-8"


def _guess_encoding(line: str) -> str:
    """Cyrillic words are runs of high bytes; Western accents stand alone."""
    return "Windows-1251" if re.search("[\udcc0-\udcff]{2}", line) else "Windows-1252 or Latin-1"
