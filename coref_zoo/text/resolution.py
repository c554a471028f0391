"""The resolved text of a document that has its chains, without a model."""

from coref_zoo.analysis import Analysis
from coref_zoo.document import Document
from coref_zoo.entities import NamedChains
from coref_zoo.lang import get_language
from coref_zoo.rewriting import Options, Rewriter, apply


def resolve(document: Document, language: str) -> str:
    """The document's text with its pronouns replaced by names. Its chains are taken as certain."""
    named = NamedChains(Analysis(document, get_language(language)), document.clusters())
    text = named.chained.text
    return apply(text, Rewriter(named).edits(0, len(text), Options()))
