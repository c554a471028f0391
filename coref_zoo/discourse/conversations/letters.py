"""The greeting and the signature of one message."""

import re
from typing import NamedTuple

from coref_zoo.discourse.conversations.evidence import kind_of
from coref_zoo.discourse.conversations.vocabulary import PATTERNS, SHORT_TITLE
from coref_zoo.document import Span
from coref_zoo.lang.labels import LabelKind
from coref_zoo.text.layout import Line

_HELLO = f"(?i:{PATTERNS.greeting})"
_WORD = rf"(?:{SHORT_TITLE}\.|(?:[A-ZА-ЯЁ]\.){{1,2}}|[^\W\d_][\w'’-]*(?![\w'’-]))"
_NAME = rf"(?P<name>{_WORD}(?: {_WORD}){{0,3}}?)"
_GREETINGS = [
    re.compile(rf"(?:{_HELLO}[,!]? +){{1,2}}{_NAME} *(?:[,!:.—–]| -|$)"),
    re.compile(rf"{_NAME}, *{_HELLO}(?:[,!.]|$)"),
    re.compile(rf"{_HELLO}(?: \w+)?(?:[,!.:]|$)"),
]
_CALL = re.compile(rf"{_NAME} *(?:,|[!:—–-]$)")
_GOODBYE = re.compile(rf"(?i:{PATTERNS.goodbye})(?:[,.!]+ *|$| +(?=[A-ZА-ЯЁ]))")
_SIGNED = re.compile(rf"[-–—~]* *{_NAME}(?: *[,|(].*|\.)?")
_MANY = re.compile(rf"(?i)\b{PATTERNS.many_readers}\b")
_FIRST_LINES = 10  # among which a greeting may be
_LAST_LINES = 15  # that may follow a signature: a job title, numbers, a postscript
_LONGEST = 120  # characters of a line that greets or signs


class Named(NamedTuple):
    name: str
    chars: Span


class Greeting(NamedTuple):
    named: Named | None
    is_to_many: bool = False
    is_sure: bool = True  # it has a word of greeting, not only a name


def greeting_in(lines: list[Line]) -> Greeting | None:
    """`lines` are a message's lines that are not blank."""
    for number, line in enumerate(lines[:_FIRST_LINES]):
        greeting = _greeting(line, has_more=number + 1 < len(lines))
        if greeting and (number == 0 or greeting.is_sure):
            return greeting
        if len(line.text) > _LONGEST / 2 or line.text[-1] in "!?":  # no subject, address or date
            break
    return None


def _greeting(line: Line, has_more: bool) -> Greeting | None:
    for pattern in _GREETINGS:
        if match := pattern.match(line.text[:_LONGEST]):
            is_to_many = bool(_MANY.search(match[0]))
            is_own_line = match.end() >= len(line.text) - 1
            any_case = is_own_line and (line.text.islower() or line.text.endswith(","))
            named = None if is_to_many else _named(line, match, any_case)
            if named or is_own_line or "name" not in match.groupdict():
                return Greeting(named, is_to_many, is_sure=is_own_line and has_more)
    if (match := _CALL.match(line.text[:_LONGEST])) and (named := _named(line, match)):
        is_called = match.end() == len(line.text) or kind_of(named.name) == LabelKind.PERSON
        return Greeting(named, is_sure=False) if is_called else None
    return None


def signature_in(lines: list[Line], is_greeted: bool) -> Named | None:
    """A name after closing words. In a message that greets, also a name alone on the last line."""
    for number in range(len(lines) - 1, max(len(lines) - _LAST_LINES, 1) - 1, -1):
        line = lines[number]
        if len(line.text) > _LONGEST or not (goodbye := _GOODBYE.match(line.text)):
            continue
        rest = line.after(goodbye.end())
        # `Thanks, Tom!` thanks Tom.
        below = [rest] if rest.text else lines[number + 1 : number + 3]
        for one in below:
            if named := _signed(one, any_case=not rest.text):
                return named
    if is_greeted and lines and (named := _signed_within(lines[-1])):
        return named
    if is_greeted and len(lines) > 1:
        dashes = [i for i, line in enumerate(lines[:-1]) if line.text == "--"]
        last = lines[dashes[-1] + 1] if dashes else lines[-1]
        return None if last.text.endswith(".") and last.text[-3:-2] != " " else _signed(last)
    return None


def _signed_within(line: Line) -> Named | None:
    """For a message whose line breaks were lost: `... by Friday. Thanks, Ida`."""
    tail = line.after(max(len(line.text) - _LONGEST, 0))
    for end in re.finditer("[.!?] +", tail.text):
        rest = tail.after(end.end())
        if (goodbye := _GOODBYE.match(rest.text)) and rest.text[-1].isalpha():
            return _signed(rest.after(goodbye.end()))
    return None


def _signed(line: Line, any_case: bool = False) -> Named | None:
    match = _SIGNED.fullmatch(line.text) if len(line.text) <= _LONGEST else None
    return (
        _named(line, match, any_case) if match and not _GOODBYE.fullmatch(match["name"]) else None
    )


def _named(line: Line, match: re.Match[str], any_case: bool = False) -> Named | None:
    name = match.groupdict().get("name") or ""
    is_capitalised = name[:1].isupper() and name.split()[-1][0].isupper()
    if not (is_capitalised or any_case and " " not in name) or kind_of(name) < LabelKind.NAME:
        return None
    start = line.span(match, "name")[0]
    return Named(name, (start, start + len(name)))
