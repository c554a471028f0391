"""Predicted zeros, such as dropped subjects: in an answer, and as a document's empty nodes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from coref_zoo.document import Document, Mention, Span, Token


class Zero(NamedTuple):
    """What a model decides of a mention that is not written."""

    before: int  # the next word
    mention: Span | None  # a written mention of its chain
    first: int  # `before` of the zero that its links lead back to, which may be itself
    probability: float = 1.0  # that there is a zero, and that its link, if it has one, is right
    log_odds: float = 0.0  # of the same, before calibration


@dataclass(frozen=True)
class FoundZero:
    """A zero in an answer.

    Attributes:
        before: The next token.
        cluster: None if no written mention is in its chain.
        probability: That there is a zero, and that its link, if it has one, is right.
        first_zero: `before` of its chain's first zero, which tells chains without a cluster apart.
    """

    before: int
    cluster: int | None
    probability: float
    first_zero: int


def found_zeros(zeros: Iterable[Zero], clusters: Sequence[Sequence[Span]]) -> list[FoundZero]:
    cluster_of = {span: number for number, cluster in enumerate(clusters) for span in cluster}
    firsts: dict[tuple[str, int], int] = {}
    found = []
    for zero in zeros:
        cluster = cluster_of.get(zero.mention) if zero.mention else None
        chain = ("zeros", zero.first) if cluster is None else ("cluster", cluster)
        first = firsts.setdefault(chain, zero.before)
        found.append(FoundZero(zero.before, cluster, round(zero.probability, 4), first))
    return found


def zeros_in(answer: Mapping[str, Any]) -> list[Zero]:
    """From the `zeros` and `clusters` of an answer as JSON."""
    zeros = []
    for one in answer["zeros"]:
        span = None if one.get("cluster") is None else answer["clusters"][one["cluster"]][0]
        zeros.append(
            Zero(one["before"], span and tuple(span), one.get("first_zero", one["before"]))
        )
    return zeros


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
    tokens = tuple(map(_without_empty_parents, document.tokens))
    return replace(document, tokens=tokens, sentences=sentences, chains=tuple(map(tuple, chains)))


def _without_empty_parents(token: Token) -> Token:
    """UD's validator wants a way from every word to the root, so the tree's arc fills a gap."""
    arcs = token.deps.split("|") if token.deps else []
    kept = [arc for arc in arcs if "." not in arc.partition(":")[0]]
    if token.parent is not None and token.deprel and (not kept or kept != arcs):
        kept = [f"{token.parent}:{token.deprel}"]
    return token if kept == arcs else replace(token, deps="|".join(kept) or None)
