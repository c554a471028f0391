"""The ways in which chats, transcripts, subtitles and plays open a turn."""

import html
import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from coref_zoo.discourse.conversations.subtitles import CUE
from coref_zoo.discourse.conversations.vocabulary import PATTERNS, SHORT_TITLE
from coref_zoo.document import Span
from coref_zoo.text.layout import Line

_CLOCK = (
    r"\d\d?:(?:\d\d?:\d\d?|\d\d)(?:[.,]\d{1,6})?"
    rf"(?:\s?[ap]\.?\s?m\b\.?| {PATTERNS.after_hour}\b)?"
)
_MONTH = rf"{PATTERNS.month}\w*\.?"
_DAY = (
    rf"(?:\d{{1,4}}[./-]\d\d?(?:[./-]\d{{1,4}})?|(?:{_MONTH} \d\d?(?:st|nd|rd|th)?"
    rf"|\d\d?\.?[ -]{_MONTH})(?:,? \d{{4}}{PATTERNS.after_year}?|-\d{{2,4}})?"
    rf"|\b{PATTERNS.named_day})"
)
_STAMP = (
    rf"(?:{_DAY}(?:T|,?\s+)(?:{PATTERNS.before_hour} |- )?){{0,2}}{_CLOCK}"
    rf"(?:Z| ?(?:UTC|GMT|MSK)?[+-]\d\d:?\d\d| UTC| GMT)?(?:,? {_DAY})?"
)
_TIME = rf"(?i:[\[(]?{_STAMP}(?:\s*(?:-->|-|–)\s*{_CLOCK})?[\])]?)"

# WhatsApp's time follows the phone's language, so the words around its hour may be any.
DATED = re.compile(
    r"\[?\d{1,4}(?:[./-] ?\d{1,4}){2}[^\d:]{1,12}\d\d?(?:[:.]\d\d){1,2}"
    r"(?: ?[AP]\.?M\.?|[^\d:\]A-ZА-Я]{0,18}?)(?:\] *| [-–] |: )\s*"
)
_LEAD = re.compile(rf"{_TIME}(?:\s*[-–—|]\s+|:?\s+|$|(?<=[\])]))|{PATTERNS.time_ago}$")
_IRC_NOTICE = re.compile(r"(?:\*\*\*|-!-|-->|<--|===|--- (?:Log|Day))\s")
_NAME = (
    r"(?P<name>\+\d+ \(\d+\)[\d -]{1,20}\d"  # a telephone number
    r"|[\w@+\u2600-\u27bf\U0001f300-\U0001faff][^:()\[\]<>,;!?\"«»=*|/\\\t]{0,47}?(?<! ))"
)
_SURNAME_FIRST = r"(?P<name>[A-ZА-ЯЁ][\w'’-]+, [A-ZА-ЯЁ][\w'’-]+(?: [A-Z]\.?)?)"
_ASIDE = r"(?:\s*[(\[][^()\[\]]{1,60}[)\]]|(?:,| \|)[^,:.!?]{2,60}?(?<! ))??"  # a role, a direction
_MARK = r"(?:(?:[-–—•*~]|>>?|\d{1,4}[.)] )\s*)?\**"
_COLON = r"\s*\**[:：](?!//|:\w|\d\d)\**"
_QUOTED = r'["“«][^"“”«»]*["”»]'
_HTML = r"<(?i:[abip]|br|[duo]l|li|d[dt]|t[dhr]|h\d|div|span|title|table)>"
_LONGEST_OPENING = 200  # characters


class Style(Enum):
    """How a label stands in its line."""

    TIMED = auto()  # `[10:02] Ida: Hello`, `Ida (10:02): Hello`
    TAGGED = auto()  # `<ida> hello`
    VOICE = auto()  # `<v Ida>Hello`, `(speaker 0) Hello`: only a speaker is marked so
    ABOVE = auto()  # `Ida Berg  10:02 AM`, and the words on the next line
    COLON = auto()  # `Ida: Hello`
    BRACKETS = auto()  # `[Ida] Hello`
    STOP = auto()  # `IDA. Hello`
    ALONE = auto()  # `IDA`, and the words on the next line


# The styles that programs write.
STAMPED = (Style.TIMED, Style.TAGGED, Style.VOICE, Style.ABOVE)

