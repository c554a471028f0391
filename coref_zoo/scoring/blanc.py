"""BLANC's coreference and non-coreference links (Luo et al. 2014), counted and never listed.

Each side's links are formed from its own mentions. The links that both sides have follow from the
overlaps of chains: a pair of common mentions is a non-coreference link on both sides unless it is
within a key chain or within a response chain.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import comb

from coref_zoo.scoring.bipartite import Pair
from coref_zoo.scoring.counts import Tally


def count_pairs(
    overlaps: Counter[Pair], key_sizes: list[int], response_sizes: list[int]
) -> tuple[Tally, Tally]:
    """As corefud-scorer: every copy of a mention makes links of its own."""
    by_key: Counter[int] = Counter()
    by_response: Counter[int] = Counter()
    for (k, r), n in overlaps.items():
        by_key[k] += n
        by_response[r] += n
    links = _within(overlaps.values())
    non_links = _between(by_key.values()) - _within(by_response.values()) + links
    return (
        Tally(links, _within(key_sizes), links, _within(response_sizes)),
        Tally(non_links, _between(key_sizes), non_links, _between(response_sizes)),
    )


def count_distinct_pairs(
    key: Sequence[Sequence[int]], response: Sequence[Sequence[int]]
) -> tuple[Tally, Tally]:
    """As scorer.pl: a link counts once, however many copies of its mentions make it.

    No mention of the key may be twice in the response.
    """
    key_homes = _homes(key)
    parts = [[key_homes[m] for m in chain if m in key_homes] for chain in response]
    within = [_distinct_links(part) for part in parts]
    links = sum(n for n, _ in within)
    _, non_links = _distinct_links(home for part in parts for home in part)
    non_links -= sum(n for _, n in within)
    in_key, in_response = _own_links(key_homes), _own_links(_homes(response))
    return (
        Tally(links, in_key[0], links, in_response[0]),
        Tally(non_links, in_key[1], non_links, in_response[1]),
    )


def _within(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _between(sizes: Iterable[int]) -> int:
    sizes = list(sizes)
    return comb(sum(sizes), 2) - _within(sizes)


def _homes(chains: Sequence[Sequence[int]]) -> dict[int, list[int]]:
    """For each mention, the chain of each of its copies."""
    homes = defaultdict(list)
    for index, chain in enumerate(chains):
        for mention in chain:
            homes[mention].append(index)
    return homes


def _own_links(homes: dict[int, list[int]]) -> tuple[int, int]:
    """All of one side's links, with those between two copies of one mention."""
    links, non_links = _distinct_links(homes.values())
    repeated = [home for home in homes.values() if len(home) > 1]
    return (
        links + sum(len(set(home)) < len(home) for home in repeated),
        non_links + sum(len(set(home)) > 1 for home in repeated),
    )


def _distinct_links(homes: Iterable[list[int]]) -> tuple[int, int]:
    """Links of both kinds between different mentions. One in two chains can make both kinds."""
    alone: Counter[int] = Counter()  # for each chain, its mentions that are in no other
    several = []
    for home in homes:
        if home[0] == home[-1]:
            alone[home[0]] += 1
        else:
            several.append(set(home))
    members: Counter[int] = Counter()  # for each chain, a bit for each of its `several`
    for index, chains in enumerate(several):
        for chain in chains:
            members[chain] |= 1 << index
    links = within = _within(alone.values())
    for index, chains in enumerate(several):
        partners = 0
        for chain in chains:
            links += alone[chain]
            partners |= members[chain]
        links += (partners >> index + 1).bit_count()
    return links, comb(alone.total() + len(several), 2) - within
