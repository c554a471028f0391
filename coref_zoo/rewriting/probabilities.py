"""The probability that a name is right for a mention.

It is a logistic function of the path of links from the mention to a mention that bears the name:
of its weakest link, of its longest link, and of whether the name is a proper one.
The path's whole length does not count, so a run of sure pronouns keeps its name to the end.

The links are not multiplied. Each link's probability is already that of a whole chain, so their
product would count one doubt many times.
"""

import tomllib
from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import exp, log, log1p
from operator import mul
from pathlib import Path
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.entities import NamedChains
from coref_zoo.lang.mention_name import MentionName

Antecedents = Mapping[Span, tuple[Span, float]]  # of each mention, with that link's probability


class Features(NamedTuple):
    bias: float
    weakest_link: float  # in log odds
    longest_link: float  # the logarithm of a number of words
    is_proper: float


WEIGHTS_FILE = Path(__file__).with_name("weights.toml")
WEIGHTS = Features(**tomllib.loads(WEIGHTS_FILE.read_text("utf-8")))
_SUREST = 0.99  # no link counts as surer than this


class _Path(NamedTuple):
    """The links from a mention to one that bears a name."""

    name: MentionName
    weakest: float = 1.0
    longest: int = 0  # words


class NameProbabilities:
    """Without `links`, each mention surely follows the one before it in its chain."""

    def __init__(self, named: NamedChains, links: Antecedents | None) -> None:
        self._named, self._links = named, links
        self._paths: dict[tuple[int, str | None], dict[Span, _Path]] = {}

    def names_for(self, chain: int, mention: Span) -> list[MentionName]:
        """The best first: the chain's proper name, or else the description nearest by links."""
        names = self._named.chains[chain].names
        path = self._to_descriptions(chain).get(mention)
        return [path.name, *names] if path and not names[0].is_proper else names

    def of(self, chain: int, mention: Span, name: MentionName) -> float:
        if self._links is None:
            return 1.0
        if (features := self.features(chain, mention, name)) is None:
            return 0.0
        return 1 / (1 + exp(-sum(map(mul, WEIGHTS, features))))

    def features(self, chain: int, mention: Span, name: MentionName) -> Features | None:
        """None if no links lead to the name."""
        path = None if name.is_proper else self._to_descriptions(chain).get(mention)
        if path is None or path.name is not name:
            path = self._to_name(chain, name).get(mention)
        if path is None or path.weakest <= 0:
            return None
        link = min(path.weakest, _SUREST)
        return Features(
            bias=1.0,
            weakest_link=log(link / (1 - link)),
            longest_link=log1p(path.longest),
            is_proper=name.is_proper,
        )

    def _to_name(self, chain: int, name: MentionName) -> dict[Span, _Path]:
        if (chain, name.key) not in self._paths:
            bearers = filter(name.covers, self._named.chains[chain].mention_names)
            self._paths[chain, name.key] = self._walk(chain, bearers)
        return self._paths[chain, name.key]

    def _to_descriptions(self, chain: int) -> dict[Span, _Path]:
        if (chain, None) not in self._paths:
            names = self._named.chains[chain].mention_names
            good = (
                name
                for name in names
                if not (name.is_proper or name.is_last_resort or name.is_immovable)
            )
            self._paths[chain, None] = self._walk(chain, good, looks_back=True)
        return self._paths[chain, None]

    def _walk(
        self, chain: int, names: Iterable[MentionName], looks_back: bool = False
    ) -> dict[Span, _Path]:
        """Each mention's surest path to one of the names. The links make a tree."""
        mentions = self._named.chained.chains[chain]
        if self._links is None:
            links = [(later, earlier, 1.0) for earlier, later in pairwise(mentions)]
        else:
            links = [(span, *self._links[span]) for span in mentions if span in self._links]
        paths = {name.mention: _Path(name) for name in names}
        down = [(earlier, later, p) for later, earlier, p in links]
        for source, target, p in down if looks_back else [*reversed(links), *down]:
            path, known = paths.get(source), paths.get(target)
            if path and (known is None or min(path.weakest, p) > known.weakest):
                length = max(source[0] - target[1], target[0] - source[1], path.longest)
                paths[target] = _Path(path.name, min(path.weakest, p), length)
        return paths
