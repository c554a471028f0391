"""Decides whether the lines that look like turns are a conversation, and who speaks in it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import takewhile

from coref_zoo.discourse.conversations.labels import (
    DATED,
    STAMPED,
    Opening,
    Style,
    find_openings,
    is_notice,
    openings_within,
    time_at_start,
)
from coref_zoo.discourse.conversations.speaking_labels import Entry, speakers_among
from coref_zoo.discourse.conversations.subtitles import CUE
from coref_zoo.discourse.conversations.vocabulary import PATTERNS
from coref_zoo.document import Span
from coref_zoo.text.layout import Label, Layout, Line, Turn

_LONGEST_TURN = 20_000  # characters; after a longer stretch without labels, prose has resumed
_PLACEHOLDER = re.compile(rf"{PATTERNS.placeholder}$")
_OTHER_VOICE = re.compile(r"[-–—]\s?\w|>>|&gt;&gt;|\(speaker \?\)")  # in subtitles
_QUOTED = re.compile(r'["“«][^"“”«»]+(["”»])[.!?]?')


def transcript_layout(text: str, lines: list[Line], is_known: bool) -> Layout | None:
    filled = [line for line in lines if line.text]
    if len(filled) == 1:
        if not any(mark in filled[0].text for mark in ":：<(["):  # no other label can stand alone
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
    return _layout(text, lines, *best[1:]) if best[0] else None


def _entries(lines: list[Line], openings: list[Opening]) -> Iterator[Entry]:
    for opening, after in zip(openings, [*openings[1:], None], strict=False):
        stop = max(after.line if after else len(lines), opening.line + 1 + (not opening.body.text))
        near = lines[opening.line + 1 : min(stop, opening.line + 8)]
        if opening.body.text.istitle() and opening.body.text[-1].isalnum():
            near = []  # it is a value, as in `By: Ida Berg`
        below = (line.after(time_at_start(line)).text for line in near)
        yield Entry(opening, "\n".join([opening.body.text, *below]).strip().partition("\n\n")[0])


def _layout(
    text: str, lines: list[Line], style: Style, entries: list[Entry], speakers: dict[str, str]
) -> Layout:
    has_cues = any(CUE.match(line.text) for line in lines)
    is_chat = style in (Style.TIMED, Style.TAGGED) and not has_cues
    layout = Layout(hidden=times_in(lines))
    # Where a time marks each message, a heading is a part of one. Elsewhere it ends the turn.
    entries = [
        one for one in entries if one.key in speakers or style == Style.COLON and one.is_heading
    ]
    stops = [*(entry.opening.line for entry in entries[1:]), len(lines)]
    turns = [(e, stop) for e, stop in zip(entries, stops, strict=True) if e.key in speakers]
    is_loose = style in STAMPED or has_cues or _has_loose_turns(lines, turns)
    if is_chat:
        labelled = {entry.opening.line for entry in entries}
        others = (line for number, line in enumerate(lines) if number not in labelled)
        layout.hidden += [(line.start, line.stop) for line in others if is_notice(line, style)]
    for (opening, _), stop in turns:
        head, speaker = lines[opening.line], speakers[opening.label.casefold()]
        if is_chat and text[opening.body.start - 1] == "\u200e":  # WhatsApp's notice on an iPhone
            layout.hidden.append((head.start, head.stop))
            continue
        own = [opening.body, *lines[opening.line + 1 : stop]]
        if not is_loose or own[-1].stop - opening.body.start > _LONGEST_TURN:
            own = _first_paragraph(own)
        if has_cues:
            own = _until(own, _is_other_voice)
        elif is_chat and DATED.match(head.text):  # a line with a time and no speaker is nobody's
            own = _until(own, lambda line: DATED.match(line.text))
        elif is_chat and time_at_start(head):
            own = _until(own, time_at_start)
        elif style == Style.TAGGED:
            own = _until(own, lambda line: line.text.startswith("* "))  # `* ida waves`
        layout.turns.append(Turn(head.start, own[-1].stop, speaker))
        layout.breaks += [head.start, own[-1].stop]
        layout.labels.append(Label(*opening.name, speaker))
        layout.hidden += [*opening.hidden, *_enclosing_marks(own)]
        if style in STAMPED and not has_cues:  # one who types a message ends a sentence with a line
            layout.breaks += [line.start for line in own[1:]]
            layout.hidden += [x.span(found) for x in own if (found := _PLACEHOLDER.search(x.text))]
        if style not in (Style.COLON, Style.STOP) and not opening.has_colon:
            layout.breaks.append(opening.body.start)  # no mark parts the name from the words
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


def _until(lines: list[Line], ends: Callable[[Line], object]) -> list[Line]:
    return [lines[0], *takewhile(lambda line: not ends(line), lines[1:])]


def _is_other_voice(line: Line) -> bool:
    return bool(_OTHER_VOICE.match(line.text, time_at_start(line)))


def times_in(lines: list[Line]) -> list[Span]:
    return [(line.start, line.start + length) for line in lines if (length := time_at_start(line))]


def _enclosing_marks(lines: list[Line]) -> list[Span]:
    """The quotation marks of a turn that is all in quotes, and still its speaker's own."""
    filled = [line for line in lines if line.text]
    match = _QUOTED.fullmatch(" ".join(line.text for line in filled))
    if not match:
        return []
    closing = filled[-1].stop - (match.end() - match.start(1))
    return [(filled[0].start, filled[0].start + 1), (closing, closing + 1)]
