"""The `turns` of an input, written out as a transcript.

Each speaker's name goes into the text, since the models read it, and it names that speaker's "I".
"""

from collections.abc import Mapping
from typing import Any

from coref_zoo.discourse.reading import transcript
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted
from coref_zoo.inference.inputs import check_keys
from coref_zoo.text.layout import Layout

_SHAPE = 'Give [{"speaker": "Ida", "text": "I sold my bike."}, ...].'


def transcript_of(turns: Any, markup: str | None) -> tuple[str, Layout]:
    if not isinstance(turns, list | tuple):
        raise CorefZooError(f"`turns` is {quoted(turns)}, not a list. {_SHAPE}")
    return transcript((checked_turn(one, number) for number, one in enumerate(turns, 1)), markup)


def checked_turn(turn: Any, number: int) -> tuple[str | None, str]:
    if not isinstance(turn, Mapping):
        raise CorefZooError(f"Turn {number} is {quoted(turn)}, not an object. {_SHAPE}")
    check_keys(turn, ("speaker", "text"), f"turn {number}")
    speaker, text = turn.get("speaker"), turn.get("text")
    if not isinstance(text, str):
        problem = "is missing" if "text" not in turn else f"is {quoted(text)}, not a string"
        raise CorefZooError(f"The `text` of turn {number} {problem}. {_SHAPE}")
    if speaker is not None and type(speaker) is not int and not isinstance(speaker, str):
        raise CorefZooError(
            f"The `speaker` of turn {number} is {quoted(speaker)}. "
            "Give a name, or null if it is not known."
        )
    return ("" if speaker is None else str(speaker).strip()) or None, text
