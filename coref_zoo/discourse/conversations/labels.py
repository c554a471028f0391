"""The ways in which chats, transcripts, subtitles and plays open a turn."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from coref_zoo.discourse.conversations.vocabulary import PATTERNS, SHORT_TITLE
from coref_zoo.document import Span
from coref_zoo.text.layout import Line

_CLOCK = r"\d\d?:(?:\d\d?:\d\d?|\d\d)(?:[.,]\d{1,3})?(?:\s?[ap]\.?\s?m\b\.?)?"
_MONTH = rf"{PATTERNS.month}\w*\.?"
_DAY = (
    rf"(?:\d{{1,4}}[./-]\d\d?(?:[./-]\d{{1,4}})?|(?:{_MONTH} \d\d?(?:st|nd|rd|th)?"
    rf"|\d\d? {_MONTH})(?:,? \d{{4}}{PATTERNS.after_year}?)?|\b{PATTERNS.named_day})"
)
_STAMP = (
    rf"(?:{_DAY}(?:T|,?\s+)(?:{PATTERNS.before_hour} |- )?){{0,2}}{_CLOCK}"
    rf"(?:Z| ?(?:UTC|GMT|MSK)?[+-]\d\d:?\d\d| UTC| GMT)?(?:,? {_DAY})?"
)
TIME = rf"(?i:[\[(]?{_STAMP}(?:\s*(?:-->|-|–)\s*{_CLOCK})?[\])]?)"

_LEAD = re.compile(rf"{TIME}(?:\s*[-–—|]\s+|\s+|$|(?<=[\])]))")
_CUE = re.compile(rf"{_CLOCK}\s*-->\s*{_CLOCK}")
_NAME = r"(?P<name>[\w@+][^:()\[\]<>,;!?\"«»=*|/\\\t]{0,47}?)"
_ASIDE = r"(?:\s*[(\[][^()\[\]]{1,60}[)\]]|,[^,:.!?]{2,60})??"  # a role or a stage direction
_MARK = r"(?:(?:[-–—•*~]|>>|\d{1,4}[.)] )\s*)?\**"
_COLON = r"\s*\**[:：](?!//|:\w|\d\d)\**"
_HTML = r"<(?i:[abip]|br|[duo]l|li|d[dt]|t[dhr]|h\d|div|span|title|table)>"
_LONGEST_OPENING = 200  # characters


class Style(Enum):
    """How a label stands in its line."""

    TIMED = auto()  # `[10:02] Ida: Hello`, `Ida (10:02): Hello`
    TAGGED = auto()  # `<ida> hello`, `<v Ida>Hello`
    ABOVE = auto()  # `Ida Berg  10:02 AM`, and the words on the next line
    COLON = auto()  # `Ida: Hello`
    BRACKETS = auto()  # `[Ida] Hello`
    STOP = auto()  # `IDA. Hello`
    ALONE = auto()  # `IDA`, and the words on the next line


# What may follow a time or stand without one, with its style in each case.
_PATTERNS = [
    (re.compile(pattern), timed, untimed)
    for pattern, timed, untimed in (
        (r"<v(?:\.[\w.]+)? (?P<name>[^<>]{1,60})>", Style.TAGGED, Style.TAGGED),
        (rf"(?!{_HTML})<[ @+%~&]?(?P<name>[^\s<>/@]{{1,32}})>(?=\s|$)", Style.TAGGED, Style.TAGGED),
        (
            rf"{PATTERNS.chat_from}\s+{_NAME}(?:\s+{PATTERNS.chat_to}\s[^:]{{1,80}})?\s*:",
            Style.TIMED,
            None,
        ),
        (rf"{_MARK}{_NAME}{_ASIDE}[\s,*-]*(?<![\d:./]){TIME}{_COLON}", None, Style.TIMED),
        (rf"{_MARK}{_NAME}{_ASIDE}\s*[\[(]{TIME}(?<=[\])])\s+(?=\S)", None, Style.TIMED),
        (rf"\[?{_NAME}{_ASIDE}[\s,·•|—–\]-]+{TIME}$", None, Style.ABOVE),
        (rf"{_MARK}\[?{_NAME}\]?{_ASIDE}{_COLON}", Style.TIMED, Style.COLON),
        (rf"\[{_NAME}\]\s+(?=\S)", Style.TIMED, Style.BRACKETS),
        (rf"{_NAME}{_ASIDE}$", Style.ABOVE, Style.ALONE),
        (
            rf"_?(?P<name>(?:{SHORT_TITLE}\. )?[^\W\d_][\w'’ -]{{0,40}}?)"
            r"(?:\s*\([^()]{1,100}\))?\._?(?=\s|$)",
            None,
            Style.STOP,
        ),
    )
]


class Opening(NamedTuple):
    """The start of a line that may open a turn: a label, with any time and marks."""

    style: Style
    line: int  # its number
    name: Span
    label: str
    body: Line  # what is said on the same line
    hidden: list[Span]


def find_openings(lines: list[Line]) -> Iterator[Opening]:
    """The lines that look as if they opened a turn. A line may look so in several styles."""
    for number, line in enumerate(lines):
        if not line.text:
            continue
        lead = time_at_start(line)
        rest = line.after(lead)
        start = rest.text[:_LONGEST_OPENING]
        for pattern, timed, untimed in _PATTERNS:
            style = timed if lead else untimed
            if style is None or not (match := pattern.match(start)):
                continue
            if style == Style.ALONE and _is_beside_time(lines, number) and _is_bare(match["name"]):
                yield _opening(Style.ABOVE, number, rest, match)
            yield _opening(style, number, rest, match)
            if style in (Style.TAGGED, Style.TIMED, Style.ABOVE):
                break


def openings_within(line: Line) -> Iterator[Line]:
    """A conversation whose line breaks were lost, cut where a sentence opens with `Name: `."""
    start = 0
    for match in re.finditer(r"(?<=[.!?…])[\"”»]?\s+(?=([^\W\d_]\w*(?: \w+){0,2}): )", line.text):
        is_title = re.search(
            rf"\b(?:{SHORT_TITLE}|\w)\.$", line.text[max(0, match.start() - 6) : match.start()]
        )
        if not is_title and all(word[0].isupper() or word.isdigit() for word in match[1].split()):
            yield Line(line.start + start, line.text[start : match.end()].rstrip())
            start = match.end()
    yield line.after(start)


def time_at_start(line: Line) -> int:
    """The length of the time with which a line opens, or 0."""
    if _CUE.match(line.text):
        lead = _LEAD.match(line.text)
        return lead.end() if lead and line.text.startswith("[") else len(line.text)
    lead = _LEAD.match(line.text[:_LONGEST_OPENING])
    return lead.end() if lead else 0


def is_cue(line: Line) -> bool:
    """Whether this is the line that times a subtitle."""
    return bool(_CUE.match(line.text))


def _is_bare(name: str) -> bool:
    """Whether a line is only a name, and not what somebody says."""
    words = name.split()
    if name[-1] in ".…" or name.isdigit():
        return False
    return len(words) == 1 or not any(map(str.islower, words))


def _is_beside_time(lines: list[Line], number: int) -> bool:
    near = lines[max(number - 1, 0) : number + 2]
    return any(line.text and time_at_start(line) == len(line.text) for line in near)


def _opening(style: Style, number: int, line: Line, match: re.Match[str]) -> Opening:
    """Only the name, an aside and the colon or full stop after them are words."""
    label = match["name"].rstrip(" -–—~")
    start = line.span(match, "name")[0]
    stop, end = start + len(label), line.span(match)[1]
    if style in (Style.COLON, Style.STOP, Style.ALONE):
        stars = re.finditer(r"[*_]+|^\]", match[0][stop - line.start :])
        hidden = [(stop + star.start(), stop + star.end()) for star in stars]
    else:
        hidden = [(stop, end - match[0].endswith(":"))]
    body = line.after(match.end())
    return Opening(
        style, number, (start, stop), " ".join(label.split()), body, [(line.start, start), *hidden]
    )
