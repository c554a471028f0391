"""A key and a response document as chains of mention numbers, under the rules of the key's format.

A CorefUD key follows corefud-scorer: identical mentions within a chain are reduced to one, chains
are ordered by first mention, and a mention in two chains stays in both. Any other key follows
scorer.pl: of a response mention that the key has, only the first copy stays. With
`singletons="drop"`, chains of one mention leave both sides before anything is aligned.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from coref_zoo.document import Document, Mention
from coref_zoo.errors import CorefZooError
from coref_zoo.scoring import metrics
from coref_zoo.scoring.counts import Counts
from coref_zoo.scoring.extents import Extent, Side
from coref_zoo.scoring.heads import Head, Heads, StandIn, stated_head
from coref_zoo.scoring.twins import identity, match_mentions

Match = Literal["exact", "partial", "head"]
Singletons = Literal["keep", "drop"]


@dataclass(frozen=True)
class Numbered:
    """One side of an alignment. A number that both sides use is a mention that was found."""

    document: Document
    chains: list[list[int]]
    mentions: dict[int, Mention]
    repeats: Counter[int]  # each mention's copies after the first, as the file has them


@dataclass(frozen=True)
class Alignment:
    key: Numbered
    response: Numbered
    stand_ins: set[StandIn]

    def counts(self) -> Counts:
        corefud = self.key.document.format == "corefud"
        return metrics.count(self.key.chains, self.response.chains, corefud=corefud)


def score_document(
    key: Document, response: Document, *, match: str = "exact", singletons: str = "keep"
) -> Counts:
    """One document's counts. Words are not compared, and nothing is logged."""
    return align(key, response, match=match, singletons=singletons).counts()


def align(key: Document, response: Document, *, match: str, singletons: str) -> Alignment:
    for name, value, kind in (("match", match, Match), ("singletons", singletons, Singletons)):
        if value not in get_args(kind):
            raise CorefZooError(f"{name} is {value!r}. Use one of: {', '.join(get_args(kind))}.")
    corefud = key.format == "corefud"
    heads = Heads(key, response)
    key_side = Side(key, response, corefud=corefud)
    response_side = Side(response, key, corefud=corefud)
    drop = singletons == "drop"
    key_chains, ks = _extents(key, key_side, heads.in_key, match, drop, corefud)
    chains, rs = _extents(response, response_side, heads.in_response, match, drop, corefud)
    twins = match_mentions(ks, rs, match, key_side.empty_nodes, response_side.empty_nodes)

    key_numbers = {k: number for number, k in enumerate(ks)}
    numbers = {r: key_numbers[twins[r]] if r in twins else n for n, r in enumerate(rs, len(ks))}
    numbered_key = _number(key, key_chains, ks, key_numbers)
    numbered = _number(response, chains, rs, numbers)
    if numbered.repeats and not corefud:
        numbered = replace(numbered, chains=_keep_first(numbered.chains, len(ks)))
    return Alignment(numbered_key, numbered, heads.stand_ins)


def _extents(
    document: Document,
    side: Side,
    head_of: Callable[[Mention], Head],
    match: str,
    drop: bool,
    corefud: bool,
) -> tuple[list[list[Extent]], dict[Extent, Mention]]:
    """The chains that count, in which identical mentions are equal, and their distinct mentions."""
    chains = []
    for chain in document.chains:
        # Exact matching needs heads only to tell zeros.
        pairs = [
            (side.extent(m, stated_head(m) if match == "exact" else head_of(m)), m) for m in chain
        ]
        distinct = {identity(pair[0], match): pair for pair in reversed(pairs)}
        if len(distinct) > 1 or not drop:
            chains.append(list(distinct.values()) if corefud else pairs)
    if corefud:
        chains.sort(key=lambda chain: min(extent for extent, _ in chain)[:4])
    first = {identity(pair[0], match): pair for chain in reversed(chains) for pair in chain}
    extents = [[first[identity(extent, match)][0] for extent, _ in chain] for chain in chains]
    return extents, dict(sorted(first.values(), key=lambda pair: pair[0]))


def _number(
    document: Document,
    chains: list[list[Extent]],
    mentions: dict[Extent, Mention],
    numbers: dict[Extent, int],
) -> Numbered:
    numbered = [[numbers[extent] for extent in chain] for chain in chains]
    by_number = {numbers[extent]: mention for extent, mention in mentions.items()}
    copies = Counter(number for chain in numbered for number in chain)
    repeats = Counter({number: n - 1 for number, n in copies.items() if n > 1})
    return Numbered(document, numbered, by_number, repeats)


def _keep_first(chains: list[list[int]], key_mentions: int) -> list[list[int]]:
    """The chains without later copies of the key's mentions, which have the lowest numbers."""
    seen: set[int] = set()
    kept: list[list[int]] = [[] for _ in chains]
    for chain, rest in zip(chains, kept, strict=True):
        for number in chain:
            if number >= key_mentions or number not in seen:
                rest.append(number)
                seen.add(number)
    return [chain for chain in kept if chain]
