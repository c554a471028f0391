"""The one definition of an input object, which Python, the commands and the server all take."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, Literal

from coref_zoo.document import Document, Span
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted
from coref_zoo.inference.arguments import is_probability

SHAPES = 'Give {"document": "Some text."} or {"sentences": [["Some", "words", "."]]}.'
NOT_AN_OBJECT = f"The input is not a JSON object. {SHAPES}"
TEXT_KEYS = frozenset({"text", "document", "turns", "sentences"})  # an input has one of them
PASSED_KEYS = ("id", "doc_key", "meta")  # an answer repeats them


def _key(description: str, expected: str = "", accepts: Callable[[Any], bool] | None = None) -> Any:
    """A key that has no `accepts` is checked where its value is read."""
    metadata = {"description": description, "expected": expected, "accepts": accepts}
    return field(default=None, metadata=metadata)


def _is_string(value: Any) -> bool:
    return isinstance(value, str)


def _is_markup(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower() in ("", "markdown")


@dataclass(frozen=True)
class InputTurn:
    text: str
    speaker: str | int | None = None


@dataclass(frozen=True)
class Input:
    """Give one of `text`, `document`, `turns` and `sentences`."""

    text: str | None = _key("Raw text")
    document: str | list[str] | None = _key("The same as `text`, or its words")
    turns: list[InputTurn] | None = _key("A conversation")
    sentences: list[list[str]] | None = _key("Lists of words")
    speakers: list[str | list[str | None] | None] | None = _key(
        "With `sentences`: one for each sentence or for each token"
    )
    mentions: list[Span] | None = _key("With `sentences`: the spans to cluster")
    markup: Literal["markdown"] | None = _key("Of raw text", '"markdown" or null', _is_markup)
    conversation: bool | None = _key(
        "Whether raw text is one; by default, its look decides",
        "true, false or null",
        lambda value: isinstance(value, bool),
    )
    genre: str | None = _key("One of the model's genres", "a string", _is_string)
    scheme: str | None = _key("One of the model's annotation schemes", "a string", _is_string)
    rules: bool | list[str] | None = _key("Whether to apply the rules, or the names of some")
    edit_threshold: float | None = _key(
        "An edit's least probability", "a number from 0 to 1", is_probability
    )
    details: bool | None = _key("Whether to add the candidates of each mention")
    id: Any = _key("Passed through")
    doc_key: Any = _key("Passed through")
    meta: Any = _key("Passed through")


INPUT_KEYS = {key.name: key.metadata for key in fields(Input)}


def parse_input(inputs: Any) -> Input:
    """From a string, or a dict. Keys that are not an input's are passed over."""
    if isinstance(inputs, str):
        return Input(text=inputs)
    if not isinstance(inputs, dict):
        raise CorefZooError(f"The input is of type {type(inputs).__name__}. Give a string.")
    given = {key: value for key, value in inputs.items() if key in INPUT_KEYS and value is not None}
    for key, value in given.items():
        if (accepts := INPUT_KEYS[key]["accepts"]) and not accepts(value):
            raise CorefZooError(f"`{key}` is {quoted(value)}. Give {INPUT_KEYS[key]['expected']}.")
    return Input(**given)


def passed_keys(inputs: Any) -> dict[str, Any]:
    """What an answer repeats of its input, even of a bad one."""
    if isinstance(inputs, Document):
        return {"id": inputs.id}
    keys = PASSED_KEYS if isinstance(inputs, dict) else ()
    return {key: inputs[key] for key in keys if key in inputs}
