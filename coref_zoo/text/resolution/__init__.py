"""Resolved text: third-person pronouns replaced by their chain's best name.

Where the right form is unsure the pronoun stays, and so does every other character.
"""

from coref_zoo.document import Document
from coref_zoo.text.detokenization import raw_text
from coref_zoo.text.resolution import english, russian
from coref_zoo.text.resolution.passage import Passage

__all__ = ["resolve"]

_LANGUAGES = {"en": english.edits, "ru": russian.edits}


def resolve(document: Document, language: str) -> str:
    """The document's text with its pronouns resolved; unchanged beyond English and Russian."""
    passage = Passage(raw_text(document))
    pieces, position = [], 0
    if language in _LANGUAGES:
        for group in _LANGUAGES[language](passage):
            if group and group[0].start >= position:
                for edit in group:
                    pieces += [passage.text[position : edit.start], edit.text]
                    position = edit.stop
    return "".join(pieces) + passage.text[position:]
