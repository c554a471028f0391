"""The probability that a name is right for a mention.

It is a logistic function of the weakest link on the way from the mention to one that bears the
name, and of that bearer: how far away it is, whether it opens its sentence, as a topic does, and
whether its name is a proper one. A link's probability is already that of a whole chain, so the
product of the links would count one doubt many times.
"""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import exp, log, log1p
from operator import mul
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.entities.naming.cast import Cast
from coref_zoo.entities.naming.name import Name

Links = Mapping[Span, tuple[Span, float]]  # each mention's antecedent, and that link's probability


class Evidence(NamedTuple):
    bias: float
    weakest_link: float  # in log odds
    distance: float  # the logarithm of a number of words
    opens_sentence: float
    is_proper: float


# Fitted to the dev sets of OntoGUM, RuCor and RuCoCo together, and rounded.
_WEIGHTS = Evidence(1.3, 1.1, -0.5, 0.8, 0.6)
_SUREST = 0.99  # of a link


class _Way(NamedTuple):
    """The links from a mention to one that bears a name."""

    name: Name
    weakest: float = 1.0


class Chances:
    """Without `links`, each mention surely follows the one before it in its chain."""

    def __init__(self, cast: Cast, links: Links | None) -> None:
        self._cast, self._links = cast, links
        self._ways: dict[tuple[int, str | None], dict[Span, _Way]] = {}

    def names_for(self, chain: int, mention: Span) -> list[Name]:
        """The best first: the chain's proper name, or else the description nearest by links."""
        names = self._cast.members[chain].names
        way = self._to_descriptions(chain).get(mention)
        return [way.name, *names] if way and not names[0].is_proper else names

    def of(self, chain: int, mention: Span, name: Name) -> float:
        if self._links is None:
            return 1.0
        if (evidence := self.evidence(chain, mention, name)) is None:
            return 0.0
        return 1 / (1 + exp(-sum(map(mul, _WEIGHTS, evidence))))

    def evidence(self, chain: int, mention: Span, name: Name) -> Evidence | None:
        """None if no links lead to the name."""
        way = None if name.is_proper else self._to_descriptions(chain).get(mention)
        if way is None or way.name is not name:
            way = self._to_name(chain, name).get(mention)
        if way is None or way.weakest <= 0:
            return None
        link, (start, end) = min(way.weakest, _SUREST), way.name.mention
        return Evidence(
            bias=1.0,
            weakest_link=log(link / (1 - link)),
            distance=log1p(max(mention[0] - end, start - mention[1], 0)),
            opens_sentence=self._cast.chained.is_initial(start),
            is_proper=name.is_proper,
        )

    def _to_name(self, chain: int, name: Name) -> dict[Span, _Way]:
        if (chain, name.key) not in self._ways:
            bearers = filter(name.covers, self._cast.members[chain].read)
            self._ways[chain, name.key] = self._walk(chain, bearers)
        return self._ways[chain, name.key]

    def _to_descriptions(self, chain: int) -> dict[Span, _Way]:
        if (chain, None) not in self._ways:
            read = self._cast.members[chain].read
            good = (name for name in read if not (name.is_proper or name.is_poor or name.stays))
            self._ways[chain, None] = self._walk(chain, good, looks_back=True)
        return self._ways[chain, None]

    def _walk(
        self, chain: int, names: Iterable[Name], looks_back: bool = False
    ) -> dict[Span, _Way]:
        """Each mention's surest way to one of the names. The links make a tree."""
        mentions = self._cast.chained.chains[chain]
        if self._links is None:
            links = [(later, earlier, 1.0) for earlier, later in pairwise(mentions)]
        else:
            links = [(span, *self._links[span]) for span in mentions if span in self._links]
        ways = {name.mention: _Way(name) for name in names}
        down = [(earlier, later, p) for later, earlier, p in links]
        for source, target, p in down if looks_back else [*reversed(links), *down]:
            way, known = ways.get(source), ways.get(target)
            if way and (known is None or min(way.weakest, p) > known.weakest):
                ways[target] = _Way(way.name, min(way.weakest, p))
        return ways
