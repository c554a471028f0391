"""A model's errors on short, hard texts, by kind: `python -m benchmarks.contrast MODEL FILE`.

Each line of FILE has a kind, a tab, and a text with marks: `[Nora]1 met [Ida]2. [She]1 waved.`
A text is right if the marked mentions are in one chain exactly when they have one number.
"""

import argparse
import re
from collections import Counter
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.document import Span

_MARK = re.compile(r"\[([^\[\]]+)\](\d+)")


class Case(NamedTuple):
    kind: str
    text: str
    entities: dict[Span, int]  # each marked mention's number, by its characters


def read_case(line: str) -> Case:
    kind, marked = line.split("\t")
    entities = {}
    for mark in _MARK.finditer(marked):
        start = len(_MARK.sub(r"\1", marked[: mark.start()]))
        entities[start, start + len(mark[1])] = int(mark[2])
    return Case(kind, _MARK.sub(r"\1", marked), entities)


def is_right(case: Case, clusters: dict[Span, int]) -> bool:
    """`clusters` has each predicted mention's cluster, by its characters."""
    found = {mark: _cluster_of(mark, case, clusters) for mark in case.entities}
    return all(
        (found[one] is not None and found[one] == found[other])
        == (case.entities[one] == case.entities[other])
        for one, other in combinations(case.entities, 2)
    )


def _cluster_of(mark: Span, case: Case, clusters: dict[Span, int]) -> int | None:
    """Schemes differ on a mention's edges. So this is the cluster of the mention that overlaps the
    mark best, among those that touch no other mark."""
    others = [other for other in case.entities if other != mark]
    fitting = [
        mention
        for mention in clusters
        if _overlap(mention, mark) and not any(_overlap(mention, other) for other in others)
    ]
    return clusters[max(fitting, key=lambda one: _overlap(one, mark))] if fitting else None


def _overlap(one: Span, other: Span) -> float:
    shared = min(one[1], other[1]) - max(one[0], other[0])
    return max(shared, 0) / (max(one[1], other[1]) - min(one[0], other[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("file", type=Path)
    args = parser.parse_args()
    cases = [read_case(line) for line in args.file.read_text("utf-8").splitlines()]
    texts: Counter[str] = Counter()
    errors: Counter[str] = Counter()
    for case, result in zip(cases, load(args.model).pipe(c.text for c in cases), strict=True):
        texts[case.kind] += 1
        errors[case.kind] += not is_right(case, {m.chars: m.cluster for m in result.mentions})
    texts["all"], errors["all"] = texts.total(), errors.total()
    for kind, count in texts.items():
        print(f"{kind}: {errors[kind]} of {count} wrong, {errors[kind] / count:.0%}")


if __name__ == "__main__":
    with short_errors():
        main()
