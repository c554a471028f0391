"""The speaker that a chain stands for, and whether a speaker's label is a name."""

import re
from collections import Counter

from coref_zoo.document import Span
from coref_zoo.entities.chained_text import ChainedText

_NAME = re.compile(r"[^\W\d_]+(?:(?:[-'’ ]|\. ?)[^\W\d_]+){0,5}\.?")
_PARTS = frozenset(
    "speaker spk user assistant system human bot agent customer client caller operator "  # noqa: SIM905
    "interviewer interviewee participant respondent moderator host guest narrator unknown "
    "unidentified me you question answer person voice man woman male female teacher student "
    "спикер говорящий участник пользователь ассистент бот агент клиент абонент оператор "
    "интервьюер респондент модератор ведущий ведущая гость я вы вопрос ответ голос".split()
)


def speaker_of(chained: ChainedText, mentions: list[Span]) -> tuple[str | None, list[Span]]:
    """Whose are most of the chain's labels and its `I` outside quotations, and those mentions."""
    said = {}
    for mention in mentions:
        index = chained.as_pronoun(mention)
        speaker = chained.labels.get(mention) if index is None else own_speaker(chained, index)
        if speaker:
            said[mention] = speaker
    if not said:
        return None, []
    speaker = Counter(said.values()).most_common(1)[0][0]
    return speaker, [mention for mention in said if said[mention] == speaker]


def own_speaker(chained: ChainedText, index: int) -> str | None:
    """The speaker, if the word is the `I`, `me` or `my` of one that the input names."""
    is_me = chained.person(index) == "1" and chained.form(index)[0] == "Sing"
    is_me = is_me and chained.words[index].lower() != "mine"  # which stands for a thing
    has_label = is_me and chained.document.tokens[index].speaker
    return chained.voices.at(index).speaker if has_label else None


def as_name(label: str | None) -> str | None:
    """`Ida Berg` for `Ida_Berg`. None for an id or a part: `A`, `SPEAKER_01`, `Customer`."""
    name = " ".join((label or "").replace("_", " ").split())
    is_name = len(name) > 1 and _NAME.fullmatch(name)
    return name if is_name and _PARTS.isdisjoint(name.lower().split()) else None
