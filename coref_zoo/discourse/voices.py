"""Whose words a mention stands in, as a model sees it: a speaker's, or a turn of direct speech.

Models are trained on these values, so a change here changes what their weights mean.
"""

import re
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from coref_zoo.document import Document, Span
from coref_zoo.lang import Language, by_alphabet
from coref_zoo.text.speech import quotation_turns

_REMARK = 3  # words from a turn of speech within which its speaker is named: `, said old Tom`


class Voice(NamedTuple):
    """Speakers are None if the input does not name them, and inside a quotation."""

    turn: int = 0  # of direct speech; 0 outside it
    speaker: str | None = None
    before: str | None = None  # the one who spoke last before this speaker
    after: str | None = None  # and the one who speaks next


class Voices:
    """`turns` is `speech_turns(document, language)`."""

    def __init__(self, document: Document, turns: list[int], language: Language) -> None:
        self._words = document.words
        self._voices: list[Voice] = []
        runs = [
            (speaker, [token.text for token in tokens])
            for speaker, tokens in groupby(document.tokens, lambda token: token.speaker)
        ]
        speakers = [None, *(speaker for speaker, _ in runs), None]
        for number, (speaker, words) in enumerate(runs):
            start = len(self._voices)
            if speaker is None:
                self._voices += [Voice(turn) for turn in turns[start : start + len(words)]]
                continue
            # A dash opens no dialogue in a named speaker's words, and a quotation ends with them.
            own = Voice(0, speaker, speakers[number], speakers[number + 2])
            self._voices += [
                Voice(start + turn) if turn else own for turn in quotation_turns(words, language)
            ]
        self._called = _ways_to_call({speaker for speaker in speakers if speaker})

    def at(self, word: int) -> Voice:
        return self._voices[word]

    def speaker_called(self, words: list[str]) -> str | None:
        """The one speaker whose name, or first name, these words are."""
        return self._called.get(_letters("".join(words))) if self._called else None

    def reported_turn(self, span: Span) -> int:
        """The turn that a mention in narration seems to speak, as in `"Go," said Ann`; else 0."""
        start, end = span
        if self._voices[start].turn or self._voices[end].turn:
            return 0
        between: list[str] = []
        for index in range(start - 1, max(start - _REMARK - 3, -1), -1):
            if turn := self._voices[index].turn:
                if _is_remark(self._words[index], between[::-1], self._words[start]):
                    return turn
                break
            between.append(self._words[index])
        between = []
        for index in range(end + 1, min(end + _REMARK + 3, len(self._words))):
            if turn := self._voices[index].turn:
                return turn if _is_introduction(between) else 0
            between.append(self._words[index])
        return 0


def _is_remark(last_spoken: str, between: list[str], first: str) -> bool:
    """Whether a mention's `first` word is the subject in `"Go," said Ann` or `"Go," she said`."""
    words = [word for word in between if word[0].isalnum()]
    goes_on = "," in (last_spoken, *between[:2]) or [*words, first][0][0].islower()
    return len(words) <= 1 and "." not in between and goes_on


def _is_introduction(between: list[str]) -> bool:
    """Whether these words can follow the subject in `Ann said, "Go."`"""
    words = [word for word in between if word[0].isalnum()]
    has_ended = any(word in (".", "!", "?") for word in between)
    return 1 <= len(words) <= 2 and not has_ended and ("," in between or ":" in between)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower().replace("ё", "е"))


def _ways_to_call(speakers: set[str]) -> dict[str, str]:
    """Corpora write `Ida Berg`, `Ida_Berg` or `IdaBerg`. A name that two speakers have is none."""
    holders = defaultdict(set)
    for speaker in speakers:
        holders[_letters(speaker)].add(speaker)
        first, *others = re.split(r"[\s_]+|(?<=[a-zа-я]{2})(?=[A-ZА-Я])", speaker.strip())
        title = by_alphabet(first).titles.get(_letters(first))
        if others and others[0][:1].isupper() and not (title and title.is_trained):
            holders[_letters(first)].add(speaker)
    return {name: min(found) for name, found in holders.items() if len(found) == 1 and name[1:]}
