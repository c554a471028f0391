"""JSON Lines in and out, such that a bad line costs only its own result."""

import io
import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from coref_zoo.errors import CorefZooError
from coref_zoo.formats import limits
from coref_zoo.formats.source import encoding_of

_SURROGATE = re.compile("[\ud800-\udfff]")
_LINE_ENDS = re.compile("[\x85\u2028\u2029]")  # `str.splitlines` and some editors break at these


def read_lines(stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. `parse_line` finds what is wrong in one."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = encoding_of(buffered.peek(4)[:64])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = io.TextIOWrapper(buffered, encoding, errors)
    try:
        for number, line in enumerate(iter(lambda: text.readline(limits.JSON_LINE + 1), ""), 1):
            rest = line
            while len(rest) > limits.JSON_LINE and not rest.endswith("\n"):
                rest = text.readline(limits.JSON_LINE + 1)
            if line := line.lstrip("\ufeff").strip():
                yield number, line
    finally:
        if not text.closed:
            text.detach()


def parse_line(line: str) -> Any:
    if len(line) > limits.JSON_LINE:
        raise CorefZooError(f"The line is past the limit of {limits.JSON_LINE:,} characters.")
    if _SURROGATE.search(line):
        raise CorefZooError("The line is not UTF-8. Save the file as UTF-8.")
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
    for pattern in (_SURROGATE, _LINE_ENDS):
        line = pattern.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
    return line + "\n"
