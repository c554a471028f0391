"""Resolved text: third-person pronouns replaced by their chain's best name.

Where the right form is unsure the pronoun stays, and so does every other character.
"""

from coref_zoo.document import Document
from coref_zoo.entities.rewriting import english, russian
from coref_zoo.entities.rewriting.chained_text import ChainedText
from coref_zoo.text.detokenization import raw_text

__all__ = ["rewrite"]

_LANGUAGES = {"en": english.edits, "ru": russian.edits}


def rewrite(document: Document, language: str) -> str:
    """The document's text with its pronouns resolved; unchanged beyond English and Russian."""
    chained = ChainedText(raw_text(document))
    pieces, position = [], 0
    if language in _LANGUAGES:
        for group in _LANGUAGES[language](chained):
            if group and group[0].start >= position:
                for edit in group:
                    pieces += [chained.text[position : edit.start], edit.text]
                    position = edit.stop
    return "".join(pieces) + chained.text[position:]
