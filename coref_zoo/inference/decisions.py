"""What a model decides of each mention, and the clusters that follow."""

from collections.abc import Iterable
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.rules.links import Link


class Decision(NamedTuple):
    """What became of one mention."""

    span: Span
    antecedent: Span | None
    log_odds: float  # that the antecedent's chain is right, or that there rightly is none
    stands_alone: bool  # it is reported even if nothing links to it


def clusters_of(decisions: Iterable[Decision | Link]) -> list[list[Span]]:
    """The chains that decisions in text order make, in the order of their first mentions."""
    chain_of: dict[Span, list[Span]] = {}
    chains = []
    for one in decisions:
        if one.antecedent is None:
            chain_of[one.span] = []
            chains.append((chain_of[one.span], one.stands_alone))
        else:
            chain_of[one.span] = chain_of[one.antecedent]
        chain_of[one.span].append(one.span)
    return [chain for chain, stands_alone in chains if stands_alone or len(chain) > 1]