# What may follow a time or stand without one, with its style in each case.
_PATTERNS = [
    (re.compile(pattern), timed, untimed)
    for pattern, timed, untimed in (
        (r"(?:- ?)?<v(?:\.[\w.-]+)?\s+(?P<name>[^<>\s][^<>]{0,99})>", Style.VOICE, Style.VOICE),
        (r"[(\[](?P<name>(?i:speaker)[ _]?\d+)[)\]]:?", Style.VOICE, Style.VOICE),
        (rf"(?!{_HTML})<[ @+%~&]?(?P<name>[^\s<>/@]{{1,32}})>(?=\s|$)", Style.TAGGED, Style.TAGGED),
        (
            rf"{PATTERNS.chat_from}\s+{_NAME}{_ASIDE}"
            rf"(?:\s+{PATTERNS.chat_to}\s[^:]{{1,80}})?\s*:",
            Style.TIMED,
            None,
        ),
        (rf"{_SURNAME_FIRST}{_ASIDE}:(?!\S)", Style.TIMED, None),
        (rf"{_SURNAME_FIRST}{_ASIDE}$", Style.ABOVE, None),
        (rf"{_SURNAME_FIRST}{_ASIDE}\s+{_TIME}$", None, Style.ABOVE),
        (r"(?P<name>[@+]?\w[^\t:]{0,47})\t(?=\s*\S)", Style.TIMED, None),
        (rf"{_MARK}{_NAME}{_ASIDE}[\s,*-]{{0,40}}(?<![\d:./]){_TIME}{_COLON}", None, Style.TIMED),
        (rf"{_MARK}\[?{_NAME}\]?{_ASIDE}\s*[\[(]{_TIME}(?<=[\])])\s+(?=\S)", None, Style.TIMED),
        (rf"\[?{_NAME}{_ASIDE}(?: ?:[\w+-]+:)?[\s,·•|—–\]-]{{1,40}}{_TIME}$", None, Style.ABOVE),
        (rf"{_MARK}\[?{_NAME}\]?{_ASIDE}{_COLON}", Style.TIMED, Style.COLON),
        (rf"\[{_NAME}\]\s+(?=\S)", Style.TIMED, Style.BRACKETS),
        # A contact may have any name.
        (rf'(?P<name>[^\s:"“«*<-](?:[^:"“«]|{_QUOTED}){{0,47}}):(?!\S)', Style.TIMED, None),
        (rf"{_NAME}{_ASIDE}$", Style.ABOVE, Style.ALONE),
        (
            rf"_?(?P<name>(?:{SHORT_TITLE}\. )?[^\W\d_][\w'’ -]{{0,40}}?(?<! ))"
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
    has_colon: bool


def find_openings(lines: list[Line]) -> Iterator[Opening]:
    """The lines that look as if they opened a turn. A line may look so in several styles."""
    beside_times = _names_beside_times(lines)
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
            if style == Style.ALONE and number in beside_times:
                yield _opening(Style.ABOVE, number, rest, match)
            yield _opening(style, number, rest, match)
            if style in STAMPED:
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
    start = line.text[:_LONGEST_OPENING]
    lead = CUE.match(start) or DATED.match(start) or _LEAD.match(start)
    return lead.end() if lead else 0


def is_notice(line: Line, style: Style) -> bool:
    """Whether a line that opens no turn is a chat program's own: `You were added`."""
    start = line.text[:_LONGEST_OPENING]
    if style == Style.TIMED:
        lead = DATED.match(start)
        return lead is not None and ": " not in re.sub(_QUOTED, "", start[lead.end() :])
    lead = _LEAD.match(start)
    return bool(_IRC_NOTICE.match(start, lead.end() if lead else 0))


def _is_bare(line: str) -> bool:
    """Whether a line is only a name and any aside, and not what somebody says."""
    name = line.partition("(")[0].rstrip()
    if not name or name[-1] in ".…!?" or name.isdigit():
        return False
    return " " not in name or not any(map(str.islower, name.split()))


def _names_beside_times(lines: list[Line]) -> set[int]:
    """Of the lines that are only a time, either all have their names above or all below."""
    times = [n for n, line in enumerate(lines) if 0 < time_at_start(line) == len(line.text)]
    sides = (
        {
            number + step
            for number in times
            if 0 <= number + step < len(lines) and _is_bare(lines[number + step].text)
        }
        for step in (-1, 1)
    )
    return max(sides, key=len)


def _opening(style: Style, number: int, line: Line, match: re.Match[str]) -> Opening:
    """Only the name, an aside and the colon or full stop after them are words."""
    label = match["name"].rstrip(" -–—~") or match["name"]
    start = line.span(match, "name")[0]
    stop, end = start + len(label), line.span(match)[1]
    if style in (Style.COLON, Style.STOP, Style.ALONE):
        stars = re.finditer(r"[*_]+|^\]", match[0][stop - line.start :])
        hidden = [(stop + star.start(), stop + star.end()) for star in stars]
    else:
        hidden = [(stop, end - match[0].endswith(":"))]
    body = line.after(match.end())
    label = " ".join((html.unescape(label) if ";" in label else label).split()) or label
    hidden.append((line.start, start))
    return Opening(style, number, (start, stop), label, body, hidden, match[0].endswith(":"))
