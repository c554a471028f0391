"""Makes a document of an input's text, turns or words."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from coref_zoo.discourse.reading import layout_of, read_text
from coref_zoo.document import Document, Mention, Token
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import limits
from coref_zoo.formats.json_records import speakers_by_word, starts_after_stops
from coref_zoo.formats.source import quoted
from coref_zoo.inference.inputs import SHAPES, TEXT_KEYS, Input
from coref_zoo.inference.turns import transcript_of
from coref_zoo.text.layout import Layout


def document_of(inputs: Input, tell: Callable[[str], str]) -> tuple[Document, str]:
    """The document and its language, which `tell` gives for the text without its markup."""
    source = _source(inputs)
    if isinstance(source, Document):
        document, language = source, tell(prose_of(source))
    else:
        text, layout = source
        language = tell(layout.prose(text))
        document = read_text(text, language, layout)
    name = inputs.doc_key if inputs.id is None else inputs.id
    id = document.id if name is None else str(name)
    return replace(document, genre=inputs.genre or None, id=id), language


def prose_of(document: Document) -> str:
    return " ".join(document.words)


def _source(inputs: Input) -> Document | tuple[str, Layout]:
    """Words as a document, or a raw text with its layout."""
    text, sentences, turns = _one_text(inputs), inputs.sentences, inputs.turns
    markup = (inputs.markup or "").strip().lower() or None
    if isinstance(text, list):
        sentences = [text[a:b] for a, b in pairwise([*starts_after_stops(text), len(text)])]
    has_speakers = turns is not None or inputs.speakers is not None
    if not isinstance(text, str) and inputs.conversation not in (None, has_speakers):
        raise CorefZooError("`conversation` is for raw text. Here, the speakers are those given.")
    if sentences is not None and markup:
        raise CorefZooError("`markup` is for raw text, so give `document`, not a list of words.")
    if sentences is not None:
        return _with_speakers(_from_sentences(sentences), sentences, inputs.speakers)
    if turns is None and not isinstance(text, str):
        raise CorefZooError(f"The input has no `document` text and no `sentences`. {SHAPES}")
    if extra := [key for key in ("speakers", "mentions") if getattr(inputs, key) is not None]:
        raw = "document" if turns is None else "turns"
        raise CorefZooError(f"`{extra[0]}` counts tokens, so give `sentences`, not `{raw}`.")
    if isinstance(text, str):
        return text, layout_of(text, markup, inputs.conversation)
    return transcript_of(turns, markup)


def _one_text(inputs: Input) -> str | list[str] | None:
    """`document` or `text`, unless there are `sentences`. Any that are given must agree."""
    given = [key for key in TEXT_KEYS if getattr(inputs, key) is not None]
    for key in given[1:]:
        if key == "turns" or _letters(getattr(inputs, key)) != _letters(getattr(inputs, given[0])):
            raise CorefZooError(f"The input has both `{given[0]}` and `{key}`. Give one of them.")
    if inputs.sentences is not None:
        return None
    return inputs.text if inputs.document is None else inputs.document


def _letters(text: Any) -> str:
    return "".join(map(_letters, text) if isinstance(text, list) else str(text).split())


def _from_sentences(sentences: Any) -> Document:
    if not isinstance(sentences, list) or not all(isinstance(words, list) for words in sentences):
        raise CorefZooError(f"`sentences` is not a list of lists of words. {SHAPES}")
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
    names = speakers_by_word(speakers, sentences)
    if names is None:
        raise CorefZooError(
            f"`speakers` must have one name for each of the {len(sentences)} sentences, "
            f"or one for each of the {len(document.tokens)} tokens."
        )
    spoken = zip(document.words, names, strict=True)
    return replace(document, tokens=tuple(Token(word, speaker=name) for word, name in spoken))


def given_mentions(spans: Any, length: int) -> tuple[Mention, ...] | None:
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
