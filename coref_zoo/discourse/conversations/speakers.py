"""Which labels of one form are speakers.

No label is proof by itself. The evidence is that labels look like people, that they take turns,
and that what follows them is talk.
"""

import re
from collections import Counter
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from coref_zoo.discourse.conversations.evidence import (
    Look,
    Talk,
    look_of,
    speaks_of_others,
    talk_in,
)
from coref_zoo.discourse.conversations.heads import Form, Head
from coref_zoo.text.layout import Line

_SAMPLE = 200  # turns that are read for signs of talk
_USUAL_TURN = 3_000  # characters; labels that are mostly further apart are strays in prose
_NARROWEST_WRAP = 50  # characters
_GOES_ON = re.compile(r"(?i)(,|\b(of|to|the|an?|and|by|with|said|[вкису]))$")
_DEFINITION = re.compile("(an?|the) ")
_ENDED = re.compile(r"""[.!?…]["”»)]?$""")


class Entry(NamedTuple):
    head: Head
    words: str  # the first lines of what follows the label

    @property
    def key(self) -> str:
        return self.head.label.casefold()

    @property
    def is_heading(self) -> bool:
        label = self.head.label
        return label[0].isupper() and len(label.split()) < 3 and look_of(label) == Look.HEADING


def speakers_among(
    entries: list[Entry], form: Form, lines: list[Line], is_known: bool
) -> dict[str, str]:
    """The speaker for the key of each label that is one. Empty if this is no conversation."""
    if form in (Form.STOP, Form.ALONE):
        entries = [entry for entry in entries if _may_be_in_play(entry, form, lines)]
    entries = [entry for entry in entries if entry.words]
    if is_known and form in (Form.TIMED, Form.TAGGED, Form.COLON):
        return _names([entry for entry in entries if len(entry.key.split()) <= 5])
    if len(entries) < 2 and form not in (Form.TIMED, Form.TAGGED):
        return {}
    looks = {label: look_of(label) for label in {entry.head.label for entry in entries}}
    counts = Counter(entry.key for entry in entries)
    is_lower = 2 * sum(entry.head.label[0].islower() for entry in entries) > len(entries)
    regulars = sum(counts[one.casefold()] > 1 for one in looks if looks[one] >= Look.NAME)
    labelled = {entry.head.line for entry in entries}
    talkers = {e.key for e in entries[: 10 * _SAMPLE] if _is_doubtful(e, looks) and _talks(e)}

    def may_speak(entry: Entry) -> bool:
        look, returns = looks[entry.head.label], counts[entry.key] > 1
        if form in (Form.TIMED, Form.TAGGED):
            return len(entry.key.split()) <= 5
        if look == Look.HEADING:
            return form == Form.ABOVE and returns and entry.key in talkers
        if look == Look.THING:
            return entry.key in talkers and (returns or regulars > 1)
        if form in (Form.STOP, Form.ALONE):
            return returns or look == Look.PERSON or entry.head.label.isupper()
        if returns or form == Form.ABOVE:
            return True
        # In wrapped prose a line may open with the last word before a colon.
        number = entry.head.line
        above = lines[number - 1].text if number and number - 1 not in labelled else ""
        if entry.head.label[0].islower():
            return len(above) < _NARROWEST_WRAP and (is_lower or _talks(entry))
        return len(above) < _NARROWEST_WRAP or not _GOES_ON.search(above[-20:])

    kept = list(filter(may_speak, entries))
    if form in (Form.TIMED, Form.TAGGED):
        is_conversation = _is_chat(kept, looks)
    else:
        is_conversation = _is_dialogue(kept, len(entries), looks, form, lines)
    return _names(kept) if is_conversation else {}


def _is_doubtful(entry: Entry, looks: dict[str, Look]) -> bool:
    return looks[entry.head.label] <= Look.THING


def _talks(entry: Entry) -> bool:
    return talk_in(entry.words) >= Talk.EXCHANGE


def _may_be_in_play(entry: Entry, form: Form, lines: list[Line]) -> bool:
    label, number = entry.head.label, entry.head.line
    if len(label) == 1:
        return form == Form.STOP and label in "QAВО"
    if form == Form.ALONE:
        return label.isupper() and (number == 0 or not lines[number - 1].text)
    return all(word[0].isupper() for word in label.split()[:1]) and len(label.split()) <= 3


