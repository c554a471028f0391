"""A document as it would be if its corpus marked no zeros."""

from dataclasses import replace

from coref_zoo.document import Document, Mention


def without_zeros(document: Document) -> Document:
    """No empty nodes, and no mentions that they head. Other mentions keep their words."""
    chains = (tuple(_words_of(m) for m in chain if not m.is_zero) for chain in document.chains)
    sentences = tuple(replace(sentence, empty_nodes=()) for sentence in document.sentences)
    return replace(document, sentences=sentences, chains=tuple(filter(None, chains)))


def _words_of(mention: Mention) -> Mention:
    if not mention.nodes:
        return mention
    words = tuple(node for node in mention.nodes if not node.sub)
    has_gap = len(words) <= mention.end - mention.start
    return replace(mention, nodes=words if has_gap else ())
