"""What rules read and change: one link for each mention."""

from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.entities.known import KnownEntity
from coref_zoo.entities.types import Votes

MODEL = "model"  # the source of a link that no rule has touched


class Link(NamedTuple):
    """A span that may be a mention, and the earlier one that it corefers with.

    Attributes:
        probability: That the two corefer or, with no antecedent, that there rightly is none.
        stands_alone: Whether the span is reported even if it is in no chain with another.
        types: The model's probability for each type of entity. Empty if it cannot tell.
        source: "model", or the name of the rule that made the link.
        known: The entity of the input's `known` that the span names.
    """

    span: Span
    antecedent: Span | None
    probability: float = 1.0
    stands_alone: bool = False
    types: Votes = {}
    source: str = MODEL
    known: KnownEntity | None = None
