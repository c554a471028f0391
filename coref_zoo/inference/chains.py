"""A model's decisions as chains that later steps can rearrange."""

from collections.abc import Callable
from functools import cached_property
from itertools import count

import numpy as np

from coref_zoo.document import Span
from coref_zoo.entities.types import Votes
from coref_zoo.inference.decisions import Decision, clusters_of
from coref_zoo.inference.linker import Linked

# The log odds of a link that a rule makes. The model's calibration turns them into probabilities.
SURE, LIKELY = 6.0, 2.0


def without_rivals(decisions: list[Decision], types: dict[Span, Votes]) -> Linked:
    """Each mention's only candidate is its antecedent, or itself if it has none."""
    index_of = {decision.span: index for index, decision in enumerate(decisions)}
    chosen = [index_of[decision.antecedent or decision.span] for decision in decisions]
    return Linked(decisions, np.array(chosen, dtype=int)[:, None], types)


class Chains:
    """Mentions are known by their place among the decisions, and a chain by any number."""

    def __init__(self, linked: Linked) -> None:
        self.linked = linked
        self.spans = [decision.span for decision in linked.decisions]
        self.index_of = {span: index for index, span in enumerate(self.spans)}
        self.antecedents = [
            None if one.antecedent is None else self.index_of[one.antecedent]
            for one in linked.decisions
        ]
        self.chain_of: list[int] = []
        for index, antecedent in enumerate(self.antecedents):
            self.chain_of.append(index if antecedent is None else self.chain_of[antecedent])
        self._log_odds: dict[int, float] = {}
        self._confirmed: set[int] = set()
        self._unused = count(len(self.spans))

    @cached_property
    def reported(self) -> set[Span]:
        """The spans that the model's own clusters have."""
        return {span for cluster in clusters_of(self.linked.decisions) for span in cluster}

    def new_chain(self) -> int:
        return next(self._unused)

    def move(self, index: int, chain: int, log_odds: float) -> None:
        """Puts one mention into that chain."""
        if self.chain_of[index] != chain:
            self.chain_of[index], self._log_odds[index] = chain, log_odds

    def confirm(self, index: int) -> None:
        """Makes the mention's link sure, for as long as it stays."""
        self._confirmed.add(index)

    def move_with_followers(
        self, moves: dict[int, int], stays: Callable[[int], bool], log_odds: float = LIKELY
    ) -> None:
        """Puts mentions into other chains, and with them those that lead back to them."""
        moved = dict(moves)
        for index, antecedent in enumerate(self.antecedents):
            if index not in moved and antecedent in moved and not stays(index):
                moved[index] = moved[antecedent]
            if index in moved:
                self.move(index, moved[index], log_odds)

    def relinked(self) -> Linked:
        """A link within a chain stays. Any other mention links to the last of its new chain."""
        decisions = []
        last: dict[int, int] = {}
        for index, decision in enumerate(self.linked.decisions):
            chain, antecedent = self.chain_of[index], self.antecedents[index]
            if antecedent is None or self.chain_of[antecedent] != chain:
                new = last.get(chain)
                if new != antecedent:
                    moved = index if index in self._log_odds or new is None else new
                    odds = self._log_odds.get(moved, LIKELY)
                    span = None if new is None else self.spans[new]
                    decision = decision._replace(antecedent=span, log_odds=odds)
            elif index in self._confirmed:
                decision = decision._replace(log_odds=max(decision.log_odds, SURE))
            decisions.append(decision)
            last[chain] = index
        if decisions == self.linked.decisions:
            return self.linked
        # One more candidate for each, since a new antecedent may not be among the model's.
        chosen = without_rivals(decisions, {}).antecedent_indices
        candidates = np.column_stack([self.linked.antecedent_indices, chosen])
        return Linked(decisions, candidates, self.linked.types)
