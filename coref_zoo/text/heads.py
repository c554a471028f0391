"""The head word of a span: from the tree if there is one, else from tags, else from the words."""

from coref_zoo.document import Document
from coref_zoo.lang import by_alphabet


def find_head(document: Document, start: int, end: int) -> int:
    """The index of the head of the words `start` to `end`, whose alphabet tells their language.

    Where the language is known, call its own `find_head`.
    """
    return by_alphabet("".join(document.words[start : end + 1])).find_head(document, start, end)
