"""The speaker that a chain stands for, and whether a speaker's label is a name."""

import re
from collections import Counter

from coref_zoo.analysis import Analysis
from coref_zoo.document import Span
from coref_zoo.lang import Language
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.mention_name import MentionName

_NAME = re.compile(r"[^\W\d_]+(?:(?:[-'’ ]|\. ?)[^\W\d_]+){0,5}\.?")


def speaker_of(
    chained: ChainedText, analysis: Analysis, mentions: list[Span]
) -> tuple[str | None, list[Span]]:
    """The speaker to whom most of a chain's labels and its `I` belong, and those mentions."""
    speakers = {}
    for mention in mentions:
        index = chained.as_pronoun(mention)
        speaker = chained.labels.get(mention) if index is None else speaker_of_i(analysis, index)
        if speaker:
            speakers[mention] = speaker
    if not speakers:
        return None, []
    speaker = Counter(speakers.values()).most_common(1)[0][0]
    return speaker, [mention for mention in speakers if speakers[mention] == speaker]


def speaker_of_i(analysis: Analysis, index: int) -> str | None:
    """The speaker, if the word is the `I`, `me` or `my` of one whom the input names."""
    speaker = analysis.speakers.speaker_at(index)
    pronoun = analysis.language.pronoun(analysis.document.words[index]) if speaker else None
    return speaker if pronoun and pronoun.is_speaker else None


def as_name(label: str | None, language: Language) -> str | None:
    """`Ida Berg` for `Ida_Berg`. None for an id or a role: `A`, `SPEAKER_01`, `Customer`."""
    name = " ".join((label or "").replace("_", " ").split())
    is_name = len(name) > 1 and _NAME.fullmatch(name)
    is_role = not language.words.unnamed_speakers.isdisjoint(name.lower().split())
    return name if is_name and not is_role else None


def label_name(label: str, language: Language) -> MentionName:
    """A label as a name to look up. It is a proper one unless it is an id or a role."""
    text = as_name(label, language)
    name = MentionName((0, 0), None, text or label, frozenset(), is_proper=text is not None)
    return name.of_person(language) if text else name
