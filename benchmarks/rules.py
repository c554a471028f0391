"""What each rule is worth: `python -m benchmarks.rules ENGLISH_MODEL RUSSIAN_MODEL`.

Each dev document is linked once, and the rules are then tried on those links. A rule fires for each
mention of the answer whose `source` it is. It is right if the mention and its antecedent are in one
gold chain or, where it leaves no antecedent, if the gold has none either. Scores are CoNLL F1
without singletons.
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from benchmarks.rule_data import DevSet, dev_sets, known_in
from coref_zoo import load
from coref_zoo.analysis import Analysis
from coref_zoo.console import short_errors
from coref_zoo.document import Document
from coref_zoo.inference.decisions import clusters_of
from coref_zoo.inference.known_names import with_known_names
from coref_zoo.inference.linker import Linker, links_of
from coref_zoo.inference.parts import even_stretches, link_in_parts
from coref_zoo.inference.requests import Request
from coref_zoo.lang import get_language
from coref_zoo.rules import Link, Rule, apply_rules, chosen_rules
from coref_zoo.scoring import Counts, score_document


class Case(NamedTuple):
    """A document's gold, and what the model alone made of it."""

    key: Document
    analysis: Analysis
    links: list[Link]


def linked_case(key: Document, dev: DevSet, linker: Linker) -> Case:
    parts = even_stretches(key, dev.part) if dev.part and len(key.tokens) > dev.part else ()
    analysis = Analysis(replace(key, chains=()), get_language(dev.language), parts)
    request = Request(analysis, scheme=dev.scheme)
    linked = link_in_parts(linker, request) if parts else next(linker.link([request]))
    if isinstance(linked, Exception):
        raise linked
    links = links_of(linked, linker)
    if dev.has_known:
        links = with_known_names(analysis, links, known_in(key, dev.language))
    return Case(key, analysis, links)


def judged(key: Document, links: list[Link]) -> Iterator[tuple[str, bool]]:
    """The source of each mention of the answer, and whether its link is right."""
    chain_of = {span: chain for chain in key.clusters() for span in chain}
    mentions = {span for cluster in clusters_of(links) for span in cluster}
    for link in links:
        if link.span in mentions:
            gold = chain_of.get(link.span, [link.span])
            is_right = link.antecedent in gold if link.antecedent else link.span == min(gold)
            yield link.source, is_right


def score(cases: Iterable[Case], rules: list[Rule]) -> float:
    counts = Counts()
    for key, analysis, links in cases:
        response = key.with_clusters(clusters_of(apply_rules(rules, analysis, links)))
        counts += score_document(key, response, singletons="drop")
    return 100 * counts.scores()["conll"]


def report(linkers: Mapping[str, Linker]) -> None:
    rules = chosen_rules()
    total: Counter[tuple[str, bool]] = Counter()
    for dev in dev_sets():
        cases = [linked_case(key, dev, linkers[dev.language]) for key in dev.keys]
        found = Counter(
            verdict
            for key, analysis, links in cases
            for verdict in judged(key, apply_rules(rules, analysis, links))
        )
        total += found
        print(f"{dev.name}: {score(cases, rules):.2f}, and {score(cases, []):.2f} with no rules")
        for rule in rules:
            if found[rule.name, True] or found[rule.name, False]:
                without = score(cases, [other for other in rules if other is not rule])
                print(f"  {_precision(rule, found)}; {without:.2f} without it", flush=True)
    print("All the sets together:")
    for rule in rules:
        print(f"  {_precision(rule, total)}; it states {rule.precision:.2f}")


def _precision(rule: Rule, found: Counter[tuple[str, bool]]) -> str:
    right = found[rule.name, True]
    fired = right + found[rule.name, False]
    return f"{rule.name}: fires {fired:,} times, {right / max(fired, 1):.2f} right"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs=2, metavar="MODEL")
    linkers = [one.linker_for(one.language) for one in map(load, parser.parse_args().models)]
    report({linker.language: linker for linker in linkers})


if __name__ == "__main__":
    with short_errors():
        main()
