"""An entity as its mentions so far describe it, and how a new mention compares with it.

The profile is of bounded size, so a comparison takes constant time however long the chain is.
"""

from collections import Counter

from coref_zoo.discourse.traits import Role, Traits
from coref_zoo.discourse.voices import Voice

_MOST_NAMES = 8
_AGREEMENT = ("unknown", "same", "mostly same", "mostly other", "other")
_TURNS = (
    *("none", "both outside", "entity outside", "mention outside"),
    *("same turn", "next turn", "two turns on", "far"),
    *("reports it", "reports the next", "reports two on", "reports far"),
)

# Each comparison, with the values that it can have.
COMPARISONS: dict[str, tuple[str, ...]] = {
    "gender": _AGREEMENT,
    "number": _AGREEMENT,
    "name": ("neither", "entity's only", "mention's only", "same", "alias", "rival", "other"),
    "title": ("unknown", "same", "other"),
    "size": ("one", "few", "several", "many"),
    "has pronoun": ("no", "yes"),
    "has us": ("no", "yes"),
    "speaker": ("unknown", "own", "before", "after", "before and after", "other"),
    "addressed by": ("unknown", "same speaker and hearer", "same speaker", "a neighbour", "other"),
    "last me": _TURNS,
    "last you": _TURNS,
    "last report": _TURNS,
}


class EntityProfile:
    def __init__(self) -> None:
        self.speaker: str | None = None  # the named speaker that the entity is
        self._roles: Counter[Role] = Counter()
        self._genders: Counter[str] = Counter()
        self._numbers: Counter[str] = Counter()
        self._names: list[frozenset[str]] = []
        self._titles: dict[str, str | None] = {}  # with the gender of each
        self._me: Voice | None = None  # in which it was last called "I"
        self._you: Voice | None = None
        self._report: Voice | None = None  # the last turn that it was said to speak

    def add(self, mention: Traits) -> None:
        self.speaker = self.speaker or mention.speaker
        self._roles[mention.role] += 1
        if mention.gender:
            self._genders[mention.gender] += 1
        if mention.number:
            self._numbers[mention.number] += 1
        if mention.name and mention.name not in self._names and len(self._names) < _MOST_NAMES:
            self._names.append(mention.name)
        if mention.title:
            self._titles[mention.title] = mention.title_gender
        if mention.role in (Role.ME, Role.QUOTED_ME):
            self._me = mention.voice
        if mention.role in (Role.YOU, Role.QUOTED_YOU):
            self._you = mention.voice
        if mention.reported_turn:
            self._report = Voice(mention.reported_turn)

    def excludes(self, mention: Traits) -> bool:
        """What is certain: two speakers are two people, and so are a Mr. and a Mrs."""
        if self.speaker and mention.speaker and self.speaker != mention.speaker:
            return True
        gender, genders = mention.title_gender, set(self._titles.values()) - {None}
        return bool(gender and genders) and gender not in genders

    def compare(self, mention: Traits) -> dict[str, str]:
        """A value for each of `COMPARISONS`."""
        return {
            "gender": _agreement(mention.gender, self._genders),
            "number": _agreement(mention.number, self._numbers),
            "name": self._compare_names(mention.name),
            "title": self._compare_titles(mention.title),
            "size": COMPARISONS["size"][min(self._roles.total().bit_length(), 4) - 1],
            "has pronoun": "yes" if self._roles[Role.PRONOUN] else "no",
            "has us": "yes" if self._roles[Role.US] else "no",
            "speaker": self._compare_speakers(mention.voice),
            "addressed by": self._compare_addresses(mention.voice),
            "last me": _turns_apart(mention, self._me),
            "last you": _turns_apart(mention, self._you),
            "last report": _turns_apart(mention, self._report),
        }

    def _compare_names(self, name: frozenset[str]) -> str:
        if not name:
            return "entity's only" if self._names else "neither"
        if not self._names:
            return "mention's only"
        if name in self._names:
            return "same"
        related = [known for known in self._names if known & name]
        if not related:
            return "other"
        # `Ida Lund` is a rival of {Lund, Tom Lund}, though `Lund` alone would be her alias.
        return "alias" if all(name < known or known < name for known in related) else "rival"

    def _compare_titles(self, title: str | None) -> str:
        if not title or not self._titles:
            return "unknown"
        return "same" if title in self._titles else "other"

    def _compare_speakers(self, voice: Voice) -> str:
        """Who the entity is in the conversation, at the place of the mention."""
        if not self.speaker or not voice.speaker:
            return "unknown"
        if self.speaker == voice.speaker:
            return "own"
        if self.speaker == voice.before:
            return "before and after" if self.speaker == voice.after else "before"
        return "after" if self.speaker == voice.after else "other"

    def _compare_addresses(self, voice: Voice) -> str:
        """How the one who last called the entity "you" stands to the mention's speaker."""
        you = self._you
        if not you or not you.speaker or not voice.speaker:
            return "unknown"
        if you.speaker == voice.speaker:
            is_same = you == voice or you.after == voice.before
            return "same speaker and hearer" if is_same else "same speaker"
        return "a neighbour" if voice.speaker in (you.before, you.after) else "other"


def _agreement(value: str | None, counts: Counter[str]) -> str:
    if not value or not counts:
        return "unknown"
    same, total = counts[value], counts.total()
    if same in (0, total):
        return "same" if same else "other"
    return "mostly same" if 2 * same > total else "mostly other"


def _turns_apart(mention: Traits, earlier: Voice | None) -> str:
    if earlier is None:
        return "none"
    if not earlier.turn:
        return "entity outside" if mention.voice.turn else "both outside"
    turn = mention.voice.turn or mention.reported_turn
    if not turn:
        return "mention outside"
    first = _TURNS.index("same turn" if mention.voice.turn else "reports it")
    return _TURNS[first + min(abs(turn - earlier.turn), 3)]
