"""Which labels of one style are speakers.

No label is proof by itself. The evidence is that labels look like people, that they take turns,
and that what follows them is talk.
"""

import re
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from coref_zoo.discourse.conversations.evidence import (
    Talk,
    is_foreign,
    kind_of,
    speaks_of_others,
    talk_in,
)
from coref_zoo.discourse.conversations.labels import Opening, Style, time_at_start
from coref_zoo.discourse.conversations.subtitles import CUE
from coref_zoo.discourse.conversations.vocabulary import WORDS
from coref_zoo.lang.labels import LabelKind
from coref_zoo.text.layout import Line

_SAMPLE = 200  # turns that are read for signs of talk
_USUAL_TURN = 3_000  # characters; labels that are mostly further apart are strays in prose
_NARROWEST_WRAP = 50  # characters
# The times of an iPhone and of Android, which differ from those of most programs' logs.
_WHATSAPP = re.compile(r"\[(?:\d\d?[./]){2}\d+, |(?:\d\d?[./]){2}\d+,? \d\d?[:.]\d\d\D{0,6} - ")
_ENDED = re.compile(r"""[.!?…]["”»)]?$""")


class Entry(NamedTuple):
    opening: Opening
    words: str  # the first lines of what follows the label

    @property
    def key(self) -> str:
        return self.opening.label.casefold()

    @property
    def is_heading(self) -> bool:
        label = self.opening.label
        return label[0].isupper() and len(label.split()) < 3 and kind_of(label) == LabelKind.HEADING


def speakers_among(
    entries: list[Entry], style: Style, lines: list[Line], is_known: bool
) -> dict[str, str]:
    """The speaker for the key of each label that is one. Empty if this is no conversation."""
    if style in (Style.STOP, Style.ALONE):
        entries = [entry for entry in entries if _may_be_in_play(entry, style, lines)]
    entries = [entry for entry in entries if entry.words]
    if style == Style.VOICE:
        return {entry.key: entry.opening.label for entry in reversed(entries)}
    if is_known and style in (Style.TIMED, Style.TAGGED, Style.COLON):
        return _names([entry for entry in entries if len(entry.key.split()) <= 5])
    if len(entries) < 2 and style not in (Style.TIMED, Style.TAGGED):
        return {}
    kinds = {label: kind_of(label) for label in {entry.opening.label for entry in entries}}
    counts = Counter(entry.key for entry in entries)
    is_lower = 2 * sum(entry.opening.label[0].islower() for entry in entries) > len(entries)
    regulars = sum(counts[one.casefold()] > 1 for one in kinds if kinds[one] >= LabelKind.NAME)
    labelled = {entry.opening.line for entry in entries}
    talkers = {e.key for e in entries[: 10 * _SAMPLE] if _is_doubtful(e, kinds) and _talks(e)}

    def may_speak(entry: Entry) -> bool:
        kind, returns = kinds[entry.opening.label], counts[entry.key] > 1
        if style in (Style.TIMED, Style.TAGGED):
            return len(entry.key.split()) <= 5
        if kind == LabelKind.HEADING:
            return style == Style.ABOVE and returns and entry.key in talkers
        if kind == LabelKind.THING:
            return entry.key in talkers and (returns or regulars > 1)
        if style in (Style.STOP, Style.ALONE):
            return returns or kind == LabelKind.PERSON or entry.opening.label.isupper()
        if returns or style == Style.ABOVE:
            return True
        # In wrapped prose a line may open with the last word before a colon.
        number = entry.opening.line
        above = lines[number - 1].text if number and number - 1 not in labelled else ""
        if entry.opening.label[0].islower():
            return len(above) < _NARROWEST_WRAP and (is_lower or _talks(entry))
        return len(above) < _NARROWEST_WRAP or not _goes_on(above)

    kept = list(filter(may_speak, entries))
    if style in (Style.TIMED, Style.TAGGED):
        is_conversation = _is_chat(kept, kinds, lines)
    else:
        is_conversation = _is_dialogue(kept, len(entries), kinds, style, lines)
    return _names(kept) if is_conversation else {}


def _goes_on(line: str) -> bool:
    return line.endswith(",") or re.split(r"\W", line[-20:].lower())[-1] in WORDS.line_continuers


def _is_definition(words: str) -> bool:
    return words.partition(" ")[0] in WORDS.definite_articles | WORDS.indefinite_articles


def _is_doubtful(entry: Entry, kinds: dict[str, LabelKind]) -> bool:
    return kinds[entry.opening.label] <= LabelKind.THING


def _talks(entry: Entry) -> bool:
    return talk_in(entry.words) >= Talk.EXCHANGE


def _may_be_in_play(entry: Entry, style: Style, lines: list[Line]) -> bool:
    label, number = entry.opening.label, entry.opening.line
    if len(label) == 1:
        return style == Style.STOP and label in WORDS.question_labels
    if style == Style.ALONE:
        return label.isupper() and (number == 0 or not lines[number - 1].text)
    return all(word[0].isupper() for word in label.split()[:1]) and len(label.split()) <= 3


