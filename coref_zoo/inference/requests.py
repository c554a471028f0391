"""One input object, checked and turned into a document."""

from dataclasses import dataclass, field, replace
from typing import Any

from coref_zoo.discourse.reading import layout_of, read_text
from coref_zoo.document import Document, Mention
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import limits
from coref_zoo.formats.source import quoted
from coref_zoo.inference.turns import transcript_of

_SHAPES = 'Give {"document": "Some text."} or {"sentences": [["Some", "words", "."]]}.'
NOT_AN_OBJECT = f"The input is not a JSON object. {_SHAPES}"


@dataclass(frozen=True)
class Request:
    document: Document
    given: tuple[Mention, ...] | None = None  # the mentions to cluster, if the user has them
    scheme: str | None = None
    passed: dict[str, Any] = field(default_factory=dict)  # keys that the result repeats
    details: bool = False
    edit_threshold: float | None = None  # replaces the resolver's for this input


def request_for(inputs: Any, language: str, needs_mentions: bool) -> Request:
    """A `Document`'s own chains serve only a model that `needs_mentions`."""
    if isinstance(inputs, Document):
        has_mentions = needs_mentions and (inputs.chains or inputs.format)
        given = inputs.bare_mentions() if has_mentions else None
        return Request(inputs, given, passed=passed_keys(inputs))
    if not isinstance(inputs, str | dict):
        raise CorefZooError(f"The input is of type {type(inputs).__name__}. Give a string.")
    return parse_request({"document": inputs} if isinstance(inputs, str) else inputs, language)


def passed_keys(inputs: Any) -> dict[str, Any]:
    if isinstance(inputs, Document):
        return {"id": inputs.id}
    keys = ("id", "doc_key", "meta") if isinstance(inputs, dict) else ()
    return {key: inputs[key] for key in keys if key in inputs}


def parse_request(inputs: Any, language: str) -> Request:
    """`document` is a text or a list of words. Only with `sentences` can more be said of them."""
    if not isinstance(inputs, dict):
        raise CorefZooError(NOT_AN_OBJECT)
    text, sentences = inputs.get("document"), inputs.get("sentences")
    if text is None and sentences is None:
        text = inputs.get("text")
    turns, markup = inputs.get("turns"), _markup(inputs)
    if turns is not None and (text is not None or sentences is not None):
        raise CorefZooError("The input has `turns` and also a text or words. Give one of them.")
    if sentences is None and isinstance(text, list):
        sentences = _split_at_stops(text)
    elif text is not None and sentences is not None and not isinstance(text, list):
        raise CorefZooError("The input has both `document` and `sentences`. Give one of them.")
    if sentences is not None and markup:
        raise CorefZooError("`markup` is for raw text, so give `document`, not a list of words.")
    if sentences is not None:
        document = _with_speakers(_from_sentences(sentences), sentences, inputs.get("speakers"))
    elif turns is None and not isinstance(text, str):
        raise CorefZooError(f"The input has no `document` text and no `sentences`. {_SHAPES}")
    elif extra := [key for key in ("speakers", "mentions") if inputs.get(key) is not None]:
        raw = "document" if turns is None else "turns"
        raise CorefZooError(f"`{extra[0]}` counts tokens, so give `sentences`, not `{raw}`.")
    elif isinstance(text, str):
        document = read_text(text, language, layout_of(text, markup, _conversation(inputs)))
    else:
        transcript, layout = transcript_of(turns, markup)
        document = read_text(transcript, language, layout)
    genre, scheme = _string(inputs, "genre"), _string(inputs, "scheme")
    name = inputs.get("id", inputs.get("doc_key"))
    document = replace(document, genre=genre, id=document.id if name is None else str(name))
    given = _mentions(inputs.get("mentions"), len(document.tokens))
    details, edit_threshold = inputs.get("details") is True, _probability(inputs, "edit_threshold")
    return Request(document, given, scheme, passed_keys(inputs), details, edit_threshold)


def _markup(inputs: dict[str, Any]) -> str | None:
    markup = (_string(inputs, "markup") or "").strip().lower()
    if markup not in ("", "markdown"):
        raise CorefZooError(f'`markup` is {quoted(inputs["markup"])}. Give "markdown" or null.')
    return markup or None


def _conversation(inputs: dict[str, Any]) -> bool | None:
    value = inputs.get("conversation")
    if value is not None and not isinstance(value, bool):
        raise CorefZooError(f"`conversation` is {quoted(value)}. Give true, false or null.")
    return value


def _probability(inputs: dict[str, Any], key: str) -> float | None:
    value = inputs.get(key)
    if value is None:
        return None
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise CorefZooError(f"`{key}` is {quoted(value)}. Give a number from 0 to 1.")
    return float(value)


def _string(inputs: dict[str, Any], key: str) -> str | None:
    value = inputs.get(key)
    if value is not None and not isinstance(value, str):
        raise CorefZooError(f"`{key}` is {quoted(value)}. Give a string.")
    return value or None


def _split_at_stops(words: list[Any]) -> list[list[Any]]:
    sentences: list[list[Any]] = [[]]
    for word in words:
        sentences[-1].append(word)
        if word in (".", "!", "?", "…"):
            sentences.append([])
    return sentences


def _from_sentences(sentences: Any) -> Document:
    if not isinstance(sentences, list) or not all(isinstance(words, list) for words in sentences):
        raise CorefZooError(f"`sentences` is not a list of lists of words. {_SHAPES}")
    if sum(map(len, sentences)) > limits.TOKENS:
        raise CorefZooError(
            f"The document is past the limit of {limits.TOKENS:,} tokens. Split it."
        )
    for words in sentences:
        for word in words:
            if not isinstance(word, str) or not word:
                raise CorefZooError(f"{quoted(word)} is not a word. Give non-empty strings.")
    return Document.from_words(sentences)


def _with_speakers(document: Document, sentences: list[list[str]], speakers: Any) -> Document:
    if speakers is None:
        return document
    shapes = (
        f"`speakers` must have one name for each of the {len(sentences)} sentences, "
        f"or one for each of the {len(document.tokens)} tokens."
    )
    if not isinstance(speakers, list):
        raise CorefZooError(shapes)
    if len(speakers) == len(sentences):
        rows = [
            names if isinstance(names, list) else [names] * len(words)
            for names, words in zip(speakers, sentences, strict=True)
        ]
        if list(map(len, rows)) != list(map(len, sentences)):
            raise CorefZooError(shapes)
        speakers = [name for row in rows for name in row]
    if len(speakers) != len(document.tokens) or any(isinstance(s, list | dict) for s in speakers):
        raise CorefZooError(shapes)
    tokens = (
        replace(token, speaker=None if name in (None, "", "-") else str(name))
        for token, name in zip(document.tokens, speakers, strict=True)
    )
    return replace(document, tokens=tuple(tokens))


def _mentions(spans: Any, length: int) -> tuple[Mention, ...] | None:
    if spans is None:
        return None
    if not isinstance(spans, list | tuple) or len(spans) > limits.MENTIONS:
        raise CorefZooError(f"`mentions` must list at most {limits.MENTIONS:,} [start, end] spans.")
    for span in spans:
        if not isinstance(span, list | tuple) or [type(bound) for bound in span] != [int, int]:
            raise CorefZooError(f"The mention {quoted(span)} is not a [start, end] pair of tokens.")
        if not 0 <= span[0] <= span[1] < length:
            raise CorefZooError(
                f"The mention {list(span)} is not within the document's {length} tokens. Spans "
                f"count from 0 through the whole document, and include their end."
            )
    return tuple(Mention(*span) for span in sorted(set(map(tuple, spans))))
