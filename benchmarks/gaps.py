"""Whether chains survive a gap of many pages: `python -m benchmarks.gaps MODEL DATA`.

Each document is cut in the middle. One text has all the first halves and then all the second
halves, so half of the data stands between the two parts of a document.
"""

import argparse
from collections import defaultdict
from collections.abc import Sequence

from benchmarks.documents import corpus, sentences_of
from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.document import Document, Sentence, Span

Place = tuple[int, Span]  # a document's number, and a span of it


def halves(document: Document) -> tuple[Sequence[Sentence], Sequence[Sentence]]:
    middle = len(document.sentences) // 2
    return document.sentences[:middle], document.sentences[middle:]


def interleaved(keys: Sequence[Document]) -> tuple[list[list[str]], list[tuple[int, int]]]:
    """The text's sentences, and each word's document and position in it."""
    words = [key.words for key in keys]
    rows = [(n, row) for half in (0, 1) for n, key in enumerate(keys) for row in halves(key)[half]]
    sentences = [words[n][row.start : row.stop] for n, row in rows]
    return sentences, [(n, position) for n, row in rows for position in range(row.start, row.stop)]


def survivors(keys: Sequence[Document], clusters: list[list[Place]]) -> dict[bool, list[bool]]:
    """For each gold chain that crosses the cut, whether some cluster has a mention of it from each
    half. The chains are grouped by whether both halves have a proper name for it."""
    cluster_of = {place: number for number, cluster in enumerate(clusters) for place in cluster}
    found = defaultdict(list)
    for n, key in enumerate(keys):
        cut = halves(key)[1][0].start
        for chain in key.clusters():
            sides = [[span for span in chain if (span[0] >= cut) == side] for side in (False, True)]
            if all(sides):
                before, after = ({cluster_of.get((n, span)) for span in side} for side in sides)
                is_named = all(any(key.tokens[e].upos == "PROPN" for _, e in s) for s in sides)
                found[is_named].append(bool(before & after - {None}))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("data")
    args = parser.parse_args()
    resolver, keys = load(args.model), [key for key in corpus(args.data) if key.tokens]
    whole = [
        [(n, span) for span in cluster]
        for n, key in enumerate(keys)
        for cluster in resolver.predict({"sentences": sentences_of(key)}).clusters
    ]
    sentences, origins = interleaved(keys)
    apart = [
        [(origins[start][0], (origins[start][1], origins[end][1])) for start, end in cluster]
        for cluster in resolver.predict({"sentences": sentences}).clusters
    ]
    for title, clusters in (("No gap", whole), (f"A gap of {len(origins) // 2:,} words", apart)):
        for is_named, kept in sorted(survivors(keys, clusters).items(), reverse=True):
            kind = "named" if is_named else "other"
            print(f"{title}: {sum(kept)} of {len(kept)} {kind} chains cross the cut")
    mixed = sum(len({n for n, _ in cluster}) > 1 for cluster in apart)
    print(f"{mixed} of {len(apart):,} clusters mix mentions of different documents")


if __name__ == "__main__":
    with short_errors():
        main()