def _is_chat(entries: list[Entry], kinds: dict[str, LabelKind], lines: list[Line]) -> bool:
    """Times and tags are strong evidence, but logs and timetables have them too."""
    sample = entries[:_SAMPLE]
    people = sum(not _is_doubtful(entry, kinds) for entry in sample)
    talk = [talk_in(entry.words) for entry in sample]
    if len(sample) < 2:
        return people == 1 and talk[0] == Talk.SELF and sample[0].opening.line == 0
    if 2 * people < len(sample):
        return Talk.SELF in talk and 2 * sum(one >= Talk.EXCHANGE for one in talk) >= len(sample)
    returns = len({entry.key for entry in sample}) < len(sample)
    is_export = _WHATSAPP.match(lines[sample[0].opening.line].text)
    if returns and people == len(sample) and (is_export or _is_about_others(sample)):
        return True
    least = 0.2 if returns or Talk.SELF in talk else 0.5
    return max(talk) >= Talk.EXCHANGE and sum(map(bool, talk)) >= least * len(sample)


def _is_dialogue(
    entries: list[Entry], labels: int, kinds: dict[str, LabelKind], style: Style, lines: list[Line]
) -> bool:
    """`entries` are those of the style's `labels` that may be speakers'."""
    keys = [entry.key for entry in entries]
    if len(keys) < 2 or (len(set(keys)) < 2 and len(keys) < labels):
        return False
    if median(b.opening.name[0] - a.opening.name[0] for a, b in pairwise(entries)) > _USUAL_TURN:
        return False
    sample, counts = entries[:_SAMPLE], Counter(keys)
    changes = sum(a != b for a, b in pairwise(keys))
    take_turns = changes >= len(counts)  # somebody speaks again after another has
    most_return = 2 * sum(counts[key] > 1 for key in keys) >= len(keys)
    if is_foreign(lines):  # its words tell nothing: Norwegian `i` is no "I"
        regulars = sum(count > 1 for count in counts.values())
        is_exchange = regulars > 1 and any("?" in entry.words for entry in sample)
        return take_turns and most_return and is_exchange and _is_dense(entries, lines)
    talk = [talk_in(entry.words) for entry in sample]
    share, best = sum(map(bool, talk)) / len(talk), max(talk)
    are_people = all(kinds[entry.opening.label] == LabelKind.PERSON for entry in sample)
    if style in (Style.STOP, Style.ALONE):
        return take_turns and _is_dense(entries, lines) and share >= 0.3
    if take_turns and most_return:
        if len(entries) == labels and _is_about_others(sample):
            return True
        return share >= 0.25 and sum(one >= Talk.EXCHANGE for one in talk) >= 0.15 * len(talk)
    if not changes:
        return best == Talk.SELF and share >= 0.5 and _is_dense(entries, lines)
    # Most speak once, as the terms of a glossary do.
    if 2 * sum(_is_definition(entry.words) for entry in sample) > len(sample):
        return False
    rejected = labels - len(entries)
    if not are_people and rejected >= len(entries) and talk.count(Talk.SELF) < len(talk):
        return False
    is_spoken = are_people or style == Style.ABOVE or all(_ENDED.search(e.words) for e in sample)
    are_values = median(len(entry.words.split()) for entry in sample) < 3
    is_talk = best >= Talk.EXCHANGE if is_spoken else best == Talk.SELF and not are_values
    return is_talk and share >= 0.5 and _is_dense(entries, lines)


def _is_about_others(entries: list[Entry]) -> bool:
    """People may talk for some turns with no "I", "you" or question."""
    return 3 * sum(speaks_of_others(entry.words) for entry in entries) >= len(entries)


def _is_dense(entries: list[Entry], lines: list[Line]) -> bool:
    """Whether most paragraphs from the first label to the last have a label."""
    labelled = {entry.opening.line for entry in entries}
    between = range(entries[0].opening.line, entries[-1].opening.line)
    others = sum(
        len(lines[number].text) > time_at_start(lines[number])
        for number in between
        if number not in labelled and (not (above := lines[number - 1].text) or CUE.match(above))
    )
    is_spaced = any(not lines[number].text for number in between)
    most = len(entries) if len(entries) > 2 else 0  # two labels far apart are headlines
    return others <= most if is_spaced else len(between) < 6 * len(entries)


def _names(entries: list[Entry]) -> dict[str, str]:
    """Interviews give a name in full once, and after that a surname or initials."""
    counts = Counter(entry.key for entry in entries)
    names: dict[str, str] = {}
    in_full: dict[str, list[str]] = {}
    for entry in entries:
        if entry.key in names:
            continue
        words = re.findall(r"\w+", entry.key)
        holders = in_full.get("".join(words), [])
        names[entry.key] = holders[0] if len(holders) == 1 else entry.opening.label
        if counts[entry.key] == 1 and len(words) > 1 and all(w[1:] and w.isalpha() for w in words):
            for short in {words[0], words[-1], "".join(word[0] for word in words)}:
                in_full.setdefault(short, []).append(entry.opening.label)
    return names
