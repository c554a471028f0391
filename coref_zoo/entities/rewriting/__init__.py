"""Resolved text: mentions replaced by their entity's name, as a list of edits.

Where the right form is unsure the mention stays, and so does every other character.
"""

from coref_zoo.document import Document
from coref_zoo.entities.rewriting.edits import Edit, apply
from coref_zoo.entities.rewriting.rewriter import EDIT_THRESHOLD, Options, Rewriter

__all__ = ["EDIT_THRESHOLD", "Edit", "Options", "Rewriter", "apply", "rewrite"]


def rewrite(document: Document, language: str) -> str:
    """The document's text with its pronouns resolved; unchanged beyond English and Russian.

    The document's chains are taken as certain.
    """
    rewriter = Rewriter(document, language)
    return apply(rewriter.text, rewriter.edits(0, len(rewriter.text), Options()))
