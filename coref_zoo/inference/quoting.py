"""Puts the "I" of a quotation in narrative into the chain of its speaker."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from coref_zoo.discourse.quotations import Turn
from coref_zoo.document import Span
from coref_zoo.entities.cues import Cues, addresses_someone
from coref_zoo.entities.exchanges import Speech, alternate, hearer, speeches_of
from coref_zoo.entities.traits import Role, TraitReader, Traits
from coref_zoo.inference.chains import LIKELY, SURE, Chains
from coref_zoo.inference.linker import Linked

_LEAST_DIALOGUE = 0.25  # the share of turns with "you" or a question; news quotes have fewer
_ME, _YOU = (Role.ME, Role.QUOTED_ME), (Role.YOU, Role.QUOTED_YOU)


def link_quotations(
    reader: TraitReader, language: str, linked: Linked, turns: Sequence[Turn], *, trusts_names: bool
) -> Linked:
    """With `trusts_names`, two names that share a chain are known to be one person's."""
    story = _Story(reader, language, linked, turns)
    if not trusts_names:
        story.part_rivals()
    if story.is_dialogue and story.has_paragraphs:
        story.answer_calls()
    story.place_pronouns(story.speeches())
    return story.chains.relinked()


class _Story:
    def __init__(
        self, reader: TraitReader, language: str, linked: Linked, turns: Sequence[Turn]
    ) -> None:
        self._reader, self._turns = reader, turns
        self.chains = chains = Chains(linked)
        words = reader.document.words
        tokens = [[token for piece in turn.pieces for token in piece] for turn in turns]
        self._turn_at = {token: number for number, own in enumerate(tokens) for token in own}
        self._cues = cues = Cues(
            reader, language, chains.spans, chains.reported, linked.types, self._turn_at
        )
        self._reporters = [self._index(cues.reporter(turn)) for turn in turns]
        self._addressees = [self._index(cues.addressee(turn)) for turn in turns]
        addressing = sum(addresses_someone(words[token] for token in own) for own in tokens)
        self.is_dialogue = addressing >= _LEAST_DIALOGUE * len(turns)
        self.has_paragraphs = len(turns[0].paragraph) < len(words)

    def part_rivals(self) -> None:
        """A model may join Ann and Bob through the "I" of each. Bob leaves, with his mentions."""
        parted: dict[int, int] = {}
        by_name: dict[frozenset[str], int] = {}  # the chain of each name that has left
        first_of: dict[int, Traits] = {}  # each chain's first reporter with a name or a gender
        for index in self._reporters:
            if index is None or not ((traits := self._traits(index)).name or traits.gender):
                continue
            first = first_of.setdefault(self.chains.chain_of[index], traits)
            antecedent = self.chains.antecedents[index]
            is_through_me = antecedent is not None and self._traits(antecedent).role in _ME + _YOU
            if is_through_me and _are_two(traits, first):
                parted[index] = by_name.setdefault(traits.name, self.chains.new_chain())
        self.chains.move_with_followers(parted, stays=lambda index: False)

    def answer_calls(self) -> None:
        """In `"Well, Mr. Lund?" / "No," he said`, he is Mr. Lund, if their genders agree."""
        chains = self.chains
        genders: defaultdict[int, Counter[str | None]] = defaultdict(Counter)
        for span in chains.reported:
            if gender := self._reader.read(span).gender:
                genders[chains.chain_of[chains.index_of[span]]][gender] += 1
        moves = {}
        for number, turn in enumerate(self._turns[1:], 1):
            reporter, called = self._reporters[number], self._chain(self._addressees[number - 1])
            if reporter is None or called is None or not turn.follows(self._turns[number - 1]):
                continue
            traits, votes = self._traits(reporter), genders[called]
            if traits.role == Role.PRONOUN and votes[traits.gender] > votes.total() / 2:
                moves[reporter] = called
        chains.move_with_followers(moves, lambda index: self._traits(index).role != Role.PRONOUN)

    def speeches(self) -> list[Speech]:
        """With their speakers: by a remark, an action before, the turns around, an action after."""
        speakers = [self._chain(index) for index in self._reporters]
        speeches = speeches_of(self._turns, speakers, self.has_paragraphs)
        for speech in speeches:
            called = (self._chain(self._addressees[turn]) for turn in reversed(speech.turns))
            speech.addressee = next((chain for chain in called if chain is not None), None)
        self._add_actors(speeches, before=True)
        if self.is_dialogue:
            alternate(speeches)
        self._add_actors(speeches, before=False)
        return speeches

    def _add_actors(self, speeches: list[Speech], before: bool) -> None:
        for speech in speeches:
            if speech.speaker is None and self.has_paragraphs:
                actor = self._cues.actor(self._turns[speech.turns[0]], before=before)
                speech.speaker = self._chain(self._index(actor))

    def place_pronouns(self, speeches: list[Speech]) -> None:
        """Each "I" goes to its speaker, and in a dialogue each "you" to the hearer."""
        chains = self.chains
        speech_of = {turn: n for n, speech in enumerate(speeches) for turn in speech.turns}
        # The mentions that stand for each speech's speaker: its reporters, and each "I".
        selves = [{self._reporters[turn] for turn in one.turns} - {None} for one in speeches]
        is_reported = [bool(own) for own in selves]
        for index, (start, end) in enumerate(chains.spans):
            turn = self._turn_at.get(start)
            if start < end or turn is None or start in self._turns[turn].nested:
                continue
            number, role = speech_of[turn], self._traits(index).role
            speaker = speeches[number].speaker
            if role in _ME:
                self._place(index, speaker, SURE if is_reported[number] else LIKELY)
                selves[number].add(index)
            elif role in _YOU:
                self._place(index, hearer(speeches, number) if self.is_dialogue else None, LIKELY)
                if chains.chain_of[index] == speaker:
                    chains.move(index, chains.new_chain(), LIKELY)
        for own in selves:
            for mention in own:
                if mention is not None and chains.antecedents[mention] in own:
                    chains.confirm(mention)

    def _place(self, index: int, chain: int | None, log_odds: float) -> None:
        """Into that chain. If it is unknown, the mention goes where its antecedent went."""
        if chain is not None:
            self.chains.move(index, chain, log_odds)
        elif (followed := self._chain(self.chains.antecedents[index])) is not None:
            self.chains.move(index, followed, LIKELY)

    def _index(self, span: Span | None) -> int | None:
        return None if span is None else self.chains.index_of[span]

    def _chain(self, index: int | None) -> int | None:
        return None if index is None else self.chains.chain_of[index]

    def _traits(self, index: int) -> Traits:
        return self._reader.read(self.chains.spans[index])


def _are_two(one: Traits, other: Traits) -> bool:
    has_other_name = bool(one.name and other.name) and one.name.isdisjoint(other.name)
    return has_other_name or {one.gender, other.gender} == {"Masc", "Fem"}
