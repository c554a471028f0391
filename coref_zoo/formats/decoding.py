"""The one way from bytes to text.

`json.detect_encoding` tells UTF-8, UTF-16 and UTF-32 by their first bytes. No other encoding is
tried, and bytes that do not fit are never read as some other character.
"""

import codecs
import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from coref_zoo.errors import CorefZooError

NOT_UNICODE = "is not UTF-8 or UTF-16, or is damaged or cut short. Save the file as UTF-8."

_SURROGATE = re.compile("[\ud800-\udfff]")

# A strict decoder stops for good at the first fault, and at the start of its buffer. A stream has
# to fail at the faulty line and go on after it, so the fault is held as a lone surrogate, which no
# valid bytes can give, until its line is read.
_REFUSE_LATER = "coref_zoo.refuse_later"
codecs.register_error(_REFUSE_LATER, lambda error: ("\udfff", error.end))


def decode(data: bytes) -> str:
    """A whole file's text."""
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeError:
        raise CorefZooError(f"The text {NOT_UNICODE}") from None


@contextmanager
def open_text(stream: BinaryIO, newline: str | None = None) -> Iterator[io.TextIOWrapper]:
    """Text that is decoded as it is read. Refuse each line of it that `has_surrogate`."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    text = io.TextIOWrapper(buffered, encoding, _REFUSE_LATER, newline)
    try:
        yield text
    finally:
        if not text.closed:
            text.detach()


def has_surrogate(text: str) -> bool:
    """Whether `text` holds half of a character, which no file can."""
    return not text.isascii() and _SURROGATE.search(text) is not None
