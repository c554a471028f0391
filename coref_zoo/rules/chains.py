"""Links as chains, between which a rule can move mentions."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import count

from coref_zoo.document import Span
from coref_zoo.entities.types import chain_type
from coref_zoo.rules.links import Link


class Chains:
    """A mention is known by its index among the links, and a chain by any number."""

    def __init__(self, links: list[Link]) -> None:
        self.links = links
        self.spans = [link.span for link in links]
        self.index_of = {span: index for index, span in enumerate(self.spans)}
        self.antecedents = [
            None if link.antecedent is None else self.index_of[link.antecedent] for link in links
        ]
        self.chain_of: list[int] = []
        for index, antecedent in enumerate(self.antecedents):
            self.chain_of.append(index if antecedent is None else self.chain_of[antecedent])
        self._placed: set[int] = set()  # the mentions whose chain the rule has named itself
        self._unused = count(len(links))

    @cached_property
    def reported(self) -> set[Span]:
        """The spans that a result would have if nothing were moved. Most of the others are no
        mentions at all."""
        linked = {span for link in self.links if link.antecedent for span in link[:2]}
        return {link.span for link in self.links if link.stands_alone or link.span in linked}

    @cached_property
    def has_lone_mentions(self) -> bool:
        return any(link.stands_alone for link in self.links)

    @cached_property
    def mentions(self) -> set[Span]:
        """The reported spans, and those that may be mentions with nothing to link to.

        A model that reports lone mentions has judged its other spans to be none. With any other
        model, such a span may be one unless it starts or ends as a reported one does.
        """
        if self.has_lone_mentions:
            return self.reported
        starts = {start for start, end in self.reported if end > start}  # `my` of `my hand` is none
        ends = {end for _, end in self.reported}
        alone = {span for span in self.spans if span[0] not in starts and span[1] not in ends}
        return self.reported | alone

    def type_of(self, *spans: Span) -> str | None:
        """The type of entity that the model gives these spans together."""
        return chain_type(self.links[self.index_of[span]].types for span in spans)

    def new_chain(self) -> int:
        return next(self._unused)

    def place(self, moves: dict[int, int]) -> None:
        """Puts each of these mentions into that chain, and moves no other."""
        self._placed.update(moves)
        for index, chain in moves.items():
            self.chain_of[index] = chain

    def place_with_followers(self, moves: dict[int, int], stays: Callable[[int], bool]) -> None:
        """As `place`, and a mention whose links lead back to a moved one goes with it."""
        self.place(moves)
        moved = set(moves)
        for index, antecedent in enumerate(self.antecedents):
            if antecedent in moved and index not in moved and not stays(index):
                self.chain_of[index] = self.chain_of[antecedent]
                moved.add(index)

    def detach(self, mentions: Iterable[int], stays: Callable[[int], bool]) -> None:
        """Takes the mentions out of their chains. Those that link to each other stay together."""
        moves: dict[int, int] = {}
        for index in mentions:
            antecedent = self.antecedents[index]
            moves[index] = moves[antecedent] if antecedent in moves else self.new_chain()
        self.place_with_followers(moves, stays)

    def relinked(self) -> list[Link]:
        """The links that give the chains as they are now.

        A link within a chain stays. Any other mention links to the latest placed one of its chain,
        or else to the latest of all.
        """
        links = []
        latest: dict[int, Span] = {}
        latest_placed: dict[int, Span] = {}
        for index, link in enumerate(self.links):
            chain, antecedent = self.chain_of[index], self.antecedents[index]
            if antecedent is None or self.chain_of[antecedent] != chain:
                new = latest_placed.get(chain) or latest.get(chain)
                link = link if new == link.antecedent else link._replace(antecedent=new)
            links.append(link)
            latest[chain] = link.span
            if index in self._placed:
                latest_placed[chain] = link.span
        return links
