"""Carries an entity that has no name from one part of a long text to the next: `the lease`.

Within a part the model has judged whether two equal descriptions are one entity. Across parts, a
chain goes on with the latest that is mostly called the same.
"""

from bisect import bisect_right
from collections import defaultdict

from coref_zoo.document import Document, Span
from coref_zoo.entities.types import chain_type
from coref_zoo.inference.books.parts import parts_of
from coref_zoo.inference.chains import LIKELY, Chains
from coref_zoo.text.pronouns import pronoun

_Words = tuple[str, ...]


def join_descriptions(document: Document, language: str, chains: Chains, named: set[int]) -> None:
    """`named` are the chains that have a name. Those are left as they are."""
    members: defaultdict[int, list[int]] = defaultdict(list)
    for index, chain in enumerate(chains.chain_of):
        if chain not in named:
            members[chain].append(index)
    cuts = [part.own_start for part in parts_of(document)]
    latest: dict[_Words, tuple[int, int, bool]] = {}  # the chain, its last part, whether it recurs
    for chain, mentions in members.items():
        spans = [chains.spans[index] for index in mentions]
        called: defaultdict[_Words, list[Span]] = defaultdict(list)
        for span in spans:
            if words := _definite(document, language, span):
                called[words].append(span)
        if not called:
            continue
        words, usual = max(called.items(), key=lambda item: len(item[1]))
        has_capital = any(_has_own_capital(document, span) for span in usual)
        kind = chain_type([chains.linked.types.get(span, {}) for span in spans])
        if kind in ("person", None) and len(usual) < 2 and not has_capital:
            continue  # `the man`, said once, may be any man
        recurs = len(spans) > 1 or has_capital
        first, last = (bisect_right(cuts, spans[at][0]) for at in (0, -1))
        earlier, its_part, it_recurs = latest.get(words, (chain, first, False))
        if its_part < first and (recurs or it_recurs):
            for index in mentions:
                chains.move(index, earlier, LIKELY)
            latest[words] = earlier, last, True
        elif recurs or not it_recurs:
            latest[words] = chain, last, recurs


def _definite(document: Document, language: str, span: Span) -> _Words | None:
    """The words, if they would pick out the same thing anywhere. Russian has no article to tell."""
    tokens = document.tokens[span[0] : span[1] + 1]
    words = [token.text for token in tokens]
    if any(map(pronoun, words)):
        return None
    if language == "ru":
        has_noun = any(token.upos in ("NOUN", "PROPN") for token in tokens)
        return tuple(token.lemma or token.text for token in tokens) if has_noun else None
    if words[0].lower() == "the":
        return tuple(words[1:]) or None
    is_name = _has_own_capital(document, span) and words[0].lower() not in ("a", "an")
    return tuple(words) if is_name else None


def _has_own_capital(document: Document, span: Span) -> bool:
    """Of its last word, as in `NASA` or `the Tenant`."""
    end = span[1]
    is_initial = end == 0 or not document.words[end - 1][-1].isalnum()
    word = document.words[end]
    return word[0].isupper() and (word.isupper() or not is_initial)
