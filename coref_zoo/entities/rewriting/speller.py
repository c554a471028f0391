"""What putting a name in a mention's place takes in any language."""

from abc import ABC, abstractmethod
from functools import cached_property

from coref_zoo.document import Span
from coref_zoo.entities.naming.cast import Cast
from coref_zoo.entities.naming.name import Name, differ
from coref_zoo.entities.naming.speakers import as_name, own_speaker
from coref_zoo.entities.rewriting.chances import Chances
from coref_zoo.entities.rewriting.edits import Naming, Replacement, Wording
from coref_zoo.entities.rewriting.mouths import Mouths

Choices = list[Naming]  # the best first

_SETTLED = 5  # pronouns that outweigh the usual gender of a name
_LINKING = frozenset(
    "is was are were 's ’s 're ’re called named name — – - это был была были зовут звали".split()  # noqa: SIM905
)


class Speller(ABC):
    """Each method gives None where the right form is unsure.

    With `names_speakers`, the `my` of a copied name gives way to its speaker in any mouth.
    """

    def __init__(self, cast: Cast, chances: Chances, names_speakers: bool = False) -> None:
        self._names_speakers = names_speakers
        self.cast, self.chained, self.chances = cast, cast.chained, chances

    @abstractmethod
    def replace_pronoun(self, index: int) -> Replacement | None:
        """A third-person pronoun, by one change."""

    @abstractmethod
    def replace_speaker(self, index: int, choices: Choices) -> Replacement | None:
        """`I` or `you`, with the verbs that must agree."""

    @abstractmethod
    def replace_phrase(self, own: Name, naming: Naming) -> Replacement | None:
        """A short name or a description, which reads as `own`."""

    @abstractmethod
    def label(self, choices: Choices, index: int) -> Wording | None:
        """The name as it would stand in brackets after the word."""

    @cached_property
    def mouths(self) -> Mouths:
        return Mouths(self.chained)

    def for_pronoun(self, index: int) -> Choices:
        """For a third-person pronoun. There are none if its chain or its name disagrees with it."""
        chained = self.chained
        if index not in chained.pronouns or self._is_code(index):
            return []
        chain, mention = chained.pronouns[index]
        form = chained.form(index)
        if form[0] and form != chained.usual.get(chain):
            return []
        is_open = chained.forms[chain][form] >= _SETTLED
        return [
            Naming(mention, name, self.chances.of(chain, mention, name))
            for name in self.chances.names_for(chain, mention)
            if not name.stays
            and (is_open or not self._is_other_person(name, form[1]))
            and not self._is_introduced(name, index)
        ]

    def for_speaker(self, index: int) -> Choices:
        """For `I` or `you`: a proper name, or with `names_speakers` even an id like `spk_1`."""
        chained = self.chained
        if chained.person(index) == "1" and chained.form(index)[0] == "Plur":
            return []
        speaker = self.speaker_meant(index)
        shown = as_name(speaker) or (speaker if self._names_speakers else None)
        label = self.cast.reader.read_label(shown, (index, index)) if shown else None
        if index in chained.pronouns:
            chain, mention = chained.pronouns[index]
            for name in self.cast.members[chain].names[:1]:
                if label and name.covers(label):
                    return [Naming(mention, name, 1.0)]
                if name.is_proper and name.number != "Plur" and not as_name(speaker):
                    return [Naming(mention, name, self.chances.of(chain, mention, name))]
        return [Naming(label.mention, label, 1.0)] if label else []

    def speaker_meant(self, index: int) -> str | None:
        """The label of the speaker that `I` is, or `you` in an e-mail or a talk of two."""
        if self.chained.person(index) == "1":
            return own_speaker(self.chained, index)
        own = self.chained.voices.at(index).speaker
        other = min(self._speakers - {own}) if own and len(self._speakers) == 2 else None
        return (self.chained.document.tokens[index].addressee or other) if own else None

    def for_owner(self, index: int) -> Choices:
        """For a pronoun inside a name that is copied."""
        person = self.chained.person(index)
        if person == "2" and not self.speaker_meant(index):
            return []  # models seldom know who is addressed
        return self.for_pronoun(index) if person == "3" else self.for_speaker(index)

    def may_stay(self, index: int, target: int) -> bool:
        """Whether a pronoun inside a name can be copied to `target` as it is."""
        if self.chained.person(index) == "3" or (self._names_speakers and self.for_owner(index)):
            return False
        return self.mouths.keeps_meaning(index, target)

    @cached_property
    def _speakers(self) -> set[str]:
        return {token.speaker for token in self.chained.document.tokens if token.speaker}

    def _is_code(self, index: int) -> bool:
        start, stop = self.chained.chars[index]
        text = self.chained.text
        return text[max(start - 1, 0) : start] + text[stop : stop + 1] in ("``", "{}", "<>")

    def _is_other_person(self, name: Name, gender: str | None) -> bool:
        """`Adam Roe` is not `she`."""
        is_person = name.phrase is None or name.phrase.animacy == "anim"
        return is_person and differ(name.gender, gender)

    def _is_introduced(self, name: Name, index: int) -> bool:
        """Whether the name holds the pronoun or is said of it: `She is Ida`, `we call her Ida`."""
        span: Span = name.mention
        if name.span is None:
            return False
        between = [self.chained.near(index, i) for i in range(1, min(span[0] - index, 4))]
        is_said = index < span[0] < index + 4 and _LINKING.issuperset(between)
        return is_said or span[0] <= index <= span[1]
