"""`link` against GUM's Wikipedia identities: `python -m benchmarks.identities DATA...`.

All the gold chains are given, with their types. Those that have an identity and a proper name are
scored: B³ F1 over chains, and the share of joined pairs that are right.
"""

import argparse
from collections import Counter
from collections.abc import Hashable, Sequence
from math import comb

from benchmarks.documents import corpus
from benchmarks.novels import b_cubed
from coref_zoo import link
from coref_zoo.analysis import Analysis
from coref_zoo.console import short_errors
from coref_zoo.document import Document, Span
from coref_zoo.entities import NamedChains
from coref_zoo.entities.types import annotated_type
from coref_zoo.inference.requests import Request
from coref_zoo.inference.results import Result, result_of
from coref_zoo.lang import get_language
from coref_zoo.rules import Link


def gold_result(key: Document) -> tuple[Result, dict[int, str]]:
    """A result with the gold chains, and the identity of each cluster that is scored."""
    links: dict[Span, Link] = {}
    titles: dict[Span, str | None] = {}
    for chain in key.chains:
        own = {(one.start, one.end): one for one in chain if (one.start, one.end) not in links}
        spans = sorted(own)
        for span, antecedent in zip(spans, [None, *spans], strict=False):
            kind = annotated_type(own[span])
            links[span] = Link(span, antecedent, stands_alone=True, types={kind: 1} if kind else {})
            titles[span] = dict(own[span].fields).get("identity")
    request = Request(Analysis(key, get_language("en")), passed={"id": key.id})
    result = result_of(request, [links[span] for span in sorted(links)], {})
    named = NamedChains(result.analysis, result.clusters, result.types).chains
    return result, {
        number: title
        for number, (spans, chain) in enumerate(zip(result.clusters, named, strict=True))
        if (title := titles[spans[0]]) and chain.names and chain.names[0].is_proper
    }


def right_pairs(pairs: Sequence[tuple[Hashable, Hashable]]) -> tuple[int, int]:
    """Of the pairs of items in one predicted group: those in one gold group, and all."""
    both, found = Counter(pairs), Counter(group for _, group in pairs)
    return sum(comb(n, 2) for n in both.values()), sum(comb(n, 2) for n in found.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="+")
    golds = [gold_result(key) for data in parser.parse_args().data for key in corpus(data)]
    entities = link(result for result, _ in golds)
    owner = {(one["document"], one["cluster"]): e.id for e in entities for one in e.clusters}
    linked, by_name = [], []
    for result, titles in golds:
        for cluster, title in titles.items():
            place = result.document.id, cluster
            linked.append((title, owner.get(place, place)))
            by_name.append((title, result.entities[cluster].name))
    print(f"{len(linked):,} chains of {len(golds)} documents")
    for name, pairs in (("link", linked), ("Equal names", by_name)):
        right, joined = right_pairs(pairs)
        print(
            f"{name}: B³ {100 * b_cubed(pairs):.1f}; {right:,} of {joined:,} joined pairs are right"
        )


if __name__ == "__main__":
    with short_errors():
        main()
