"""Carries an entity that has no name from one part of a long text to the next: `the lease`.

Within a part the model has judged whether two equal descriptions are one entity. Across parts, a
chain goes on with the latest that is mostly called the same.
"""

from bisect import bisect_right
from collections import defaultdict

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.traits import Role
from coref_zoo.document import Span
from coref_zoo.rules.books.names import find_names
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link

_Words = tuple[str, ...]


def join_descriptions(analysis: Analysis, links: list[Link]) -> list[Link]:
    if not analysis.parts:
        return links
    chains, words = Chains(links), analysis.document.words
    cuts = [part.start for part in analysis.parts]
    joined: dict[int, int] = {}  # a chain, and the earlier one that it goes on with
    latest: dict[_Words, tuple[int, int, bool]] = {}  # the chain, its last part, whether it recurs
    for chain, spans in _unnamed_chains(analysis, chains).items():
        called: defaultdict[_Words, list[Span]] = defaultdict(list)
        for span in spans:
            if description := _description(analysis, span):
                called[description].append(span)
        if not called:
            continue
        description, usual = max(called.items(), key=lambda item: len(item[1]))
        has_capital = any(_has_own_capital(words, end) for _, end in usual)
        if len(usual) < 2 and not has_capital and chains.type_of(*spans) in ("person", None):
            continue  # `the man`, said once, may be any man
        recurs = len(spans) > 1 or has_capital
        first, last = (bisect_right(cuts, spans[at][0]) for at in (0, -1))
        earlier, its_part, it_recurs = latest.get(description, (chain, first, False))
        if its_part < first and (recurs or it_recurs):
            joined[chain] = earlier
            latest[description] = earlier, last, True
        elif recurs or not it_recurs:
            latest[description] = chain, last, recurs
    chains.chain_of = [joined.get(chain, chain) for chain in chains.chain_of]
    return chains.relinked()


def _unnamed_chains(analysis: Analysis, chains: Chains) -> dict[int, list[Span]]:
    """The spans of each chain that has no name, and no narrator's or speaker's "I"."""
    forms = find_names(analysis, chains)
    members: defaultdict[int, list[Span]] = defaultdict(list)
    named = set()
    for span, chain in zip(chains.spans, chains.chain_of, strict=True):
        if span in chains.mentions:
            members[chain].append(span)
        if span in forms or (span[0] == span[1] and analysis.traits.read(span).role == Role.ME):
            named.add(chain)
    return {chain: spans for chain, spans in members.items() if chain not in named}


def _description(analysis: Analysis, span: Span) -> _Words | None:
    """The span's words, if they would pick out the same thing anywhere."""
    language, (start, end) = analysis.language, span
    words = analysis.document.words[start : end + 1]
    if any(map(language.pronoun, words)):
        return None
    if language.has_tagger:  # any noun phrase counts, in any of its cases
        tokens = analysis.tagged.tokens[start : end + 1]
        has_noun = any(token.upos in ("NOUN", "PROPN") for token in tokens)
        return tuple(token.lemma or token.text for token in tokens) if has_noun else None
    if words[0].lower() in language.words.definite_articles:
        return tuple(words[1:]) or None
    is_indefinite = words[0].lower() in language.words.indefinite_articles
    is_name = _has_own_capital(analysis.document.words, end) and not is_indefinite
    return tuple(words) if is_name else None


def _has_own_capital(words: list[str], index: int) -> bool:
    """Whether the word has a capital that its place does not explain: `NASA`, `the Tenant`."""
    is_initial = index == 0 or not words[index - 1][-1].isalnum()
    return words[index][0].isupper() and (words[index].isupper() or not is_initial)
