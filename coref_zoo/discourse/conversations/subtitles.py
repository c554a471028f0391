"""What SRT, WebVTT, SBV and Whisper's output have beside their words and speakers.

Parsers of these formats give no offsets, which every token needs.
"""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from coref_zoo.text.layout import Layout, Line

_CLOCK = r"(?:\d{1,3}:){1,2}\d\d?(?:[.,]\d{1,3})?"
_SECONDS = r"\d+\.\d+s"
CUE = re.compile(
    rf"\[(?:{_CLOCK}|{_SECONDS}) ?--?> ?(?:{_CLOCK}|{_SECONDS})\]\s*"
    rf"|{_CLOCK}(?:\s*-->\s*|(?<=\.\d{{3}}),){_CLOCK}(?:\s+\w+:\S+)*$"
)
_ID = re.compile(r"\d+|[\da-f/-]{30,}")
_BLOCK = re.compile(r"WEBVTT(?!\S)|NOTE(?!\S)|STYLE$|REGION$")
_MARKUP = re.compile(
    r"(?i)</?(?:[ibuc]|font|lang|ruby|rt)(?:[. ][^<>]{0,80})?>|</v>|<[\d:.]{9,13}>"
    r"|\{\\[^{}]{1,80}\}|\[SPEAKER_TURN\]|(?P<character>&#?\w{1,32};)"
)


def subtitle_layout(lines: list[Line]) -> Layout | None:
    """None if these are no subtitles. The times are not hidden here, since they tell of turns."""
    is_cue = [bool(CUE.match(line.text)) for line in lines]
    if not any(is_cue):
        return None
    is_vtt = next(line for line in lines if line.text).text.startswith("WEBVTT")
    layout, is_in_block = Layout(), False
    for number, line in enumerate(lines):
        is_first = number == 0 or not lines[number - 1].text
        if is_first or is_cue[number]:
            is_in_block = is_vtt and bool(_BLOCK.match(line.text))
        is_above_cue = any(is_cue[number + 1 : number + 2]) and not is_cue[number]
        is_id = is_above_cue and (is_vtt and is_first or _ID.fullmatch(line.text))
        if is_in_block or is_id:
            layout.hidden.append((line.start, line.stop))
            continue
        for match in _MARKUP.finditer(line.text):
            is_word = match["character"] and html.unescape(match[0]).strip("\xa0\u200e\u200f")
            (layout.wholes if is_word else layout.hidden).append(line.span(match))
    return layout


def cut_at_voices(lines: Iterator[Line]) -> Iterator[Line]:
    """A line of WebVTT may hold the words of several speakers."""
    for line in lines:
        later = [tag.start() for tag in re.finditer("<v[ .]", line.text) if tag.start() > 2]
        for start, stop in pairwise([0, *later, len(line.text)]):
            yield Line(line.start + start, line.text[start:stop].rstrip())
