"""A model on the text that users bring: `python -m benchmarks.quality MODEL DATA`.

It scores gold tokens without speakers or genre, and raw text by character offsets, and measures
third-person pronouns and the probabilities on the raw text.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.documents import corpus, sentences_of
from benchmarks.figures import png
from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.document import Document, Span
from coref_zoo.inference.results import Result
from coref_zoo.lang import get_language
from coref_zoo.scoring import Counts, score_document
from coref_zoo.text.detokenization import raw_text
from coref_zoo.variants.contractions import with_contractions

PRONOUNS = frozenset(
    "he him his she her hers it its they them their theirs "  # noqa: SIM905
    "он его него ему нему им ним нём нем она её ее неё нее ей ней ею нею оно "
    "они их них ими ними".split()
)


def gold_by_characters(key: Document) -> list[list[Span]]:
    chars = [token.chars or (0, 0) for token in key.tokens]
    return [[(chars[start][0], chars[end][1]) for start, end in chain] for chain in key.clusters()]


def score_by_characters(key: Document, result: Result) -> Counts:
    """Each character stands as a token, so the two sides need not agree on words."""
    letters = replace(Document.from_words([list(key.text or "")]), format=key.format)
    chars = {mention.span: mention.chars for mention in result.mentions}
    found = [[chars[span] for span in cluster] for cluster in result.clusters]
    sides = (
        letters.with_clusters([[(first, last - 1) for first, last in chain] for chain in chains])
        for chains in (gold_by_characters(key), found)
    )
    return score_document(*sides, singletons="drop")


def judge(key: Document, result: Result) -> tuple[list[bool], list[tuple[float, bool]]]:
    """For each third-person pronoun with a gold antecedent, whether it is linked to one.

    Also each predicted link's probability, and whether it is right.
    """
    gold = gold_by_characters(key)
    chain_of = {chars: number for number, chain in enumerate(gold) for chars in chain}
    chars = {mention.span: mention.chars for mention in result.mentions}
    links = {
        m.chars: (m.probability, chain_of.get(m.chars, -1) == chain_of.get(chars[m.antecedent]))
        for m in result.mentions
        if m.antecedent
    }
    anaphors = [span for chain in gold for span in sorted(chain)[1:]]
    pronouns = [span for span in anaphors if result.text[slice(*span)].lower() in PRONOUNS]
    return [span in links and links[span][1] for span in pronouns], list(links.values())


def reliability(links: list[tuple[float, bool]], title: str, plot: Path | None) -> None:
    probabilities, right = np.array(links).T
    bins = np.array_split(np.argsort(probabilities, kind="stable"), 10)
    stated, seen = (
        np.array([values[rows].mean() for rows in bins]) for values in (probabilities, right)
    )
    print(f"{len(links):,} links; calibration error {abs(stated - seen).mean():.3f}")
    for threshold in (0.0, 0.5, 0.7, 0.9):
        kept = probabilities >= threshold
        share_right = f", {right[kept].mean():.0%} right" if kept.any() else ""
        print(f"threshold {threshold}: {kept.mean():.0%} of links{share_right}")
    if plot:
        with png(plot, (3.8, 3.8), dpi=90) as figure:
            axes = figure.subplots()
            axes.plot([0, 1], [0, 1], ":", color="grey")
            axes.plot(stated, seen, "o-")
            axes.set(
                xlabel="Stated probability", ylabel="Share of links that are right", title=title
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("data")
    parser.add_argument("--scheme", help="one of the model's annotation schemes")
    parser.add_argument("--only", choices=["tokens", "raw"])
    parser.add_argument("--plot", type=Path, help="where to draw the reliability plot")
    parser.add_argument("--contractions", metavar="LANGUAGE", help="write `de el` as `del`")
    args = parser.parse_args()
    resolver = load(args.model, scheme=args.scheme)
    documents = corpus(args.data)
    if args.contractions:
        language = get_language(args.contractions)
        documents = [with_contractions(one, language) or one for one in documents]
    keys = [raw_text(document) for document in documents]
    if args.only != "raw":
        counts = Counts()
        for key in keys:
            response = key.with_clusters(
                resolver.predict({"sentences": sentences_of(key)}).clusters
            )
            counts += score_document(key, response, singletons="drop")
        print(f"Gold tokens, no speakers or genre: CoNLL F1 {100 * counts.scores()['conll']:.1f}")
    if args.only != "tokens":
        pairs = [(key, resolver.predict(key.text or "")) for key in keys]
        counts = sum((score_by_characters(*pair) for pair in pairs), Counts())
        print(f"Raw text, by character offsets: CoNLL F1 {100 * counts.scores()['conll']:.1f}")
        judged = [judge(*pair) for pair in pairs]
        pronouns = [is_right for found, _ in judged for is_right in found]
        if pronouns:
            share = np.mean(pronouns)
            print(f"Third-person pronouns linked rightly: {share:.1%} of {len(pronouns):,}")
        links = [link for _, found in judged for link in found]
        reliability(links, f"{args.model} on {args.data}", args.plot)


if __name__ == "__main__":
    with short_errors():
        main()
