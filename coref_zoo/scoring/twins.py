"""Which response mention stands for which key mention, one to one, as in corefud-scorer.

1. Zeros of one sentence are paired by 10 × F1 of their DEPS + F1 of their parents.
2. Identical mentions are paired: the same words, and under `head` the same head. `exact` ends here.
3. The rest are paired for the greatest sum of |k∩r| / |k|. `partial` allows a pair if r lies within
   k and holds k's head; `head` allows it if the heads are the same word.
"""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Iterator

from coref_zoo.document import Token
from coref_zoo.scoring.bipartite import Pair, Weights, best_pairs_with_official_ties
from coref_zoo.scoring.extents import Extent, Runs

EmptyNodes = dict[int, tuple[int, Token]]  # position: sentence, line


def identity(extent: Extent, match: str) -> tuple[Runs, int | None]:
    return extent.runs, extent.head if match == "head" else None


def match_mentions(
    key: Iterable[Extent],
    response: Iterable[Extent],
    match: str,
    key_nodes: EmptyNodes,
    response_nodes: EmptyNodes,
) -> dict[Extent, Extent]:
    """The key mention of each response mention that has one. No side may hold identical ones."""
    ks, rs = sorted(key), sorted(response)
    key_zeros = [k for k in ks if k.head in key_nodes]
    response_zeros = [r for r in rs if r.head in response_nodes]
    weights = _zero_weights(
        [key_nodes[k.head] for k in key_zeros], [response_nodes[r.head] for r in response_zeros]
    )
    twins = _assign(key_zeros, response_zeros, weights)

    taken = set(twins.values())
    free = {identity(k, match): k for k in ks if k not in taken}
    for r in rs:
        if r not in twins and (k := free.pop(identity(r, match), None)):
            twins[r] = k
    if match == "exact":
        return twins

    ks, rs = list(free.values()), [r for r in rs if r not in twins]
    allowed = _same_head(ks, rs) if match == "head" else _within(ks, rs)
    weights = {(k, r): ks[k].overlap(rs[r]) / ks[k].size for k, r in allowed}
    return twins | _assign(ks, rs, weights)


def _assign(ks: list[Extent], rs: list[Extent], weights: Weights) -> dict[Extent, Extent]:
    positive = {pair: weight for pair, weight in weights.items() if weight > 0}
    return {rs[r]: ks[k] for k, r in best_pairs_with_official_ties(positive, len(ks), len(rs))}


def _same_head(ks: list[Extent], rs: list[Extent]) -> Iterator[Pair]:
    by_head = defaultdict(list)
    for index, r in enumerate(rs):
        by_head[r.head].append(index)
    return ((k, r) for k, extent in enumerate(ks) for r in by_head.get(extent.head, ()))


def _within(ks: list[Extent], rs: list[Extent]) -> Iterator[Pair]:
    """Goes by the mentions' ends, so that those that only cross are never compared."""
    waiting = sorted(((r.last, r.first, index) for index, r in enumerate(rs)), reverse=True)
    ended: list[tuple[int, int]] = []  # the first position and the index of each, sorted
    for k, outer in sorted(enumerate(ks), key=lambda item: item[1].last):
        while waiting and waiting[-1][0] <= outer.last:
            insort(ended, waiting.pop()[1:])
        start, stop = (bisect_left(ended, (first,)) for first in (outer.first, outer.head + 1))
        for _, r in ended[start:stop]:
            if rs[r].holds(outer.head) and outer.overlap(rs[r]) == rs[r].size:
                yield k, r


def _zero_weights(ks: list[tuple[int, Token]], rs: list[tuple[int, Token]]) -> Weights:
    by_sentence = defaultdict(list)
    for r, (sentence, token) in enumerate(rs):
        by_sentence[sentence].append((r, *_dependencies(token)))
    weights = {}
    for k, (sentence, token) in enumerate(ks):
        arcs, parents = _dependencies(token)
        for r, other_arcs, other_parents in by_sentence.get(sentence, ()):
            weights[k, r] = 10 * _f1(arcs, other_arcs) + _f1(parents, other_parents)
    return weights


def _dependencies(token: Token) -> tuple[set[str], set[str]]:
    """The `parent:relation` pairs of DEPS, and their parents."""
    arcs = set((token.deps or "").split("|")) - {"", "_"}
    return arcs, {arc.partition(":")[0] for arc in arcs}


def _f1(a: set[str], b: set[str]) -> float:
    if not (common := len(a & b)):
        return 0.0
    precision, recall = common / len(a), common / len(b)
    return 2 * precision * recall / (precision + recall)
