"""JSON text in and out: whole values, and lines of which a bad one costs only its own result."""

import json
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from coref_zoo.errors import CorefZooError
from coref_zoo.formats import limits
from coref_zoo.formats.decoding import NOT_UNICODE, has_surrogate, open_text
from coref_zoo.formats.source import Source

# What `json` leaves as it is, though it acts on a terminal, ends a line or has no UTF-8.
_TO_ESCAPE = re.compile("[\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def read_lines(stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, with their numbers. `parse_line` finds what is wrong in one."""
    with open_text(stream) as text:
        lines = Source(Path(), text, False).unchecked_lines(limits.JSON_LINE)
        yield from ((number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())


def parse_line(line: str) -> Any:
    if len(line) > limits.JSON_LINE:
        raise CorefZooError(f"The line is past the limit of {limits.JSON_LINE:,} characters.")
    if has_surrogate(line):
        raise CorefZooError(f"The line {NOT_UNICODE}")
    return parse_json(line, "line", 'Write one object a line: {"document": "Text."}')


def parse_json(text: str | bytes, what: str, cure: str, *, strict: bool = True) -> Any:
    """NaN and infinity become null, since an answer that repeats them would not be JSON.

    An error speaks of the text as `what`, and ends with `cure`.
    """
    try:
        return json.loads(
            text,
            parse_constant=_finite,
            parse_float=_finite,
            object_pairs_hook=_each_key_once,
            strict=strict,
        )
    except UnicodeDecodeError:
        raise CorefZooError(f"The {what} is not in UTF-8.") from None
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if "\n" in error.doc else ""
        problem = f"{error.msg}: {line}column {error.colno}"
    except (ValueError, RecursionError):
        problem = "it is nested too deeply, or a number is too long"
    raise CorefZooError(f"The {what} is not JSON ({problem}). {cure}")


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise CorefZooError(f"The key {key[:60]!r} is given twice in one object. Keep one.")
        found[key] = value
    return found


def _finite(number: str) -> float | None:
    return value if math.isfinite(value := float(number)) else None


def dump_line(answer: dict[str, Any]) -> str:
    """Text stays readable: only what UTF-8 or a line cannot hold is escaped."""
    line = json.dumps(answer, ensure_ascii=False)
    return _TO_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"
