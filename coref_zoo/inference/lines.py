"""JSON Lines in and out, such that a bad line costs only its own result."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from coref_zoo.errors import CorefZooError
from coref_zoo.formats import limits
from coref_zoo.formats.decoding import NOT_UNICODE, has_surrogate, open_text

# What `json` leaves as it is, though it acts on a terminal, ends a line or has no UTF-8.
_TO_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def read_lines(stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. `parse_line` finds what is wrong in one."""
    with open_text(stream) as text:
        for number, line in enumerate(iter(lambda: text.readline(limits.JSON_LINE + 1), ""), 1):
            rest = line
            while len(rest) > limits.JSON_LINE and not rest.endswith("\n"):
                rest = text.readline(limits.JSON_LINE + 1)
            if line := line.lstrip("\ufeff").strip():
                yield number, line


def parse_line(line: str) -> Any:
    if len(line) > limits.JSON_LINE:
        raise CorefZooError(f"The line is past the limit of {limits.JSON_LINE:,} characters.")
    if has_surrogate(line):
        raise CorefZooError(f"The line {NOT_UNICODE}")
    try:
        return json.loads(line, parse_constant=lambda name: None)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", "it is nested too deeply, or a number is too long")
        raise CorefZooError(
            f'The line is not JSON ({reason}). Write one object a line: {{"document": "Text."}}'
        ) from None


def dump_line(answer: dict[str, Any]) -> str:
    """Text stays readable: only what UTF-8 or a line cannot hold is escaped."""
    line = json.dumps(answer, ensure_ascii=False)
    return _TO_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"
