"""Groups the forms of names in a story, so that each group is one entity's.

Forms are placed from the most telling to the least: full names, first names, a title with a
surname, and a bare surname. Each joins one group at most, so a surname never joins two people.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from coref_zoo.collection.evidence import Evidence
from coref_zoo.collection.name_forms import NameForm, initials_of
from coref_zoo.lang import Language

_MOST_FORMS = 1500  # the commonest; a rarer form is a group of its own
_MOST_ALIASES = 12  # forms of one group
# The least share of their meetings at which the model must have linked two forms.
_FOR_TITLE, _FOR_THING = 0.3, 0.5
_ANSWER = 3  # links that it is worth when a person answers to a name
_LEAST_PARTS = 3  # of the story in which it linked two names with no word in common

Group = list[NameForm]


def group_names(evidence: Evidence, language: Language) -> list[Group]:
    ranked = [form for form, _ in evidence.counts.most_common()]
    forms, rare = ranked[:_MOST_FORMS], ranked[_MOST_FORMS:]
    grouping = _Grouping(evidence, forms, language)
    full = sorted((form for form in forms if form.words[1:]), key=lambda form: -len(form.words))
    for form in full:
        grouping.place([form])
    short = [form for form in forms if not form.words[1:]]
    for is_surname, has_title in ((False, False), (False, True), (True, True), (True, False)):
        grouping.place(
            form
            for form in short
            if grouping.is_surname(form) == is_surname and bool(form.title) == has_title
        )
    grouping.join_initials()
    grouping.join_nicknames()
    return [*grouping.groups, *([form] for form in rare)]


class _Grouping:
    def __init__(self, evidence: Evidence, forms: list[NameForm], language: Language) -> None:
        self._evidence, self._language = evidence, language
        self.groups: list[Group] = []
        self._with_word: dict[str, list[Group]] = {}
        people = [form for form in forms if evidence.is_person([form])]
        first_names = {form.words[0] for form in people if form.words[1:]}
        self._surnames = {f.words[-1] for f in people if f.title or f.words[1:]} - first_names

    def is_surname(self, form: NameForm) -> bool:
        return len(form.words) == 1 and form.words[0] in self._surnames

    def place(self, forms: Iterable[NameForm]) -> None:
        """The best-supported go first, since `Miss Lund` takes the place of `Mrs. Lund`."""
        for form in sorted(forms, key=lambda form: -self._best(form)[0]):
            group = self._best(form)[1]
            if not group:
                self.groups.append(group)
            for word in set(form.words) - _words(group):
                self._with_word.setdefault(word, []).append(group)
            group.append(form)

    def _best(self, form: NameForm) -> tuple[float, Group]:
        """The best support among the groups that have the form's words; else a new group."""
        holders = [
            group
            for group in self._with_word.get(form.words[0], ())
            if set(form.words) <= _words(group)
            and not self._evidence.differ_in_gender([form], group)
        ]
        scored = [
            (self._support(form, group, len(holders)), group)
            for group in holders
            if not self._conflict([form], group)
        ]
        support, group = max(scored, key=lambda pair: pair[0], default=(0.0, []))
        return (support, group) if support > 0 else (0.0, [])

    def _support(self, form: NameForm, group: Group, holders: int) -> float:
        """Above 0 if the form is a name of the group. Its size only settles a tie."""
        evidence = self._evidence
        met = evidence.between([form], group)
        share = met.linked / (met.near + 1)
        is_same_name = any(other.words == form.words for other in group)
        if not evidence.is_person([form]) or not evidence.is_person(group):
            is_enough = share >= _FOR_THING or (is_same_name and not form.title)
        elif form.title and self.is_surname(form):  # it may be a parent's or a spouse's
            is_only = holders == 1 and not met.side_by_side
            is_enough = is_only or share >= _FOR_TITLE or evidence.answers_to([form], group)
        else:
            is_enough = True
        mentions = sum(evidence.counts[other] for other in group)
        answers = sum(evidence.answers[form][other] for other in group)
        return (
            met.linked + _ANSWER * answers + mentions / evidence.counts.total()
            if is_enough
            else 0.0
        )

    def _conflict(self, one: Group, other: Group) -> bool:
        return len(one) + len(other) > _MOST_ALIASES or self._evidence.tells_apart(one, other)

    def join_initials(self) -> None:
        """Joins `WHO` to the only thing that it can stand for. Two letters need a link as well."""
        things = [group for group in self.groups if not self._evidence.is_person(group)]
        spelled_out = defaultdict(list)
        for group in things:
            for letters in {
                one for form in group for one in initials_of(form.words, self._language)
            }:
                spelled_out[letters].append(group)
        for group in things:
            letters = group[0].words[0]
            if not group[0].words[1:] and len(found := spelled_out[letters]) == 1:  # noqa: SIM102
                if len(letters) > 2 or self._evidence.between(group, found[0]).linked:
                    found[0] += group
                    group.clear()

    def join_nicknames(self) -> None:
        """Joins people with no word in common whom the model mostly links: `Kit`, `Miss Lund`."""
        owner = {form: group for group in self.groups for form in group}
        pairs = [
            (met.linked, one, other)
            for one in owner
            for other, met in self._evidence.meetings[one].items()
            if other in owner and met.linked
        ]
        for _, one, other in sorted(pairs, key=lambda pair: -pair[0]):
            kept, joined = owner[one], owner[other]
            if kept is not joined and self._are_one(kept, joined):
                owner.update(dict.fromkeys(joined, kept))
                kept += joined
                joined.clear()
        self.groups = [group for group in self.groups if group]

    def _are_one(self, one: Group, other: Group) -> bool:
        are_people = self._evidence.is_person(one) and self._evidence.is_person(other)
        if not are_people or self._conflict(one, other):
            return False
        if self._is_nickname(one, other) or self._is_nickname(other, one):
            return True
        met = self._evidence.between(one, other)
        is_linked = len(met.linked_in) >= max(_LEAST_PARTS, 2 * len(met.apart_in))
        answers = self._evidence.answers_to(one, other) or self._evidence.answers_to(other, one)
        if not is_linked and not (answers and len(met.linked_in) >= _LEAST_PARTS):
            return False
        full = [set(form.words) for form in one + other if form.words[1:]]
        has_rival_names = any(not (a <= b or b <= a) for a, b in combinations(full, 2))
        # A first name may lack its surname. Two first names must be alike: `Trude`, `Gertrude`.
        these, those = (_words(group) - self._surnames for group in (one, other))
        fit = bool(these) != bool(those) or any(
            a[:3] in b or b[:3] in a for a in these for b in those
        )
        return fit and not has_rival_names

    def _is_nickname(self, short: Group, full: Group) -> bool:
        """`Jack` or `Jack Roe` of `John Roe`, if the model links them in a fair share of parts."""
        met = self._evidence.between(short, full)
        [given, *others] = _words(short) - self._surnames or {""}
        is_known = not others and not self._language.full_names(given).isdisjoint(_words(full))
        is_alike = is_known and _words(short) - {given} <= _words(full)
        return is_alike and 2 * len(met.linked_in) >= len(met.apart_in)


def _words(group: Group) -> set[str]:
    return {word for form in group for word in form.words}
