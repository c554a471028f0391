import re

from coref_zoo.document import Document
from coref_zoo.text.tokenization import tokenize


def document_of(*sentences):
    return Document.from_words([sentence.split() for sentence in sentences])


def with_chains(marked, language):
    """A document from raw text in which `{1 Ida}` is a mention of chain 1."""
    text, opened, places = "", [], {}
    for piece in re.split(r"(\{\d |\})", marked):
        if piece.startswith("{"):
            opened.append((piece, len(text)))
        elif piece == "}":
            chain, start = opened.pop()
            places.setdefault(chain, []).append((start, len(text)))
        else:
            text += piece
    document = tokenize(text, language)
    starts = {token.chars[0]: index for index, token in enumerate(document.tokens)}
    ends = {token.chars[1]: index for index, token in enumerate(document.tokens)}
    return document.with_clusters([[(starts[a], ends[b]) for a, b in c] for c in places.values()])