def _is_chat(entries: list[Entry], looks: dict[str, Look]) -> bool:
    """Times and tags are strong evidence, but logs and timetables have them too."""
    sample = entries[:_SAMPLE]
    people = sum(not _is_doubtful(entry, looks) for entry in sample)
    talk = [talk_in(entry.words) for entry in sample]
    if len(sample) < 2:
        return people == 1 and talk[0] == Talk.SELF and sample[0].head.line == 0
    if 2 * people < len(sample):
        return Talk.SELF in talk and 2 * sum(one >= Talk.EXCHANGE for one in talk) >= len(sample)
    returns = len({entry.key for entry in sample}) < len(sample)
    if returns and people == len(sample) and _is_gossip(sample):
        return True
    least = 0.2 if returns or Talk.SELF in talk else 0.5
    return max(talk) >= Talk.EXCHANGE and sum(map(bool, talk)) >= least * len(sample)


def _is_dialogue(
    entries: list[Entry], labels: int, looks: dict[str, Look], form: Form, lines: list[Line]
) -> bool:
    """`entries` are those of the form's `labels` that may be speakers'."""
    keys = [entry.key for entry in entries]
    if len(keys) < 2 or (len(set(keys)) < 2 and len(keys) < labels):
        return False
    if median(b.head.name[0] - a.head.name[0] for a, b in pairwise(entries)) > _USUAL_TURN:
        return False
    sample = entries[:_SAMPLE]
    talk = [talk_in(entry.words) for entry in sample]
    share, best = sum(map(bool, talk)) / len(talk), max(talk)
    are_people = all(looks[entry.head.label] == Look.PERSON for entry in sample)
    changes = sum(a != b for a, b in pairwise(keys))
    take_turns = changes >= len(set(keys))  # somebody speaks again after another has
    if form in (Form.STOP, Form.ALONE):
        return take_turns and _is_dense(entries, lines) and share >= 0.3
    counts = Counter(keys)
    if take_turns and 2 * sum(counts[key] > 1 for key in keys) >= len(keys):
        if len(entries) == labels and _is_gossip(sample):
            return True
        return share >= 0.25 and sum(one >= Talk.EXCHANGE for one in talk) >= 0.15 * len(talk)
    if not changes:
        return best == Talk.SELF and share >= 0.5 and _is_dense(entries, lines)
    # Most speak once, as the terms of a glossary do.
    if 2 * sum(bool(_DEFINITION.match(entry.words)) for entry in sample) > len(sample):
        return False
    rejected = labels - len(entries)
    if not are_people and rejected >= len(entries) and talk.count(Talk.SELF) < len(talk):
        return False
    is_spoken = are_people or form == Form.ABOVE or all(_ENDED.search(e.words) for e in sample)
    are_values = median(len(entry.words.split()) for entry in sample) < 3
    is_talk = best >= Talk.EXCHANGE if is_spoken else best == Talk.SELF and not are_values
    return is_talk and share >= 0.5 and _is_dense(entries, lines)


def _is_gossip(entries: list[Entry]) -> bool:
    """People may talk for some turns with no "I", "you" or question."""
    return 3 * sum(speaks_of_others(entry.words) for entry in entries) >= len(entries)


def _is_dense(entries: list[Entry], lines: list[Line]) -> bool:
    """Whether most paragraphs from the first label to the last have a label."""
    labelled = {entry.head.line for entry in entries}
    others = sum(
        bool(lines[number].text) and number not in labelled and not lines[number - 1].text
        for number in range(entries[0].head.line, entries[-1].head.line)
    )
    is_spaced = any(not line.text for line in lines[entries[0].head.line : entries[-1].head.line])
    length = entries[-1].head.line - entries[0].head.line + 1
    return others <= len(entries) if is_spaced else length <= 6 * len(entries)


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
        names[entry.key] = holders[0] if len(holders) == 1 else entry.head.label
        if counts[entry.key] == 1 and len(words) > 1 and all(w[1:] and w.isalpha() for w in words):
            for short in {words[0], words[-1], "".join(word[0] for word in words)}:
                in_full.setdefault(short, []).append(entry.head.label)
    return names
