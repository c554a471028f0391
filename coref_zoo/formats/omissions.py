"""Counts what a format cannot hold, so that a conversion drops nothing in silence."""

from collections import Counter
from collections.abc import Callable, Iterator

from coref_zoo.document import Document, Mention

Omissions = Counter[str]

CROSSING = "mentions that cross another of their chain"
PAST_A_SENTENCE = "ends of mentions that go past their sentence (the mentions are cut)"
FALSE_PAIRS = "false pairs (a name that is marked as not the pronoun's antecedent)"
RESPELLED = "exact spellings (white space or a separator was replaced)"


def mentions_of(document: Document) -> Iterator[Mention]:
    return (mention for chain in document.chains for mention in chain)


ONLY_COREFUD: dict[str, Callable[[Document], int]] = {
    "discontinuous or zero mentions": lambda d: sum(not m.is_plain for m in mentions_of(d)),
    "mention heads": lambda d: sum(
        bool(m.heads) and m.is_plain and m.start < m.end for m in mentions_of(d)
    ),
    "mention attributes": lambda d: sum(len(m.fields) for m in mentions_of(d)),
    "feature lists": lambda d: sum(t.feats is not None for t in d.tokens),
    "dependencies": lambda d: sum(
        (t.parent, t.deprel, t.deps) != (None, None, None) for t in d.tokens
    ),
    "MISC cells": lambda d: sum(t.misc is not None for t in d.tokens),
    "sentence ids": lambda d: sum(s.id is not None for s in d.sentences),
    "comments": lambda d: sum(len(s.comments) for s in d.sentences),
    "multiword tokens": lambda d: sum(len(s.multiwords) for s in d.sentences),
    "empty nodes": lambda d: sum(len(s.empty_nodes) for s in d.sentences),
}
_COUNTERS = ONLY_COREFUD | {
    "lemmas": lambda d: sum(t.lemma is not None for t in d.tokens),
    "corpus tags": lambda d: sum(t.xpos is not None for t in d.tokens),
    "universal tags": lambda d: sum(t.upos is not None for t in d.tokens),
    "rows of parse, entity or role columns": lambda d: sum(bool(t.columns) for t in d.tokens),
    "escapes such as -LRB-": lambda d: sum(t.escaped is not None for t in d.tokens),
    "genres": lambda d: int(d.genre is not None),
    # Those of a raw text are found in it again.
    "words' speakers": lambda d: sum(t.speaker is not None for t in d.tokens if d.format),
}
ONLY_CONLL2012 = ("rows of parse, entity or role columns",)
BESIDE_WORDS_AND_CHAINS = tuple(_COUNTERS)


def count(lost: Omissions, document: Document, *layers: str) -> None:
    """Adds all that the document has of these layers."""
    for layer in layers:
        lost[layer] += _COUNTERS[layer](document)
