"""What a model decides of each mention, and the clusters that follow."""

from collections.abc import Iterable
from typing import NamedTuple

from coref_zoo.document import Span


class Decision(NamedTuple):
    """What became of one mention."""

    span: Span
    antecedent: Span | None
    log_odds: float  # that the antecedent's chain is right, or that there rightly is none
    stands_alone: bool  # it is reported even if nothing links to it


def clusters_of(decisions: Iterable[Decision]) -> list[list[Span]]:
    """The chains that decisions in text order make, in the order of their first mentions."""
    chain_of: dict[Span, list[Span]] = {}
    chains = []
    for span, antecedent, _, stands_alone in decisions:
        if antecedent is None:
            chain_of[span] = []
            chains.append((chain_of[span], stands_alone))
        else:
            chain_of[span] = chain_of[antecedent]
        chain_of[span].append(span)
    return [chain for chain, stands_alone in chains if stands_alone or len(chain) > 1]


def cut_links(
    decisions: list[Decision], probabilities: list[float], threshold: float
) -> tuple[list[Decision], list[float]]:
    """Without the links below `threshold`. What was not the link's is "no antecedent"'s."""
    kept, chances = [], []
    for decision, probability in zip(decisions, probabilities, strict=True):
        is_cut = decision.antecedent is not None and probability < threshold
        kept.append(decision._replace(antecedent=None) if is_cut else decision)
        chances.append(1 - probability if is_cut else probability)
    return kept, chances
