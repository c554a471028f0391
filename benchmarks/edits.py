"""How often replacements are right: `python -m benchmarks.edits MODEL DATA`.

The model reads raw text. An edit is right if its name is that of a mention in the pronoun's gold
chain, and so is any name within it (`Eva's uncle`). A pronoun in no gold chain has no right edit.
The share replaced is of the third-person pronouns that have a gold antecedent, and also of those
that are rightly linked: whose antecedent is a mention of their gold chain.
"""

import argparse
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from benchmarks.documents import corpus
from benchmarks.quality import PRONOUNS, gold_by_characters
from coref_zoo import load
from coref_zoo.console import short_errors
from coref_zoo.document import Document, Span
from coref_zoo.inference.results import Result
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.rewriting import EDIT_THRESHOLD, Options
from coref_zoo.rewriting.probabilities import Features
from coref_zoo.text.detokenization import raw_text
from coref_zoo.text.heads import find_head

_THRESHOLDS = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
_BANDS = (0.0, 0.5, 0.7, 0.8, 0.9, 0.95, 1.0)


class Judged(NamedTuple):
    chars: Span
    probability: float
    is_right: bool
    has_antecedent: bool  # in the gold chains
    is_rightly_linked: bool
    features: Features | None  # what the probability rests on, if the edit has just one name


class Gold:
    """A document's chains, by characters."""

    def __init__(self, key: Document) -> None:
        chains = gold_by_characters(key)
        self.chain_of = {chars: number for number, chain in enumerate(chains) for chars in chain}
        anaphors = (chars for chain in chains for chars in sorted(chain)[1:])
        self.pronouns = {c for c in anaphors if (key.text or "")[slice(*c)].lower() in PRONOUNS}
        self._heads = [
            (key.tokens[find_head(key, *span)].chars or (0, 0), chars)
            for spans, chain in zip(key.clusters(), chains, strict=True)
            for span, chars in zip(spans, chain, strict=True)
        ]

    def rightly_linked(self, result: Result) -> set[Span]:
        chars = {mention.span: mention.chars for mention in result.mentions}
        return {
            mention.chars
            for mention in result.mentions
            if mention.antecedent
            and mention.chars in self.pronouns
            and self.chain_of[mention.chars] == self.chain_of.get(chars[mention.antecedent])
        }

    def chain_named(self, mention: Span, words: Span) -> int | None:
        """The mention's gold chain.

        If no gold mention has its edges, the shortest whose head is among its `words` is taken.
        """
        if mention in self.chain_of:
            return self.chain_of[mention]
        around = [
            chars
            for head, chars in self._heads
            if words[0] <= head[0] and words[1] <= chars[1] and head[1] <= words[1]
        ]
        return self.chain_of[min(around, key=lambda c: c[1] - c[0])] if around else None


def judge(gold: Gold, result: Result) -> list[Judged]:
    """Each of the result's edits."""
    named = result.rewriter.named
    chained = named.chained

    def chars(span: Span) -> Span:
        return chained.chars[span[0]][0], chained.chars[span[1]][1]

    def names_entity(mention: Span, name: MentionName) -> bool:
        chain = gold.chain_of.get(chars(mention))
        read = named.chains[chained.chain_of[mention]].mention_names
        same = (one for one in read if one.key == name.key)
        found = (gold.chain_named(chars(n.mention), chars(n.span or n.mention)) for n in same)
        return chain is not None and chain in found

    judged, linked = [], gold.rightly_linked(result)
    options = Options(result.edit_threshold)
    for _, found in result.rewriter.replacements(0, len(result.text), options):
        in_chains = (one for one in found.guesses if one.mention in chained.chain_of)
        is_right = all(names_entity(mention, name) for mention, name, _ in in_chains)
        pronoun = chained.as_pronoun(found.guesses[0].mention)
        place = found.changes[0].chars if pronoun is None else chained.chars[pronoun]
        (mention, name, _), *other_names = found.guesses
        features = None
        if not other_names and mention in chained.chain_of:
            chain = chained.chain_of[mention]
            features = result.rewriter.probabilities.features(chain, mention, name)
        counted = place in gold.pronouns, place in linked
        judged.append(Judged(place, found.probability, is_right, *counted, features))
    return judged


def answers(model: str, data: str, scheme: str | None = None) -> Iterator[tuple[Document, Result]]:
    """Each document, with a result that has every edit, however unsure."""
    resolver = load(model, scheme=scheme, edit_threshold=0.0)
    keys = [raw_text(document) for document in corpus(data)]
    return zip(keys, resolver.pipe(key.text or "" for key in keys), strict=True)


def calibration_error(edits: list[Judged]) -> float:
    """The mean gap between the stated probability and the share that is right, over bands."""
    stated, right = np.array([edit[1:3] for edit in edits]).T
    gaps = np.bincount(np.digitize(stated, _BANDS[1:-1]), stated - right)
    return float(abs(gaps).sum() / len(edits))


def report(pairs: Iterable[tuple[Document, Result]]) -> None:
    edits, pronouns, linked = [], 0, 0
    for key, result in pairs:
        gold = Gold(key)
        edits += judge(gold, result)
        pronouns += len(gold.pronouns)
        linked += len(gold.rightly_linked(result))
    if not edits or not linked:
        print("No pronoun was replaced, or none is rightly linked.")
        return
    stated, right, counted, is_linked = np.array([edit[1:5] for edit in edits]).T
    print(f"{pronouns:,} third-person pronouns have a gold antecedent, {linked:,} rightly linked")
    for threshold in sorted({*_THRESHOLDS, EDIT_THRESHOLD}):
        if (kept := stated >= threshold).any():
            name = " (default)" if threshold == EDIT_THRESHOLD else ""
            print(
                f"edit_threshold {threshold}{name}: {kept.sum():,} edits, "
                f"{right[kept].mean():.1%} right, {counted[kept].sum() / pronouns:.1%} replaced, "
                f"{is_linked[kept].sum() / linked:.1%} of the rightly linked"
            )
    bands = np.digitize(stated, _BANDS[1:-1])
    for band in np.unique(bands):
        rows = bands == band
        print(
            f"stated {_BANDS[band]} to {_BANDS[band + 1]}: {rows.sum():,} edits, "
            f"{stated[rows].mean():.1%} on average, {right[rows].mean():.1%} right"
        )
    print(f"calibration error {calibration_error(edits):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("data")
    parser.add_argument("--scheme", help="one of the model's annotation schemes")
    args = parser.parse_args()
    report(answers(args.model, args.data, args.scheme))


if __name__ == "__main__":
    with short_errors():
        main()
