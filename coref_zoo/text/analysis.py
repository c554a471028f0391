"""Lemmas, word classes and features for documents that lack them."""

from coref_zoo.document import Document
from coref_zoo.lang import get_language


def analyse(document: Document, language: str, *, replace: bool = False) -> Document:
    """The document with `lemma`, `upos` and `feats` where it lacks them, or anew with `replace`.

    A language without a tagger refuses a document that lacks them.
    """
    return get_language(language).analyse(document, replace=replace)
