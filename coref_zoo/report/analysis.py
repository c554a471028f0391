"""Where a response errs: mentions missed by width, and link errors by kind of mention.

Link errors are those of Wiseman et al. 2015, read from the chains. A mention is anaphoric if its
key chain has an earlier mention, and is linked to the nearest earlier one in its response chain.

    false new       anaphoric, but first in its response chain or not in the response at all
    false anaphor   linked, but first in its key chain or not in the key at all
    wrong link      anaphoric and linked, but to a mention outside its key chain
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from coref_zoo.document import Document, Mention
from coref_zoo.lang.heads import word_class
from coref_zoo.scoring.alignment import Alignment, Numbered
from coref_zoo.text.heads import find_head

FALSE_NEW, FALSE_ANAPHOR, WRONG_LINK = FAULTS = ("false new", "false anaphor", "wrong link")
CORRECT, UNDETECTED = "correct", "undetected"
KINDS = ("pronoun", "name", "noun", "zero", "other", "untagged")
WIDTHS = ("zero", *map(str, range(1, 11)), "11–15", "16–30", "31+")

_KIND_OF_CLASS = {"PRON": "pronoun", "DET": "pronoun", "PROPN": "name", "NOUN": "noun"}
_PENN_PRONOUNS = ("PRP$", "WP", "WP$", "WDT", "DT")


@dataclass
class Analysis:
    """Totals over the documents added so far."""

    mentions: Counter[str] = field(default_factory=Counter)  # the key's, by width
    found: Counter[str] = field(default_factory=Counter)
    links: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))  # by kind

    def add(self, alignment: Alignment) -> dict[int, str]:
        """Returns the outcome of each mention that is anaphoric or linked."""
        key, response = alignment.key, alignment.response
        for number, mention in key.mentions.items():
            self.mentions[width_of(mention)] += 1
            self.found[width_of(mention)] += number in response.mentions
        outcomes = link_outcomes(alignment)
        for number, outcome in outcomes.items():
            mention = key.mentions.get(number) or response.mentions[number]
            counter = self.links[kind_of(key.document, mention)]
            counter[outcome] += 1
            counter[UNDETECTED] += number not in response.mentions
        return outcomes


def link_outcomes(alignment: Alignment) -> dict[int, str]:
    # A near match stands where its key mention does: another order is no error of linking.
    mentions = alignment.response.mentions | alignment.key.mentions
    anaphors = _antecedents(alignment.key, mentions)
    links = _antecedents(alignment.response, mentions)
    homes = defaultdict(set)
    for index, chain in enumerate(alignment.key.chains):
        for number in chain:
            homes[number].add(index)
    outcomes = dict.fromkeys(anaphors, FALSE_NEW)
    for number, antecedent in links.items():
        if number in anaphors:
            outcomes[number] = CORRECT if homes[number] & homes[antecedent] else WRONG_LINK
        else:
            outcomes[number] = FALSE_ANAPHOR
    return outcomes


def _antecedents(side: Numbered, mentions: dict[int, Mention]) -> dict[int, int]:
    """The nearest earlier mention in its chain, for each mention that has one."""
    antecedents: dict[int, int] = {}
    for chain in side.chains:
        ordered = sorted(set(chain), key=lambda number: (mentions[number].span, number))
        antecedents.update(zip(ordered[1:], ordered, strict=False))
    return antecedents


def width_of(mention: Mention) -> str:
    words = mention.end - mention.start + 1
    if mention.nodes:
        words = sum(not node.sub for node in mention.nodes)
    return WIDTHS[words if words <= 10 else 11 + (words > 15) + (words > 30)]


def kind_of(key: Document, mention: Mention) -> str:
    """By the head's tag in the key, since responses seldom have tags."""
    if mention.zero_head:
        return "zero"
    if mention.end >= len(key.tokens):
        return "untagged"
    if not any(map(word_class, key.tokens[mention.start : mention.end + 1])):
        return "untagged"
    head = key.tokens[mention.heads[0] if mention.heads else find_head(key, *mention.span)]
    if not head.upos and head.xpos in _PENN_PRONOUNS:
        return "pronoun"
    return _KIND_OF_CLASS.get(word_class(head) or "", "other")
