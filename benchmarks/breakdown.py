"""Saved predictions by kind of text, and by heads: `python -m benchmarks.breakdown KEY RESPONSE`.

RESPONSE is from `allennlp predict --use-dataset-reader`. Both sides get their heads by one rule:
from the key's trees if it has any, as CorefUD does, and otherwise from the words and their tags.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace

from coref_zoo import corpora
from coref_zoo.console import short_errors
from coref_zoo.document import Document, Mention, Span
from coref_zoo.scoring import Counts, score_document
from coref_zoo.text.heads import find_head


def with_heads(key: Document, clusters: list[list[Span]]) -> Document:
    chains = tuple(
        tuple(Mention(*span, heads=(find_head(key, *span),)) for span in cluster)
        for cluster in clusters
    )
    return replace(key, chains=chains)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("key")
    parser.add_argument("response")
    args = parser.parse_args()
    responses = {document.id: document for document in corpora.read(args.response)}
    rows: defaultdict[str, Counts] = defaultdict(Counts)
    sizes: Counter[str] = Counter()
    for key in corpora.read(args.key):
        clusters = responses[key.id].clusters()
        response = key.with_clusters(clusters)
        sides = with_heads(key, key.clusters()), with_heads(key, clusters)
        found = {
            "all": score_document(key, response, singletons="drop"),
            "all, singletons kept": score_document(key, response, singletons="keep"),
            "all, heads matched": score_document(*sides, match="head", singletons="drop"),
        }
        if key.genre:
            found[key.genre] = found["all"]
        for name, counts in found.items():
            rows[name] += counts
            sizes[name] += 1
    for name, counts in rows.items():
        scores = counts.scores()
        conll, lea = 100 * scores["conll"], 100 * scores["lea"]["f1"]
        print(f"{name:24}{sizes[name]:4} documents  CoNLL F1 {conll:.1f}  LEA {lea:.1f}")


if __name__ == "__main__":
    with short_errors():
        main()
