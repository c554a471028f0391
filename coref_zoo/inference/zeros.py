"""Zeros, such as dropped subjects: what a model decides of them, and their place in a document."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from coref_zoo.document import Document, Mention, Span, Token


class Zero(NamedTuple):
    """A mention that is not written."""

    before: int  # the next word
    mention: Span | None  # a written mention of its chain
    first: int  # `before` of the zero that its links lead back to, which may be itself
    log_odds: float  # that there is a zero, and that its chain is right


def with_zeros(document: Document, zeros: Sequence[Zero]) -> Document:
    """The document with these zeros in its chains, and as its only empty nodes."""
    chains = [list(chain) for chain in document.chains]
    chain_of: dict[Span | int, list[Mention]] = {m.span: chain for chain in chains for m in chain}
    empty_nodes = defaultdict(list)
    for zero in zeros:
        following = document.node_of(zero.before)
        node = following._replace(word=following.word - 1, sub=1)
        # The CorefUD scorer pairs zeros by DEPS, and fails on one that has none.
        line = Token("_", upos="PRON", deps=f"{following.word}:nsubj")
        empty_nodes[node.sentence].append((node.word, node.sub, line))
        key = zero.mention or zero.first
        if key not in chain_of:
            chain_of[key] = [Mention(*zero.mention)] if zero.mention else []
            chains.append(chain_of[key])
        nearest = zero.before - bool(node.word)
        chain_of[key].append(Mention(nearest, nearest, nodes=(node,)))
    sentences = tuple(
        replace(sentence, empty_nodes=tuple(empty_nodes[index]))
        for index, sentence in enumerate(document.sentences)
    )
    return replace(document, sentences=sentences, chains=tuple(map(tuple, chains)))
