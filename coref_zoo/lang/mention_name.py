"""What one mention calls its entity, and the plain way to read that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import LONGEST_NAME, ChainedText
from coref_zoo.lang.person_name import PersonName, differ, split_off_nickname

if TYPE_CHECKING:
    from coref_zoo.lang.language import Language


@dataclass(frozen=True)
class MentionName:
    """A proper name or a description, without the words that suit only the mention's own place.

    Attributes:
        span: The words that it was read from. None if it was read from a speaker's label.
        text: As it would stand inside a sentence, in the form of a subject.
        words: Those that identify it: a proper name's without titles, or a description's head.
        is_last_resort: It is used only if no other name is: `this one`, a name in capitals.
        is_immovable: It would mean something else in another place: `few voters`.
        pronouns: Those within it. Each has its index in the document and its place in `text`.
        person: Its parts, if it is one person's proper name.
        nickname: The one that stood inside it, which `text` leaves out.
        is_thing: It surely names no person, so its gender is only that of its noun.
        has_grammatical_gender: Its gender is that of a noun, and holds for things too.
    """

    mention: Span
    span: Span | None
    text: str
    words: frozenset[str]
    is_proper: bool
    number: str | None = None  # Sing or Plur
    gender: str | None = None  # Masc, Fem or Neut
    is_last_resort: bool = False
    is_immovable: bool = False
    pronouns: tuple[tuple[int, int], ...] = ()
    person: PersonName | None = None
    nickname: str | None = None
    is_thing: bool = False
    has_grammatical_gender: bool = False

    @cached_property
    def key(self) -> str:
        """Equal for the mentions of one name."""
        return self._compared_as(self.text.casefold().replace(".", ""))

    def _compared_as(self, text: str) -> str:
        return text

    @property
    def shown(self) -> str:
        """As an entity's name or alias."""
        return self.text

    def of_person(self, language: "Language") -> Self:
        """This proper name, read as one person's."""
        person = language.parse_name(self.text)
        words = frozenset(filter(None, (*person.words, person.particle, person.suffix)))
        text, nickname = split_off_nickname(self.text)
        return replace(
            self, text=text, nickname=nickname, person=person, words=words, gender=person.gender
        )

    def covers(self, other: "MentionName") -> bool:
        """Whether the other is this name, or a part or the initials of this proper name."""
        if self.is_proper != other.is_proper or differ(self.gender, other.gender):
            return False
        if not self.is_proper or self.key == other.key:
            return self.key == other.key
        if self.person and other.person:
            is_part = other.person.is_within(self.person)
            is_part = is_part and other.person.may_be_one_person(self.person)
        else:
            is_part = other.words <= self.words
        initials = "".join(word[0] for word in self.text.split() if word[0].isupper())
        return is_part or (len(initials) > 1 and other.key == initials.casefold())


class NameReader:
    """Reads the mentions of one document. `types` has the type of each chain, or None.

    The base knows only that names have capitals, and reads no descriptions.
    """

    def __init__(self, chained: ChainedText, types: Sequence[str | None]) -> None:
        self.chained, self.types = chained, types

    def read(self, chain: int, mention: Span) -> MentionName | None:
        """None if the mention's words can stand nowhere else, as a verb cannot."""
        chained, (start, end) = self.chained, mention
        words = chained.words[start : min(end, start + LONGEST_NAME) + 1]
        particles = chained.language.words.name_particles
        if end - start >= LONGEST_NAME or words[-1] not in chained.capitalised:
            return None
        if not words[0][0].isupper() or not all(w[0].isupper() or w in particles for w in words):
            return None
        text = chained.written(start, end)
        name = MentionName(mention, mention, text, frozenset(map(str.lower, words)), True)
        return name.of_person(chained.language) if self.types[chain] in ("person", None) else name

    def read_label(self, label: str, mention: Span) -> MentionName:
        """A speaker's label, as the name of the mention."""
        name = MentionName(mention, None, label, frozenset(), True, "Sing", None, label.isupper())
        return name.of_person(self.chained.language)
