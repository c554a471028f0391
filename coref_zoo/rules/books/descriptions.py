"""Carries an entity that has no name from one part of a long text to the next: `the lease`.

Within a part the model has judged whether two equal descriptions are one entity. The chain that has
a description most often in a part goes on with the one that had it in an earlier part.
"""

from bisect import bisect_right
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.traits import Role
from coref_zoo.document import Span
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link
from coref_zoo.rules.names import find_names


class _Description(NamedTuple):
    """`her mother` has the chain of `her` as its owner. The author's `we` has an owner alone."""

    words: tuple[str, ...]
    owner: int | Role | None = None
    has_capital: bool = False

    @property
    def is_telling(self) -> bool:
        """Whether one use is enough to tell the entity, unlike one of `the man`."""
        return self.has_capital or self.owner is not None


_Called = defaultdict[int, defaultdict[_Description, list[Span]]]  # by chain


def join_descriptions(analysis: Analysis, links: list[Link]) -> list[Link]:
    if not analysis.parts:
        return links
    chains = Chains(links)
    names = find_names(analysis, chains)
    named: set[int] = set()  # the chains with a name, or with a narrator's or a speaker's "I"
    called: _Called = defaultdict(lambda: defaultdict(list))
    for span, chain in zip(chains.spans, chains.chain_of, strict=True):
        if span in names or (span[0] == span[1] and analysis.traits.read(span).role == Role.ME):
            named.add(chain)
        elif span in chains.mentions and (description := _description(analysis, chains, span)):
            called[chain][description].append(span)
    sizes = Counter(chains.chain_of)
    joined: dict[int, int] = {}  # a chain, and the earlier one that it goes on with
    for description, uses in _uses(analysis, chains, called, named).items():
        holders = list(dict.fromkeys(uses[part].most_common(1)[0][0] for part in sorted(uses)))
        if not description.is_telling and all(sizes[chain] == 1 for chain in holders):
            continue
        for earlier, chain in pairwise(holders):
            if chain not in named:
                joined[chain] = joined.get(earlier, earlier)
    chains.chain_of = [joined.get(chain, chain) for chain in chains.chain_of]
    return chains.relinked()


def _uses(
    analysis: Analysis, chains: Chains, called: _Called, named: set[int]
) -> dict[_Description, dict[int, Counter[int]]]:
    """For a description and a part, its uses by each chain that is mostly called so.

    A named chain counts only with a steady and telling one: `the Colonel`, but not `the city`.
    """
    uses: defaultdict[_Description, dict[int, Counter[int]]]
    uses = defaultdict(lambda: defaultdict(Counter))
    cuts = [part.start for part in analysis.parts]
    for chain, own in called.items():
        description, spans = max(own.items(), key=lambda item: len(item[1]))
        if chain in named:
            counts = len(spans) > 1 and description.is_telling and bool(description.words)
        else:
            is_thing = chains.type_of(*spans) not in ("person", None)
            counts = len(spans) > 1 or description.is_telling or is_thing
        if counts:
            for start, _ in spans:
                uses[description][bisect_right(cuts, start)][chain] += 1
    return uses


def _description(analysis: Analysis, chains: Chains, span: Span) -> _Description | None:
    """The span's words, if they would pick out the same thing anywhere."""
    language, lists, (start, end) = analysis.language, analysis.language.words, span
    end -= end > start and analysis.document.words[end] in lists.possessive_endings
    first, *rest = analysis.document.words[start : end + 1]
    if any(map(language.pronoun, rest)):
        return None
    has_capital = _has_own_capital(analysis.document.words, end)
    if language.has_tagger:  # any noun phrase counts, in any of its cases
        tokens = analysis.tagged.tokens[start : end + 1]
        has_noun = any(token.upos in ("NOUN", "PROPN") for token in tokens)
        lemmas = [token.lemma or token.text for token in tokens]
        if has_noun and not language.pronoun(first):
            return _Description(tuple(lemmas), None, has_capital)
        rest = lemmas[1:]
    if language.pronoun(first):
        owner = _owner(analysis, chains, start)
        is_enough = owner is not None if rest else isinstance(owner, Role)
        return _Description(tuple(rest), owner) if is_enough else None
    if first.lower() in lists.definite_articles or first.lower() in lists.demonstratives:
        return _Description(tuple(rest), None, has_capital) if rest else None
    is_name = has_capital and first.lower() not in lists.indefinite_articles
    return _Description((first, *rest), None, True) if is_name else None


def _owner(analysis: Analysis, chains: Chains, word: int) -> int | Role | None:
    """The chain of a pronoun; or its role, if it is the author's "we" or the reader's "you"."""
    role = analysis.traits.read((word, word)).role
    is_spoken = analysis.quotation_at[word] or analysis.document.tokens[word].speaker
    if role in (Role.US, Role.YOU) and not is_spoken:
        return role
    index = chains.index_of.get((word, word))
    return None if index is None else chains.chain_of[index]


def _has_own_capital(words: list[str], index: int) -> bool:
    """Whether the word has a capital that its place does not explain: `NASA`, `the Tenant`."""
    is_initial = index == 0 or not words[index - 1][-1].isalnum()
    return words[index][0].isupper() and (words[index].isupper() or not is_initial)
