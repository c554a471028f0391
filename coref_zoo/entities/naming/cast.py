"""The names, gender and number of every chain of a document."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from coref_zoo.document import Span
from coref_zoo.entities.chained_text import ChainedText
from coref_zoo.entities.naming.choice import choose
from coref_zoo.entities.naming.english import EnglishReader
from coref_zoo.entities.naming.name import Name
from coref_zoo.entities.naming.other_languages import PlainReader
from coref_zoo.entities.naming.russian import RussianReader
from coref_zoo.entities.naming.speakers import as_name, speaker_of


class Reader(Protocol):
    def read(self, chain: int, mention: Span) -> Name | None:
        """None if the mention can stand nowhere else: a verb, `few voters`."""

    def read_label(self, label: str, mention: Span) -> Name:
        """A speaker's label, as the name of the mention."""


_READERS: dict[str, Callable[..., Reader]] = {"en": EnglishReader, "ru": RussianReader}


class Member(NamedTuple):
    """One chain."""

    names: list[Name]  # that can stand for it, the best first
    aliases: list[str]
    read: list[Name]  # what each of its mentions calls it
    speaker: str | None
    number: str | None
    gender: str | None


class Cast:
    """`types` has each chain's type, if any are known."""

    def __init__(self, chained: ChainedText, language: str, types: Sequence[str | None]) -> None:
        self.chained = chained
        self.types = list(types) or [None] * len(chained.chains)
        self.reader = _READERS.get(language, PlainReader)(chained, self.types)
        speakers = [speaker_of(chained, spans) for spans in chained.chains]
        read = [self._read(chain, *speaker) for chain, speaker in enumerate(speakers)]
        most: Counter[str] = Counter()
        for names in read:
            for key, count in Counter(name.key for name in names).items():
                most[key] = max(most[key], count)
        self.members = [
            self._member(chain, names, speakers[chain][0], most) for chain, names in enumerate(read)
        ]

    def _read(self, chain: int, speaker: str | None, own: list[Span]) -> list[Name]:
        chained = self.chained
        mentions = (span for span in chained.chains[chain] if chained.as_pronoun(span) is None)
        mentions = (span for span in mentions if span not in chained.labels)
        names = [name for span in mentions if (name := self.reader.read(chain, span))]
        if label := as_name(speaker):
            name = self.reader.read_label(label, own[0])
            names += [replace(name, mention=span) for span in own]
        return sorted(names, key=lambda name: name.mention)

    def _member(
        self, chain: int, names: list[Name], speaker: str | None, most: Counter[str]
    ) -> Member:
        chained = self.chained
        pronouns = (chained.as_pronoun(span) for span in chained.chains[chain])
        # `вы` is as often one person as several.
        forms = [chained.form(i) for i in pronouns if i is not None and chained.person(i) != "2"]
        forms += [(name.number, name.gender) for name in names]
        number = _commonest(number for number, _ in forms)
        gender = _commonest(gender for _, gender in forms) if number != "Plur" else None
        # A firm is called both `it` and `they`, and in Russian a thing has its noun's gender.
        kind = self.types[chain]
        agreement = None if kind == "organization" else number, gender if kind == "person" else None
        best, aliases = choose(names, *agreement, most)
        if best and best[0].phrase and best[0].number == number and kind != "person":
            gender = best[0].gender or gender
        return Member(best, aliases, names, speaker, number, gender)


def _commonest(values: Iterable[str | None]) -> str | None:
    """None for a tie."""
    top = Counter(filter(None, values)).most_common(2)
    return top[0][0] if len(top) == 1 or (top and top[0][1] > top[1][1]) else None
