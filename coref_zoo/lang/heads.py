"""What finding the head word of a span takes in any language: tags and trees."""

from coref_zoo.document import Document, Token

_PENN = {"NN": "NOUN", "NNS": "NOUN", "NNP": "PROPN", "NNPS": "PROPN", "PRP": "PRON", "CD": "NUM"}


def word_class(token: Token) -> str | None:
    """The word's universal class, with Penn Treebank tags as a stand-in. None if it has no tag."""
    if token.upos:
        return token.upos
    return _PENN.get(token.xpos, "X") if token.xpos and token.xpos.isupper() else None


def top_of_tree(document: Document, words: list[int], start: int, end: int) -> int:
    """The word nearest to the root, among those of the span's first sentence."""
    sentence = document.sentences[document.sentence_of(words[0])]

    def above(word: int) -> int:
        return sentence.start + (document.tokens[word].parent or 0) - 1

    def depth(word: int) -> int:
        found = document.depths[word]
        return len(document.tokens) if found is None else found

    inside = range(max(start, sentence.start), end + 1)
    tops = [word for word in words if word < sentence.stop and above(word) not in inside]
    return tops[0] if len(tops) == 1 else min(tops or words[:1], key=depth)
