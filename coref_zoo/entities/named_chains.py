"""The names, gender and number of every chain of a document."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from coref_zoo.analysis import Analysis
from coref_zoo.document import Span
from coref_zoo.entities.aliases import introduced_pairs
from coref_zoo.entities.entity import Entity
from coref_zoo.entities.known import GENDERS, KnownEntity
from coref_zoo.entities.name_choice import choose_names
from coref_zoo.entities.speaker_names import as_name, speaker_of
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.text.detokenization import raw_text

_GENDERS = {short: word for word, short in GENDERS.items()}
_NUMBERS = {"Sing": "singular", "Plur": "plural"}


class NamedChain(NamedTuple):
    names: list[MentionName]  # those that can stand for it, the best first
    aliases: list[str]
    mention_names: list[MentionName]  # what each of its mentions calls it, in text order
    speaker: str | None  # the speaker that it stands for
    number: str | None
    gender: str | None

    @property
    def full_name(self) -> str | None:
        """A label such as `SPEAKER_01` gives way to a proper name, but not to a description."""
        if self.names and self.names[0].is_proper:
            return self.names[0].shown
        return self.speaker or next((name.shown for name in self.names), None)


class NamedChains:
    """`types` has each cluster's type, if any are known."""

    def __init__(
        self, analysis: Analysis, clusters: list[list[Span]], types: Sequence[str | None] = ()
    ) -> None:
        self.analysis = analysis
        self.chained = ChainedText(raw_text(analysis.tagged), clusters, analysis.language)
        self.types = list(types) or [None] * len(clusters)
        self.reader = analysis.language.name_reader(self.chained, self.types)
        speakers = [speaker_of(self.chained, analysis, spans) for spans in self.chained.chains]
        read = [self._read(chain, *speaker) for chain, speaker in enumerate(speakers)]
        highest_counts: Counter[str] = Counter()
        for names in read:
            for key, count in Counter(name.key for name in names).items():
                highest_counts[key] = max(highest_counts[key], count)
        self.chains = [
            self._name(chain, names, speakers[chain][0], highest_counts)
            for chain, names in enumerate(read)
        ]

    def entities(self) -> list[Entity]:
        """One for each chain."""
        return [
            Entity(
                cluster=number,
                type=self.types[number],
                count=len(self.chained.chains[number]),
                name=chain.full_name,
                aliases=chain.aliases,
                gender=_GENDERS.get(chain.gender or ""),
                number=_NUMBERS.get(chain.number or ""),
            )
            for number, chain in enumerate(self.chains)
        ]

    def known_as(self, entity: Entity, known: KnownEntity) -> Entity:
        """What the user says of it comes first, and the text's other names are its aliases."""
        proper = [name.shown for name in self.chains[entity.cluster].names[:1] if name.is_proper]
        return replace(
            entity,
            id=known.id,
            name=known.name,
            aliases=[name for name in proper + entity.aliases if name != known.name],
            type=known.type or entity.type,
            gender=known.gender or entity.gender,
        )

    def _read(self, chain: int, speaker: str | None, as_speaker: list[Span]) -> list[MentionName]:
        """The names of the chain's mentions. Those `as_speaker` bear the speaker's label."""
        chained = self.chained
        mentions = (span for span in chained.chains[chain] if chained.as_pronoun(span) is None)
        mentions = (span for span in mentions if span not in chained.labels)
        names = [name for span in mentions if (name := self.reader.read(chain, span))]
        if label := as_name(speaker, chained.language):
            name = self.reader.read_label(label, as_speaker[0])
            names += [replace(name, mention=span) for span in as_speaker]
        return sorted(names, key=lambda name: name.mention)

    def _name(
        self, chain: int, names: list[MentionName], speaker: str | None, highest: Counter[str]
    ) -> NamedChain:
        kind = self.types[chain]
        number, gender = self._number_and_gender(chain, names)
        # A firm is called both `it` and `they`, and a thing's gender differs from noun to noun.
        sure_number = None if kind == "organization" else number
        sure_gender = gender if kind == "person" else None
        introduced = introduced_pairs(self.chained, names)
        best, aliases = choose_names(names, sure_number, sure_gender, highest, introduced)
        if (
            best
            and best[0].has_grammatical_gender
            and best[0].number == number
            and kind != "person"
        ):
            gender = best[0].gender or gender
        return NamedChain(best, aliases, names, speaker, number, gender)

    def _number_and_gender(
        self, chain: int, names: list[MentionName]
    ) -> tuple[str | None, str | None]:
        """Each pronoun and each name has one vote."""
        chained = self.chained
        pronouns = (chained.as_pronoun(span) for span in chained.chains[chain])
        # The second person has no vote, since `вы` is as often one person as several.
        votes = [
            chained.agreement(i) for i in pronouns if i is not None and chained.person(i) != "2"
        ]
        votes += [(name.number, name.gender) for name in names]
        number = _commonest(number for number, _ in votes)
        return number, _commonest(gender for _, gender in votes) if number != "Plur" else None


def _commonest(values: Iterable[str | None]) -> str | None:
    """None for a tie."""
    top = Counter(filter(None, values)).most_common(2)
    return top[0][0] if len(top) == 1 or (top and top[0][1] > top[1][1]) else None
