"""An entity as its mentions so far describe it, and how a new mention compares with it.

The profile is of bounded size, so a comparison takes constant time however long the chain is.
Models are trained on the outcomes, so a change here changes what their weights mean.
"""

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


class _Votes:
    """How many of an entity's mentions have each value of a feature, such as gender."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}
        self._total = 0

    def add(self, value: str | None) -> None:
        if value:
            self._counts[value] = self._counts.get(value, 0) + 1
            self._total += 1

    def agreement(self, value: str | None) -> str:
        if not value or not self._total:
            return "unknown"
        same = self._counts.get(value, 0)
        if same in (0, self._total):
            return "same" if same else "other"
        return "mostly same" if 2 * same > self._total else "mostly other"


class EntityProfile:
    """A profile is compared far more often than it grows, so `add` does all the work it can."""

    def __init__(self) -> None:
        self.speaker: str | None = None  # the named speaker that the entity is
        self._count, self._size = 0, "one"
        self._has_pronoun = self._has_us = "no"
        self._genders, self._numbers = _Votes(), _Votes()
        self._names: list[frozenset[str]] = []
        self._titles: dict[str, str | None] = {}  # with the gender of each
        self._me: Voice | None = None  # the voice in which it was last called "I"
        self._you: Voice | None = None  # and "you"
        self._report: Voice | None = None  # the last turn that it was said to speak

    def add(self, mention: Traits) -> None:
        self.speaker = self.speaker or mention.speaker
        self._count += 1
        self._size = COMPARISONS["size"][min(self._count.bit_length(), 4) - 1]
        if mention.role == Role.PRONOUN:
            self._has_pronoun = "yes"
        if mention.role == Role.US:
            self._has_us = "yes"
        self._genders.add(mention.gender)
        self._numbers.add(mention.number)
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
        """Whether the mention is surely another person: another speaker, or a Mr. for a Mrs."""
        if self.speaker and mention.speaker and self.speaker != mention.speaker:
            return True
        gender, genders = mention.title_gender, self._titles.values()
        return gender is not None and any(genders) and gender not in genders

    def compare(self, mention: Traits) -> dict[str, str]:
        """A value for each of `COMPARISONS`."""
        return {
            "gender": self._genders.agreement(mention.gender),
            "number": self._numbers.agreement(mention.number),
            "name": self._compare_names(mention.name),
            "title": self._compare_titles(mention.title),
            "size": self._size,
            "has pronoun": self._has_pronoun,
            "has us": self._has_us,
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


def _turns_apart(mention: Traits, earlier: Voice | None) -> str:
    """How far from the earlier turn is the turn that the mention stands in, or speaks."""
    if earlier is None:
        return "none"
    if not earlier.turn:
        return "entity outside" if mention.voice.turn else "both outside"
    turn = mention.voice.turn or mention.reported_turn
    if not turn:
        return "mention outside"
    first = _TURNS.index("same turn" if mention.voice.turn else "reports it")
    return _TURNS[first + min(abs(turn - earlier.turn), 3)]
