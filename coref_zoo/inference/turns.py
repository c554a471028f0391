"""The `turns` of an input, written out as a transcript.

Each speaker's name goes into the text, since the models read it, and it names that speaker's "I".
"""

from typing import Any

from coref_zoo.discourse.reading import layout_of
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted
from coref_zoo.text.layout import Label, Layout, Turn

_SHAPE = 'Give [{"speaker": "Ida", "text": "I sold my bike."}, ...].'


def transcript_of(turns: Any, markup: str | None) -> tuple[str, Layout]:
    """A line `Ida: I sold my bike.` for each turn. Only the turns' texts have `markup`."""
    if not isinstance(turns, list | tuple):
        raise CorefZooError(f"`turns` is {quoted(turns)}, not a list. {_SHAPE}")
    lines, layout, start = [], Layout(), 0
    for number, turn in enumerate(turns, 1):
        speaker, text = _checked(turn, number)
        label = "" if speaker is None else f"{speaker}: "
        lines.append(label + text)
        stop = start + len(lines[-1])
        layout.add(layout_of(text, markup, conversation=False), start + len(label))
        layout.turns.append(Turn(start, stop, speaker))
        layout.breaks.append(start)
        if speaker is not None:
            layout.labels.append(Label(start, start + len(speaker), speaker))
        start = stop + 1
    return "\n".join(lines), layout


def _checked(turn: Any, number: int) -> tuple[str | None, str]:
    if not isinstance(turn, dict):
        raise CorefZooError(f"Turn {number} is {quoted(turn)}, not an object. {_SHAPE}")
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
