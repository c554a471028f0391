"""The one definition of an input object, which Python, the commands and the server all take."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from typing import Any, Literal

from coref_zoo.corpora.schemes import SCHEMES
from coref_zoo.document import Document, Span
from coref_zoo.entities.known import KnownEntity
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.source import quoted
from coref_zoo.inference.arguments import is_probability
from coref_zoo.inference.languages import is_language_tag
from coref_zoo.rules import chosen_rules

SHAPES = 'Give {"document": "Some text."} or {"sentences": [["Some", "words", "."]]}.'
NOT_AN_OBJECT = f"The input is not a JSON object. {SHAPES}"
TEXT_KEYS = ("text", "document", "sentences", "turns")  # an input has one of them
PASSED_KEYS = ("id", "doc_key", "meta")  # an answer repeats them
SETTINGS = (
    *("language", "markup", "conversation", "scheme", "rules"),
    *("names", "known", "edit_threshold", "details"),
)


def _key(description: str, expected: str = "", accepts: Callable[[Any], bool] | None = None) -> Any:
    """A key that has no `accepts` is checked where its value is read."""
    metadata = {"description": description, "expected": expected, "accepts": accepts}
    return field(default=None, metadata=metadata)


def _is_string(value: Any) -> bool:
    return isinstance(value, str)


def _is_bool(value: Any) -> bool:
    return isinstance(value, bool)


def _is_markup(value: Any) -> bool:
    return isinstance(value, str) and value.strip().lower() in ("", "markdown")


@dataclass(frozen=True)
class InputTurn:
    text: str
    speaker: str | int | None = None


@dataclass(frozen=True)
class Input:
    """Give one of `text`, `document`, `turns` and `sentences`."""

    text: str | None = _key("Raw text", "one string; `pipe` takes many", _is_string)
    document: str | list[str] | None = _key("The same as `text`, or its words")
    turns: list[InputTurn] | None = _key("A conversation")
    sentences: list[list[str]] | None = _key("Lists of words")
    speakers: list[str | list[str | None] | None] | None = _key(
        "With `sentences`: one for each sentence or for each token"
    )
    mentions: list[Span] | None = _key("With `sentences`: the spans to cluster")
    markup: Literal["markdown"] | None = _key("Of raw text", '"markdown" or null', _is_markup)
    conversation: bool | None = _key(
        "Whether raw text is one; by default, its look decides", "true, false or null", _is_bool
    )
    language: str | None = _key("An ISO 639-1 code; by default, it is told from the text")
    genre: str | None = _key("One of the model's genres", "a string", _is_string)
    scheme: str | None = _key("One of the model's annotation schemes", "a string", _is_string)
    rules: bool | list[str] | None = _key("Whether to apply the rules, or the names of some")
    names: bool | None = _key("Whether to keep names that occur once", "true or false", _is_bool)
    known: list[KnownEntity] | None = _key("People and things whose ids the entities should get")
    edit_threshold: float | None = _key(
        "An edit's least probability", "a number from 0 to 1", is_probability
    )
    details: bool | None = _key("Whether to add mentions' candidates", "true or false", _is_bool)
    id: Any = _key("Passed through")
    doc_key: Any = _key("Passed through")
    meta: Any = _key("Passed through")


INPUT_KEYS = {key.name: key.metadata for key in fields(Input)}


def parse_input(inputs: Any) -> Input:
    """From a string or a mapping. The annotation in a corpus's line is passed over."""
    if isinstance(inputs, str):
        return Input(text=inputs)
    if not isinstance(inputs, Mapping):
        raise CorefZooError(f"The input is of type {type(inputs).__name__}. Give a string or dict.")
    given = {key: value for key, value in inputs.items() if value is not None}
    if "clusters" in given:
        check_spelling(given)
        given = {key: value for key, value in given.items() if key in INPUT_KEYS}
    check_keys(given, INPUT_KEYS)
    for key, value in given.items():
        if (accepts := INPUT_KEYS[key]["accepts"]) and not accepts(value):
            raise CorefZooError(f"`{key}` is {quoted(value)}. Give {INPUT_KEYS[key]['expected']}.")
    return Input(**given)


def check_keys(given: Iterable[Any], known: Collection[str], owner: str = "the input") -> None:
    for key in (key for key in given if key not in known):
        nearest = get_close_matches(str(key).lower(), known, n=1)
        hint = f"The nearest is `{nearest[0]}`" if nearest else f"Those are {', '.join(known)}"
        cure = "Data of your own goes under the input's `meta`."
        if nearest == ["edit_threshold"]:
            cure = "The links' `threshold` is set with the model, for all inputs."
        raise CorefZooError(f"{quoted(key)} is not a key of {owner}. {hint}. {cure}")


def check_spelling(row: Mapping[Any, Any]) -> None:
    """A row may have any column, but for one whose name and value are both like a setting's."""
    of_words = ("speakers", "mentions") if isinstance(row.get("sentences"), list) else ()
    for key in (key for key in row if key not in INPUT_KEYS):
        if get_close_matches(str(key).lower(), _taking(row[key]) + of_words, 1, 0.8):
            check_keys([key], INPUT_KEYS)


def _taking(value: Any) -> tuple[str, ...]:
    """The names of the keys that could have this value."""
    if isinstance(value, bool):
        return "conversation", "rules", "no_rules", "details"
    if isinstance(value, str):
        return ("scheme",) if value in SCHEMES else ("markup",) if value == "markdown" else ()
    if isinstance(value, list):
        names = [rule.name for rule in chosen_rules()]
        return ("rules",) if value and value[0] in names else ()
    return ("edit_threshold", "threshold") if is_probability(value) else ()


def row_as_input(row: Mapping[Any, Any]) -> dict[str, Any]:
    """A table's row, with the columns that are not an input's under `meta`."""
    check_spelling(row)
    given = {key: value for key, value in row.items() if key in INPUT_KEYS}
    for key, kind in (("details", bool), ("names", bool), ("known", list)):  # common as columns
        if not isinstance(given.get(key), kind | None):
            del given[key]
    if not is_language_tag(given.get("language")):  # a column may hold `English` or `Python`
        given.pop("language", None)
    others = {key: value for key, value in row.items() if key not in given or key == "meta"}
    return given | {"meta": others} if others.keys() - {"meta"} else given


def json_input(value: Any) -> Mapping[str, Any] | Document | Exception:
    """In JSON, a bare string is not an input."""
    is_input = isinstance(value, Mapping | Document | Exception)
    return value if is_input else CorefZooError(NOT_AN_OBJECT)


def passed_keys(inputs: Any) -> dict[str, Any]:
    """What an answer repeats of its input, even of a bad one."""
    if isinstance(inputs, Document):
        return {"id": inputs.id}
    keys = PASSED_KEYS if isinstance(inputs, Mapping) else ()
    return {key: inputs[key] for key in keys if key in inputs}
