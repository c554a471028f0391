"""One way to call an entity."""

from dataclasses import dataclass

from coref_zoo.document import Span
from coref_zoo.entities.naming.russian_phrases import Phrase


@dataclass(frozen=True)
class Name:
    """What one mention calls its entity, without what only suits the mention's own place."""

    mention: Span
    span: Span | None  # the words that it was read from; None for a speaker's label
    text: str  # as it would stand inside a sentence; in Russian, in the nominative
    words: frozenset[str]  # that identify: a proper name's, less titles, or a description's head
    is_proper: bool
    number: str | None = None  # Sing or Plur
    gender: str | None = None  # Masc, Fem or Neut
    is_poor: bool = False  # it serves only if no other does: `this one`, a name in capitals
    stays: bool = False  # it would mean something else in another place: `few voters`
    pronouns: tuple[tuple[int, int], ...] = ()  # within it: the word, and its place in `text`
    phrase: Phrase | None = None  # Russian words, which decline

    @property
    def key(self) -> str:
        """Equal for the mentions of one name."""
        return self.text.casefold().replace("ё", "е").replace(".", "").removeprefix("the ")

    def covers(self, other: "Name") -> bool:
        """Whether the other is this name, or a part or the initials of this proper name."""
        if self.is_proper != other.is_proper or differ(self.gender, other.gender):
            return False
        if not self.is_proper:
            return self.key == other.key
        initials = "".join(word[0] for word in self.text.split() if word[0].isupper())
        return other.words <= self.words or (len(initials) > 1 and other.key == initials.casefold())


def differ(one: str | None, other: str | None) -> bool:
    """Whether both are known, and are not the same."""
    return bool(one and other and one != other)
