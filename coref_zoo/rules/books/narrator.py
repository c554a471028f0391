"""Joins the "I" who tells a long story, and the name that the others call that person."""

from bisect import bisect_right
from collections import Counter, defaultdict

from coref_zoo.analysis import Analysis
from coref_zoo.collection.name_forms import NameForm
from coref_zoo.discourse.traits import Role
from coref_zoo.document import Span
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link
from coref_zoo.rules.names import find_names

_WORDS_PER_I = 400  # where "I" is rarer, it is from letters, thoughts or missed quotations
_HEARING = 150  # tokens from the narrator's "I" within which a name may be said to them
_LEAST_CALLS = 3
_NARRATED = 3  # calls that one use of a name in the narration outweighs


def join_narrator(analysis: Analysis, links: list[Link]) -> list[Link]:
    if not analysis.parts:
        return links
    chains = Chains(links)
    spoken = {word for quotation in analysis.narrative_quotations for word in quotation.words}
    selves = [
        (start, end)
        for start, end in chains.spans
        if start == end and start not in spoken and not analysis.document.tokens[start].speaker
        if analysis.traits.read((start, end)).role in (Role.ME, Role.QUOTED_ME)
    ]
    if not _fill_most_parts(selves, analysis.parts):
        return links
    forms = find_names(analysis, chains)
    own = _chains_of_name(analysis.document.words, chains, forms, selves, spoken)
    narrator = chains.new_chain()
    chains.chain_of = [narrator if chain in own else chain for chain in chains.chain_of]
    moves = {chains.index_of[span]: narrator for span in selves}
    chains.place_with_followers(moves, stays=lambda index: chains.spans[index] in forms)
    return chains.relinked()


def _fill_most_parts(selves: list[Span], parts: tuple[range, ...]) -> bool:
    stops = [part.stop for part in parts]
    counts = Counter(parts[bisect_right(stops, start)] for start, _ in selves)
    narrated = sum(count >= len(part) / _WORDS_PER_I for part, count in counts.items())
    return 2 * narrated >= len(parts)


def _chains_of_name(
    words: list[str],
    chains: Chains,
    forms: dict[Span, NameForm],
    selves: list[Span],
    spoken: set[int],
) -> set[int]:
    """The narrator's name is said near their "I", and the narration does not use it.

    Of the chains with such a name, these are the one that is called most, and any that has a word
    of its name.
    """
    present = {start // _HEARING for start, _ in selves}
    calls: Counter[int] = Counter()
    name_words: defaultdict[int, set[str]] = defaultdict(set)
    for (start, end), form in forms.items():
        chain = chains.chain_of[chains.index_of[start, end]]
        name_words[chain].update(form.words)
        if start not in spoken:
            calls[chain] -= _NARRATED
        elif start // _HEARING in present and "," in words[start - 1 : end + 2]:
            calls[chain] += 1
    called = [chain for chain, count in calls.most_common() if count >= _LEAST_CALLS]
    return {chain for chain in called if name_words[chain] & name_words[called[0]]}
