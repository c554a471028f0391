"""The "I" who tells a long story, and what the others call that person."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from coref_zoo.document import Document, Span
from coref_zoo.entities.name_forms import Form
from coref_zoo.entities.traits import Role, TraitReader
from coref_zoo.inference.books.parts import PART

_LEAST_PER_PART = 10  # fewer are letters, thoughts, or quotations that were missed
_HEARING = 150  # tokens from the narrator's "I" within which a name may be said to them
_LEAST_CALLS = 3
_NARRATED = 3  # calls that one use of a name in the narration outweighs


def narrators_mentions(
    reader: TraitReader, spans: Sequence[Span], spoken: Collection[int]
) -> list[int]:
    """The place in `spans` of each "I" outside speech; none unless most of the text has them."""
    own = [
        index
        for index, (start, end) in enumerate(spans)
        if start == end and start not in spoken and reader.speakers[start] is None
        if reader.read((start, end)).role in (Role.ME, Role.QUOTED_ME)
    ]
    per_part = Counter(spans[index][0] // PART for index in own)
    narrated = sum(count >= _LEAST_PER_PART for count in per_part.values())
    return own if 2 * narrated >= len(reader.speakers) / PART else []


def narrators_names(
    document: Document,
    chain_of: Mapping[Span, int],
    selves: Sequence[Span],
    spoken: Collection[int],
    forms: Mapping[Span, Form],
) -> set[int]:
    """The chain of the name that people say near the narrator's "I", and that the narration does
    not use; and any other such chain that has a word of that name."""
    present = {start // _HEARING for start, _ in selves}
    calls: Counter[int] = Counter()
    words: defaultdict[int, set[str]] = defaultdict(set)
    for (start, end), chain in chain_of.items():
        words[chain].update(forms[start, end].words)
        if start not in spoken:
            calls[chain] -= _NARRATED
        elif start // _HEARING in present and "," in document.words[start - 1 : end + 2]:
            calls[chain] += 1
    called = [chain for chain, count in calls.most_common() if count >= _LEAST_CALLS]
    return {chain for chain in called if words[chain] & words[called[0]]}
