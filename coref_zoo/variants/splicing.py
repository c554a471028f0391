"""Cuts and changes a document's words, and moves its mentions with them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from coref_zoo.document import Document, Sentence, Token


class Splice(NamedTuple):
    """The words `start` to `stop`, with `stop` excluded, become `words`. No mention may begin or
    end among them, except at their edges."""

    start: int
    stop: int
    words: Sequence[str]
    after: Sequence[str] = ()  # they follow, and are outside a mention that ends with `words`


def replacing(document: Document, start: int, stop: int, words: list[str]) -> Splice:
    """A splice whose first word gets a capital if it opens a sentence."""
    first, *rest = words
    if start in document.sentence_starts:
        first = first[0].upper() + first[1:]
    return Splice(start, stop, [first, *rest])


def spliced(document: Document, sentences: slice, splices: Sequence[Splice] = ()) -> Document:
    """Those sentences alone, with their mentions and speakers but with no tags or trees."""
    by_start = {splice.start: splice for splice in splices}
    tokens: list[Token] = []
    bounds: list[Sentence] = []
    starts: dict[int, int] = {}  # where a mention that started at an old word starts now
    ends: dict[int, int] = {}
    for sentence in document.sentences[sentences]:
        first, index = len(tokens), sentence.start
        while index < sentence.stop:
            splice = by_start.get(index) or Splice(index, index + 1, [document.words[index]])
            starts[index], ends[splice.stop - 1] = len(tokens), len(tokens) + len(splice.words) - 1
            speaker = document.tokens[index].speaker
            tokens += [Token(word, speaker=speaker) for word in (*splice.words, *splice.after)]
            index = splice.stop
        bounds.append(Sentence(first, len(tokens)))
    chains = (
        tuple(
            replace(mention, start=starts[mention.start], end=ends[mention.end], heads=())
            for mention in chain
            if mention.is_plain and mention.start in starts and mention.end in ends
        )
        for chain in document.chains
    )
    return Document(
        document.id,
        tuple(tokens),
        tuple(bounds),
        tuple(filter(None, chains)),
        genre=document.genre,
        entity_fields=document.entity_fields,
    )
