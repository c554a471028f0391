"""Small documents, written as text."""

from coref_zoo.document import Document


def document(text, *chains):
    """`|` parts the sentences."""
    return Document.from_words([part.split() for part in text.split("|")]).with_clusters(chains)


def mentions(found):
    return [[" ".join(found.words[a : b + 1]) for a, b in chain] for chain in found.clusters()]
