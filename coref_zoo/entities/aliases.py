"""Which of a chain's proper names are aliases. Any other may be there by a wrong link."""

import re
from itertools import pairwise

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.mention_name import MentionName

_LONGEST_CUE = 6  # words before a name


def is_form_of(one: MentionName, other: MentionName) -> bool:
    """Whether one name is a part, a nickname or an abbreviation of the other."""
    return any(a.covers(b) or _abbreviates(a, b) for a, b in ((one, other), (other, one)))


def introduced_pairs(chained: ChainedText, names: list[MentionName]) -> set[frozenset[str]]:
    """The keys of names that the text equates: `Ida Berg, known as Moth`, `Acme (the Buyer)`.

    `names` are those of one chain's mentions, in text order.
    """
    return {
        frozenset({earlier.key, later.key})
        for earlier, later in pairwise(name for name in names if name.is_proper)
        if is_introduced(chained, earlier.mention, later.mention)
    }


def is_introduced(chained: ChainedText, earlier: Span, later: Span) -> bool:
    """Whether the text gives the name at `later` as another name."""
    start, cue = later[0], chained.language.patterns.before_other_name
    before = " ".join(chained.near(start, offset) for offset in range(-_LONGEST_CUE, 0))
    between = range(earlier[1] + 1, start)
    is_in_brackets = len(between) < 4 and "(" in (chained.words[i] for i in between[:1])
    return is_in_brackets or re.search(rf"{cue}\W*$", before) is not None


def _abbreviates(short: MentionName, full: MentionName) -> bool:
    """`NASA`, `U.S.` and `МГУ` have the first letter of the full name, and others in its order."""
    letters = iter(full.key)
    is_in_capitals = short.shown.isupper() and " " not in short.shown
    is_in_order = all(letter in letters for letter in short.key if letter.isalpha())
    return is_in_capitals and is_in_order and short.key.lstrip('«"“')[:1] == full.key[:1]
