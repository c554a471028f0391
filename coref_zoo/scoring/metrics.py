"""The metrics, over chains of mention numbers. Aligned mentions have the same number.

With K a key chain and R a response chain, recall is as follows; precision swaps the sides.

    MUC     Σ_K (|K| - parts that the response cuts K into) / Σ_K (|K| - 1)   Vilain et al. 1995
    B³      Σ_K Σ_R |K∩R|² / |K|  /  Σ_K |K|                             Bagga and Baldwin 1998
    CEAF-m  Σ |K∩R| over the best pairing of chains / Σ_K |K|                          Luo 2005
    CEAF-e  Σ 2|K∩R| / (|K| + |R|) over the best pairing / number of key chains        Luo 2005
    LEA     Σ_K |K| Σ_R links(K∩R) / links(K)  /  Σ_K |K|                Moosavi and Strube 2016

Everything is counted from the overlaps that are not empty. The official scorers differ only
when a mention is in two chains.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from math import comb, fsum

from coref_zoo.scoring import blanc
from coref_zoo.scoring.bipartite import Pair, best_pairs
from coref_zoo.scoring.counts import TALLIES, Counts, Tally

Chains = Sequence[Sequence[int]]
Overlaps = Counter[Pair]


def count(key: Chains, response: Chains, *, corefud: bool) -> Counts:
    """Unless `corefud`, no mention of the key may be twice in the response."""
    key_sizes, response_sizes = [len(c) for c in key], [len(c) for c in response]
    key_total, response_total = sum(key_sizes), sum(response_sizes)
    forward, backward = _overlaps_with_last(key, response), _overlaps_with_last(response, key)
    shared = overlaps(key, response)

    if corefud:
        muc = _muc(forward), _muc(backward)
        bcub = _bcub(forward, key_sizes), _bcub(backward, response_sizes)
        links, non_links = blanc.count_pairs(forward, key_sizes, response_sizes)
    else:
        # scorer.pl walks the response's chains for recall too.
        muc = _muc(backward), _muc(backward)
        common = shared
        if any(len(set(chain)) < len(chain) for chain in key):
            common = overlaps([list(set(chain)) for chain in key], response)
        bcub = (
            fsum(n * common[k, r] / key_sizes[k] for (r, k), n in backward.items()),
            fsum(n * common[k, r] / response_sizes[r] for (r, k), n in backward.items()),
        )
        links, non_links = blanc.count_distinct_pairs(key, response)

    ceafm = _ceaf(shared, lambda k, r: 1)
    ceafe = _ceaf(shared, lambda k, r: 2 / (key_sizes[k] + response_sizes[r]))
    lea = _lea(forward, key_sizes, response_sizes), _lea(backward, response_sizes, key_sizes)
    in_key, in_response = set().union(*key), set().union(*response)
    found = len(in_key & in_response)
    tallies = {
        "muc": Tally(muc[0], key_total - len(key), muc[1], response_total - len(response)),
        "bcub": Tally(bcub[0], key_total, bcub[1], response_total),
        "ceafm": Tally(ceafm, key_total, ceafm, response_total),
        "ceafe": Tally(ceafe, len(key), ceafe, len(response)),
        "lea": Tally(lea[0], key_total, lea[1], response_total),
        "mentions": Tally(found, len(in_key), found, len(in_response)),
        "links": links,
        "non_links": non_links,
    }
    return Counts(tuple(tallies[name] for name in TALLIES), corefud)


def _overlaps_with_last(own: Chains, other: Chains) -> Overlaps:
    """|own chain ∩ other chain|, where a mention belongs to the last other chain that has it."""
    owner = {mention: index for index, chain in enumerate(other) for mention in chain}
    return Counter((i, owner[m]) for i, chain in enumerate(own) for m in chain if m in owner)


def overlaps(key: Chains, response: Chains) -> Overlaps:
    """|K∩R| for each pair of chains that share a mention."""
    owners = defaultdict(set)
    for index, chain in enumerate(response):
        for mention in chain:
            owners[mention].add(index)
    return Counter((k, r) for k, chain in enumerate(key) for m in chain for r in owners.get(m, ()))


def _muc(shared: Overlaps) -> float:
    return shared.total() - len(shared)


def _bcub(shared: Overlaps, sizes: list[int]) -> float:
    return fsum(n * n / sizes[own] for (own, _), n in shared.items())


def _lea(shared: Overlaps, sizes: list[int], other_sizes: list[int]) -> float:
    """A singleton has one link, to itself, which only a singleton finds."""
    return fsum(
        sizes[own] * comb(n, 2) / comb(sizes[own], 2) if sizes[own] > 1 else other_sizes[other] == 1
        for (own, other), n in shared.items()
    )


def _ceaf(shared: Overlaps, scale: Callable[[int, int], float]) -> float:
    weights = {pair: n * scale(*pair) for pair, n in shared.items()}
    return fsum(weights[pair] for pair in best_pairs(weights))
