"""Carries a text's tokens from the process that cut it to the one that writes the output."""

from itertools import pairwise
from typing import Any

from coref_zoo.document import Document, Sentence, Token
from coref_zoo.inference.results import Result

READING = "reading"  # the key of an answer that holds what its other keys do not tell


def with_reading(result: Result) -> dict[str, Any]:
    """The result as JSON, with all that `document_in` needs."""
    document = result.analysis.document
    reading = {
        "genre": document.genre,
        "has_text": document.text is not None,
        "tokens": [(token.chars, token.speaker) for token in document.tokens],
    }
    return result.to_json() | {READING: reading}


def document_in(answer: dict[str, Any]) -> Document:
    """The document as the model read it, without chains."""
    reading = answer[READING]
    tokens = tuple(
        Token(word, chars=chars and tuple(chars), speaker=speaker)
        for word, (chars, speaker) in zip(answer["document"], reading["tokens"], strict=True)
    )
    bounds = pairwise([*answer["sentence_starts"], len(tokens)])
    sentences = tuple(Sentence(start, stop) for start, stop in bounds)
    text = answer["text"] if reading["has_text"] else None
    return Document("document", tokens, sentences, genre=reading["genre"], text=text)
