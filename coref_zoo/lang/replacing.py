"""How a name is put in a mention's place. The choice of names is `coref_zoo.rewriting`'s."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import NamedTuple, Protocol

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.mention_name import MentionName


class NameGuess(NamedTuple):
    """A name for a mention, and the probability that it is right."""

    mention: Span
    name: MentionName
    probability: float


class Wording(NamedTuple):
    """A name in the form that one place needs. `Eva's uncle` is made of two guesses."""

    text: str
    guesses: tuple[NameGuess, ...]


class Change(NamedTuple):
    chars: Span
    text: str


class Replacement(NamedTuple):
    """The changes that replace one mention. Either all of them are made, or none."""

    changes: list[Change]
    guesses: tuple[NameGuess, ...]

    @property
    def probability(self) -> float:
        return round(prod(guess.probability for guess in self.guesses), 4)


class NameSource(Protocol):
    """What a `Replacer` may ask about the chains. Guesses come with the best first."""

    types: Sequence[str | None]  # of each chain

    def for_pronoun(self, index: int) -> list[NameGuess]:
        """The names for a third-person pronoun."""

    def for_owner(self, index: int) -> list[NameGuess]:
        """The names for a pronoun of any person inside a name, such as `my` in `my van`."""

    def may_stay(self, index: int, target: int) -> bool:
        """Whether a pronoun inside a name keeps its meaning if it is copied to `target`."""


class Replacer:
    """Each method gives None where the right form is unsure.

    The base cannot inflect, so it replaces only third-person pronouns that are subjects.
    """

    def __init__(self, chained: ChainedText, names: NameSource) -> None:
        self.chained, self.names = chained, names

    def replace_pronoun(self, index: int) -> Replacement | None:
        """Replaces a third-person pronoun, by one change."""
        pronoun, wording = (
            self.chained.pronoun(index),
            self.label(self.names.for_pronoun(index), index),
        )
        if not pronoun or not pronoun.is_subject or not wording:
            return None
        change = splice(self.chained, {index: self.chained.cased(wording.text, index)})
        return Replacement([change], wording.guesses)

    def replace_speaker(self, index: int, guesses: list[NameGuess]) -> Replacement | None:
        """Replaces `I` or `you`, with the verbs that must agree."""
        return None

    def replace_phrase(self, own: MentionName, guess: NameGuess) -> Replacement | None:
        """Replaces the mention whose name is `own`: a short name or a description."""
        return None

    def label(self, guesses: list[NameGuess], index: int) -> Wording | None:
        """The name as it would stand in brackets after the word."""
        return Wording(guesses[0].name.text, (guesses[0],)) if guesses else None

    def share_verb(self, first: Span, second: Span) -> bool:
        """Whether two mentions of one sentence are surely the subject and an object of one verb."""
        return False

    def end_of_pronoun(self, index: int) -> int:
        """The last token that is written as one word with the pronoun, as in `he'd`."""
        return index


class NoReplacer(Replacer):
    """Leaves the text as it is, in a language whose edits have not been measured."""

    def label(self, guesses: list[NameGuess], index: int) -> None:
        return None


def splice(chained: ChainedText, words: Mapping[int, str]) -> Change:
    """New texts for some neighbouring words, as one change that keeps all between them."""
    first, last = min(words), max(words)
    text = words[first] + "".join(
        chained.between(i) + words.get(i, chained.spelling(i)) for i in range(first + 1, last + 1)
    )
    return Change((chained.chars[first][0], chained.chars[last][1]), text)


def is_unbroken(chained: ChainedText, start: int, end: int) -> bool:
    """Whether nothing but spaces lies between the words: no markup."""
    return not any(chained.between(index).strip() for index in range(start + 1, end + 1))
