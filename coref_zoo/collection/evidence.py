"""What the parts of a story say of each form of a name, and of each pair of forms."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from coref_zoo.collection.name_forms import NameForm, is_short

_NEAR = 250  # tokens within which a model's choice to link two names, or not, is evidence
_LEAST_ANSWERS = 2


@dataclass
class Meetings:
    """How two forms have met in the text."""

    near: int = 0  # times that one came soon after the other
    linked: int = 0  # of those, in one chain
    side_by_side: int = 0  # of those, in one sentence, as two people are
    # One wrong link spoils a chain for pages, so the parts are counted too.
    linked_in: set[int] = field(default_factory=set)
    apart_in: set[int] = field(default_factory=set)


class Evidence:
    def __init__(self) -> None:
        self.counts: Counter[NameForm] = Counter()
        # Genders of the pronouns that lead back to a form, and the types of its mentions.
        self.genders: defaultdict[NameForm, Counter[str]] = defaultdict(Counter)
        self.types: defaultdict[NameForm, Counter[str]] = defaultdict(Counter)
        self.meetings: defaultdict[NameForm, dict[NameForm, Meetings]] = defaultdict(dict)
        # For a form that someone is called by, the forms of those who answer.
        self.answers: defaultdict[NameForm, Counter[NameForm]] = defaultdict(Counter)
        self._recent: dict[NameForm, tuple[int, int, int]] = {}
        self._part = 0

    def add(self, form: NameForm, part: int, token: int, sentence: int, chain: int) -> None:
        """One mention. They come in text order."""
        self.counts[form] += 1
        recent = self._recent.items() if part == self._part else ()
        self._recent = {other: seen for other, seen in recent if token - seen[0] <= _NEAR}
        self._part = part
        for other, (_, its_sentence, its_chain) in self._recent.items():
            if other != form:
                meetings = self.meetings[form].setdefault(other, Meetings())
                self.meetings[other][form] = meetings
                meetings.near += 1
                meetings.linked += chain == its_chain
                are_unlike = chain != its_chain or set(form.words).isdisjoint(other.words)
                meetings.side_by_side += are_unlike and sentence == its_sentence
                parts = meetings.linked_in if chain == its_chain else meetings.apart_in
                parts.add(part)
        self._recent[form] = (token, sentence, chain)

    def between(self, these: list[NameForm], those: list[NameForm]) -> Meetings:
        found = [self.meetings[a][b] for a in these for b in those if b in self.meetings[a]]
        return Meetings(
            sum(one.near for one in found),
            sum(one.linked for one in found),
            sum(one.side_by_side for one in found),
            {part for one in found for part in one.linked_in},
            {part for one in found for part in one.apart_in},
        )

    def answers_to(self, called: list[NameForm], person: list[NameForm]) -> bool:
        """Whether it is mostly this person who answers when someone is called so."""
        answers = sum((self.answers[form] for form in called), Counter[NameForm]())
        own = sum(answers[form] for form in person)
        others = sum(n for form, n in answers.items() if form not in person and form not in called)
        return own >= _LEAST_ANSWERS and own > others

    def gender(self, forms: list[NameForm]) -> str | None:
        """What a title says, or else what three pronouns in four say."""
        if stated := next((form.gender for form in forms if form.gender), None):
            return stated
        votes = sum((self.genders[form] for form in forms), Counter[str]())
        return next((one for one, count in votes.items() if count >= 0.75 * votes.total()), None)

    def differ_in_gender(self, these: list[NameForm], those: list[NameForm]) -> bool:
        return {self.gender(these), self.gender(those)} == {"Masc", "Fem"}

    def tells_apart(self, these: list[NameForm], those: list[NameForm]) -> bool:
        """Whether two genders, titles or suffixes, or their places in sentences, part them."""
        met, forms = self.between(these, those), these + those
        return (
            self.differ_in_gender(these, those)
            or len({form.title for form in forms} - {None}) > 1
            or len({form.suffix for form in forms if not is_short(form)}) > 1
            or (met.side_by_side >= 2 and met.side_by_side > met.linked / 4)
        )

    def is_person(self, forms: list[NameForm]) -> bool:
        votes = sum((self.types[form] for form in forms), Counter[str]())
        if votes:
            return votes.most_common(1)[0][0] == "person"
        return any(form.title for form in forms) or self.gender(forms) in ("Masc", "Fem")
