"""Decides whether the lines that look like turns are a conversation, and who speaks in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from coref_zoo.discourse.conversations.labels import (
    Opening,
    Style,
    find_openings,
    is_cue,
    openings_within,
    time_at_start,
)
from coref_zoo.discourse.conversations.speaking_labels import Entry, speakers_among
from coref_zoo.document import Span
from coref_zoo.text.layout import Label, Layout, Line, Turn

_LONGEST_TURN = 20_000  # characters; after a longer stretch without labels, prose has resumed
_SUBTITLE_TAG = re.compile(r"</?(?:[ibuc]|font)\b[^<>]{0,60}>|</v>")
_QUOTED = re.compile(r'["“«][^"“”«»]+(["”»])[.!?]?')
_TIMED = (Style.TIMED, Style.TAGGED, Style.ABOVE)


def transcript_layout(lines: list[Line], is_known: bool) -> Layout | None:
    filled = [line for line in lines if line.text]
    if len(filled) == 1:
        if not any(mark in filled[0].text for mark in ":：<"):  # no other label can stand alone
            return None
        lines = list(openings_within(filled[0]))
    by_style: dict[Style, dict[int, Opening]] = defaultdict(dict)
    for opening in find_openings(lines):
        by_style[opening.style].setdefault(opening.line, opening)
    if len(by_style[Style.COLON]) > len(by_style[Style.TIMED]):  # a time on a few of its turns
        by_style[Style.COLON] |= by_style[Style.TIMED]
    best: tuple[int, Style, list[Entry], dict[str, str]] = (0, Style.COLON, [], {})
    for style in filter(by_style.get, Style):
        entries = list(_entries(lines, [opening for _, opening in sorted(by_style[style].items())]))
        speakers = speakers_among(entries, style, lines, is_known)
        count = sum(entry.key in speakers for entry in entries)
        if count > best[0]:
            best = count, style, entries, speakers
    return _layout(lines, *best[1:]) if best[0] else None


def _entries(lines: list[Line], openings: list[Opening]) -> Iterator[Entry]:
    for opening, after in zip(openings, [*openings[1:], None], strict=False):
        stop = max(after.line if after else len(lines), opening.line + 1 + (not opening.body.text))
        near = lines[opening.line + 1 : min(stop, opening.line + 8)]
        if opening.body.text.istitle() and opening.body.text[-1].isalnum():
            near = []  # it is a value, as in `By: Ida Berg`
        below = (line.after(time_at_start(line)).text for line in near)
        yield Entry(opening, "\n".join([opening.body.text, *below]).strip().partition("\n\n")[0])


def _layout(
    lines: list[Line], style: Style, entries: list[Entry], speakers: dict[str, str]
) -> Layout:
    has_cues = any(map(is_cue, lines))
    layout = Layout(hidden=list(_times(lines, has_cues)))
    # Where a time marks each message, a heading is a part of one. Elsewhere it ends the turn.
    entries = [
        one for one in entries if one.key in speakers or style == Style.COLON and one.is_heading
    ]
    stops = [*(entry.opening.line for entry in entries[1:]), len(lines)]
    turns = [(e, stop) for e, stop in zip(entries, stops, strict=True) if e.key in speakers]
    is_loose = style in _TIMED or has_cues or _has_loose_turns(lines, turns)
    for (opening, _), stop in turns:
        speaker, own = (
            speakers[opening.label.casefold()],
            [opening.body, *lines[opening.line + 1 : stop]],
        )
        if not is_loose or own[-1].stop - opening.body.start > _LONGEST_TURN:
            own = _first_paragraph(own)
        if style in (Style.TIMED, Style.TAGGED) and time_at_start(lines[opening.line]):
            own = _before_notice(own)
        layout.turns.append(Turn(lines[opening.line].start, own[-1].stop, speaker))
        layout.breaks += [lines[opening.line].start, own[-1].stop]
        layout.labels.append(Label(*opening.name, speaker))
        layout.hidden += [*opening.hidden, *_enclosing_marks(own)]
        if style in _TIMED:  # one who types a message ends a sentence with a line
            layout.breaks += [line.start for line in own[1:] if not has_cues]
        if style in (Style.TAGGED, Style.BRACKETS, Style.ALONE):  # no colon parts name from words
            layout.breaks.append(opening.body.start)
    return layout


def _has_loose_turns(lines: list[Line], turns: list[tuple[Entry, int]]) -> bool:
    """Whether blank lines part the turns, and some turn between two others has paragraphs."""
    seen: Counter[str] = Counter()
    for (opening, _), stop in turns[:-1]:
        own = [opening.body, *lines[opening.line + 1 : stop]]
        seen["tight" if own[-1].text else "spaced"] += 1
        seen["long"] += any(line.text for line in own[len(_first_paragraph(own)) :])
    return seen["spaced"] > seen["tight"] and seen["long"] > 0


def _first_paragraph(lines: list[Line]) -> list[Line]:
    first = next((i for i, line in enumerate(lines) if line.text), 0)
    return lines[: next((i for i in range(first + 1, len(lines)) if not lines[i].text), None)]


def _before_notice(lines: list[Line]) -> list[Line]:
    """A line with a time and no speaker is the program's: `10:02 - Ida left`."""
    return lines[: next((i for i in range(1, len(lines)) if time_at_start(lines[i])), None)]


def _times(lines: list[Line], has_cues: bool) -> Iterator[Span]:
    """The times that open lines, and all that subtitles have beside their words."""
    for before, line in zip([Line(0, ""), *lines], lines, strict=False):
        if length := time_at_start(line):
            yield line.start, line.start + length
        if has_cues:
            yield from (line.span(tag) for tag in _SUBTITLE_TAG.finditer(line.text))
        is_number = is_cue(line) and re.fullmatch(r"\d+|[\da-f/-]{30,}", before.text)
        if is_number or before.text.startswith("WEBVTT"):
            yield before.start, before.stop


def _enclosing_marks(lines: list[Line]) -> list[Span]:
    """The quotation marks of a turn that is all in quotes, and still its speaker's own."""
    filled = [line for line in lines if line.text]
    match = _QUOTED.fullmatch(" ".join(line.text for line in filled))
    if not match:
        return []
    closing = filled[-1].stop - (match.end() - match.start(1))
    return [(filled[0].start, filled[0].start + 1), (closing, closing + 1)]
