"""What a `Resolver` needs of a model."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from coref_zoo.document import Span
from coref_zoo.entities.types import Votes
from coref_zoo.formats.zeros import Zero
from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.requests import Request
from coref_zoo.rules import Link


class Linked(NamedTuple):
    """What a model made of one document."""

    decisions: list[Decision]  # one for each kept mention, in text order
    antecedent_indices: Any  # an array: for each decision, the indices of its candidates
    types: dict[Span, Votes]  # of the mentions whose type it can tell
    zeros: list[Zero] | None = None  # None if it does not look for them


class Linker(Protocol):
    language: str  # `xx` if it has several, or one that was not known
    languages: tuple[str, ...]  # that it was trained on
    needs_mentions: bool  # it only clusters mentions that it is given
    genres: Collection[str]
    schemes: tuple[str, ...]

    def link(self, requests: Sequence[Request]) -> Iterator[Linked | Exception]:
        """For each request in order, its links or what kept it from having any."""

    def probabilities(self, log_odds: list[float]) -> list[float]:
        """The calibrated probability of each link."""


def links_of(linked: Linked, linker: Linker) -> list[Link]:
    """The model's decisions with their calibrated probabilities, as rules read them."""
    probabilities = linker.probabilities([decision.log_odds for decision in linked.decisions])
    return [
        Link(span, antecedent, probability, stands_alone, linked.types.get(span, {}))
        for (span, antecedent, _, stands_alone), probability in zip(
            linked.decisions, probabilities, strict=True
        )
    ]
