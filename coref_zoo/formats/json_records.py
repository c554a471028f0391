"""Reads the objects of a JSON file: one on each line, an array of them, or indented ones."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from coref_zoo.document import Span
from coref_zoo.formats import limits
from coref_zoo.formats.source import Source, quoted

Record = dict[str, Any]

_NOT_SPACE = re.compile(r"\S")
_CURE = "Write one JSON object on each line, or one array of them."
_MOST_KEYS = 12


def records(source: Source) -> Iterator[Record]:
    """While an object is out, the source's messages name its line, and its place in an array."""
    lines = source.lines(limits.JSON_LINE)
    first = next((line for line in lines if line.strip()), "")
    try:
        is_whole = isinstance(json.loads(first), dict)
    except (ValueError, RecursionError):
        is_whole = False
    every = chain([first], lines)
    for piece in ([line] for line in every) if is_whole else [every]:
        yield from _objects(piece, source, takes_arrays=not is_whole)


def keys_of(record: Record) -> str:
    """What a message says was seen."""
    names = ", ".join(quoted(key[:20]) for key in list(record)[:_MOST_KEYS])
    return f"The keys are {names}." if names else "There are no keys."


def is_list_of(value: Any, *kinds: type) -> bool:
    return isinstance(value, list) and all(type(item) in kinds for item in value)


def whole_numbers(value: Any, count: int) -> list[int] | None:
    """A list of so many whole numbers, which a table's library may have saved as `2.0`."""
    if not isinstance(value, list | tuple) or len(value) != count:
        return None
    is_whole = all(type(number) in (int, float) and number % 1 == 0 for number in value)
    return list(map(int, value)) if is_whole else None


def spans_in(
    cluster: Iterable[Any], place: Callable[..., Span | None], size: int, shape: str, source: Source
) -> list[Span]:
    """`place` takes a mention's `size` numbers. It gives None unless they are as `shape` says."""
    spans = []
    for given in cluster:
        if (numbers := whole_numbers(given, size)) and (span := place(*numbers)):
            spans.append(span)
        else:
            source.bad_mention(f"the mention {quoted(given)} is not {shape}, counted from 0")
    return spans


def character_spans(cluster: Iterable[Any], source: Source) -> list[Span]:
    return spans_in(cluster, lambda a, b: (a, b), 2, "[start, end] in characters", source)


def starts_after_stops(words: list[Any]) -> list[int]:
    """The first word of each sentence, where nothing says more than the punctuation does."""
    return [i for i in range(len(words)) if i == 0 or words[i - 1] in (".", "!", "?", "…")]


def speakers_by_word(given: Any, sentences: list[list[str]]) -> list[str | None] | None:
    """From a name for each word, or a name or a list of them for each sentence. None if `given`
    is neither. An unknown speaker is null, an empty string, `-` or `_`."""
    lengths = [len(sentence) for sentence in sentences]
    if not isinstance(given, list):
        return None
    if len(given) == len(lengths):
        rows = [
            names if isinstance(names, list) else [names] * length
            for names, length in zip(given, lengths, strict=True)
        ]
        if list(map(len, rows)) != lengths:
            return None
        given = [name for row in rows for name in row]
    given = given or [None] * sum(lengths)
    if len(given) != sum(lengths) or any(isinstance(name, list | dict) for name in given):
        return None
    return [None if name in (None, "", "-", "_") else str(name) for name in given]


def name_in(record: Record, *keys: str) -> str:
    """The first of these keys that has a value, as text. Empty if none has."""
    given = next((record[key] for key in keys if record.get(key) not in (None, "")), "")
    return given if isinstance(given, str) else json.dumps(given)


def _objects(lines: Iterable[str], source: Source, takes_arrays: bool) -> Iterator[Record]:
    """Those of one line, or of all that are left."""
    top = line = source.line
    kept, size = [], 0
    for piece in lines:
        kept.append(piece)
        if (size := size + len(piece) + 1) > limits.JSON_LINE + 1:
            raise source.error(
                f"the JSON is past the limit of {limits.JSON_LINE:,} characters. Split the file."
            )
    text, start, end = "\n".join(kept), 0, 0
    del kept
    while found := _NOT_SPACE.search(text, end):
        line += text.count("\n", start, found.start())
        start = found.start()
        value, end = _value(text, start, source, top)
        source.line, is_array = line, takes_arrays and isinstance(value, list)
        for number, item in enumerate(value if is_array else [value], 1):
            source.place = f"record {number}" if is_array else ""
            if not isinstance(item, dict):
                raise source.error(f"this is not a JSON object. {_CURE}")
            yield item
        source.place = ""


def _value(text: str, start: int, source: Source, top: int) -> tuple[Any, int]:
    """The value at `start`, and its end. The text's first line is the file's line `top`."""
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        problem = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise source.error(f"not JSON ({problem}). {_CURE}", top + error.lineno - 1) from None
    except (RecursionError, ValueError):
        raise source.error(f"the JSON nests too deeply or has a huge number. {_CURE}") from None
