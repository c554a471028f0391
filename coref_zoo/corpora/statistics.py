"""Counts what a corpus holds, and what a model with a span limit could not find in it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from coref_zoo.document import Document

SPAN_LIMITS = (1, 2, 3, 5, 8, 10, 15, 20, 30, 50)


def describe(documents: Iterable[Document]) -> dict[str, Any]:
    """The object that `coref-zoo stats --json` prints."""
    counts: Counter[str] = Counter()
    widths: Counter[int] = Counter()
    layers: Counter[str] = Counter()
    genres: Counter[str] = Counter()
    longest = 0
    for document in documents:
        mentions = [mention for chain in document.chains for mention in chain]
        spans = [span for cluster in document.clusters() for span in cluster]
        counts.update(
            documents=1,
            sentences=len(document.sentences),
            tokens=len(document.tokens),
            mentions=len(mentions),
            chains=len(document.chains),
            singletons=sum(len(chain) == 1 for chain in document.chains),
            repeated_spans=len(spans) - len(set(spans)),
            across_sentences=sum(
                document.sentence_of(start) != document.sentence_of(end) for start, end in spans
            ),
            discontinuous_or_zero=len(mentions) - len(spans),
        )
        if document.pairs:
            true_pairs = sum(pair.corefer for pair in document.pairs)
            counts.update(pairs=len(document.pairs), true_pairs=true_pairs)
        widths.update(end - start + 1 for start, end in spans)
        longest = max(longest, len(document.tokens))
        genres.update([document.genre] if document.genre else [])
        layers.update(
            heads=any(mention.heads for mention in mentions),
            lemmas=any(token.lemma for token in document.tokens),
            tags=any(token.upos or token.xpos for token in document.tokens),
            features=any(token.feats for token in document.tokens),
            dependencies=any(token.parent is not None for token in document.tokens),
            speakers=any(token.speaker for token in document.tokens),
        )
    wider = {limit: sum(n for w, n in widths.items() if w > limit) for limit in SPAN_LIMITS}
    return {
        **counts,
        "longest_document": longest,
        "widest_mention": max(widths, default=0),
        "annotation": list(+layers),
        "genres": dict(sorted(genres.items())),
        "span_limits": [
            {"limit": limit, "lost": lost, "share": lost / (counts["mentions"] or 1)}
            for limit, lost in wider.items()
        ],
    }
