"""The speeches of a narrative, and the people who may speak them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from coref_zoo.discourse.quotations import Quotation
from coref_zoo.discourse.traits import Role, TraitReader, Traits
from coref_zoo.document import Span


@dataclass(frozen=True)
class Person:
    """A mention of somebody. Two are equal if they are in one chain."""

    chain: int
    mention: Span = field(compare=False)
    traits: Traits = field(compare=False)

    @property
    def is_plain(self) -> bool:
        """Whether the mention tells who it is without any link: a name, or the narrator's "I"."""
        return self.traits.role in (Role.NAME, Role.ME, Role.QUOTED_ME)


@dataclass
class Speech:
    """Quotations that one person speaks in a row."""

    quotations: list[Quotation]
    subject: Person | None  # of the author's remark
    pause: int = 0  # tokens since the speech before
    is_next: bool = False  # no paragraph of narration parts it from the speech before
    called: Person | None = None  # the one whom it calls by name
    before: Person | None = None  # who acts just before it, in its paragraph
    after: Person | None = None
    lead: Person | None = None  # who acts at the end of the paragraph before
    speaker: Person | None = None

    @cached_property
    def words(self) -> list[int]:
        return [word for quotation in self.quotations for word in quotation.words]

    @property
    def cue(self) -> str:
        """What showed the speaker."""
        if self.speaker == self.subject:
            return "remark"
        return "action" if self.speaker in (self.before, self.after, self.lead) else "turn"


class People:
    """What the narration tells of each chain.

    Attributes:
        sightings: Its plain mentions of people, in text order.
        spoken_of: The names within speech, by their first word.
        named: The chains that have a name anywhere, and the narrator's.
    """

    def __init__(
        self,
        traits: TraitReader,
        chain_of: Mapping[Span, int],
        mentions: Collection[Span],
        spoken: Collection[int],
        is_person: Callable[[Span], bool],
    ) -> None:
        self._traits, self._chain_of = traits, chain_of
        self.sightings: list[Person] = []
        self.spoken_of: dict[int, Person] = {}
        self.words = traits.document.words
        self.named: set[int] = set()
        self._genders: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for span in sorted(mentions):
            person = Person(chain_of[span], span, traits.read(span))
            role, is_narrated = person.traits.role, span[0] not in spoken
            if person.is_plain and (is_narrated or role == Role.NAME):
                self.named.add(person.chain)
                if is_narrated and (role != Role.NAME or is_person(span)):
                    self.sightings.append(person)
            if role == Role.NAME and not is_narrated:
                self.spoken_of[span[0]] = person
            # The narrator counts as a gender of its own, since "he" and "she" never stand for it.
            is_self = person.is_plain and role != Role.NAME and is_narrated
            if gender := "I" if is_self else person.traits.gender:
                self._genders[person.chain][gender] += 1

    def at(self, span: Span | None) -> Person | None:
        return span and Person(self._chain_of[span], span, self._traits.read(span))

    def may_be(self, mention: Person, person: Person) -> bool:
        """Whether a pronoun or a description agrees with most of that person's chain."""
        usual = [gender for gender, _ in self._genders[person.chain].most_common(1)]
        return usual != ["I"] and (
            mention.traits.gender is None or usual in ([], [mention.traits.gender])
        )
