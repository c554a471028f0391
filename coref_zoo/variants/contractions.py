"""Writes `de el` as `del`: CoNLL-U corpora take such words apart, and raw text has them whole."""

import random
import re
from dataclasses import replace

from coref_zoo.document import Document, Mention, Node, Sentence, Token
from coref_zoo.lang import Language


def with_contractions(
    document: Document, language: Language, chance: random.Random | None = None
) -> Document | None:
    """Each multiword token that the language's tokenizer leaves whole becomes one word.

    Zeros stay, and tags and trees go. None for a document that has no such token.
    """
    tokens: list[Token] = []
    places: list[int] = []  # of each old word, among the new
    for sentence in document.sentences:
        whole = {
            first: (last - first + 1, token.text)
            for first, last, token in sentence.multiwords
            if len(language.cutter(token.text)) == 1
        }
        while len(places) < sentence.stop:
            word = document.tokens[len(places)]
            length, text = whole.get(len(places) - sentence.start + 1, (1, word.text))
            places += [len(tokens)] * length
            tokens.append(Token(text, speaker=word.speaker))
    if len(tokens) == len(document.tokens):
        return None
    chains = (
        tuple(_moved(m, document, places) for m in chain if not _is_part_of_a_word(m, places))
        for chain in document.chains
    )
    return replace(
        document,
        tokens=tuple(tokens),
        sentences=tuple(_moved_sentence(sentence, places) for sentence in document.sentences),
        chains=tuple(filter(None, chains)),
        text=None,
    )


def _is_part_of_a_word(mention: Mention, places: list[int]) -> bool:
    """As `lo` is of `hacerlo`."""
    place = places[mention.start]
    around = places[max(mention.start - 1, 0) : mention.end + 2]
    is_in_one = not mention.is_zero and places[mention.end] == place
    return is_in_one and around.count(place) > mention.end - mention.start + 1


def _new_id(old: int, sentence: Sentence, places: list[int]) -> int:
    """CoNLL-U's ids count from 1 in each sentence, and 0 is before its first word."""
    return old and places[sentence.start + old - 1] - places[sentence.start] + 1


def _moved(mention: Mention, document: Document, places: list[int]) -> Mention:
    def moved(node: Node) -> Node:
        return node._replace(word=_new_id(node.word, document.sentences[node.sentence], places))

    return replace(
        mention,
        start=places[mention.start],
        end=places[mention.end],
        heads=(),
        nodes=tuple(dict.fromkeys(map(moved, mention.nodes))),
        zero_head=mention.zero_head and moved(mention.zero_head),
    )


def _moved_sentence(sentence: Sentence, places: list[int]) -> Sentence:
    def moved(line: Token) -> Token:
        """Only the first parent in DEPS is kept, at which a zero is learned."""
        arc = re.match(r"(\d+)(:[^|]*)", line.deps or "")
        return Token("_", deps=arc and f"{_new_id(int(arc[1]), sentence, places)}{arc[2]}")

    empty_nodes = tuple(
        (_new_id(word, sentence, places), sub, moved(line))
        for word, sub, line in sentence.empty_nodes
    )
    return Sentence(places[sentence.start], places[sentence.stop - 1] + 1, empty_nodes=empty_nodes)
