"""Groups the forms of names in a long text into its cast: who is called what.

Forms are placed from the most telling to the least: full names, first names, a title with a
surname, and a bare surname. Each joins one entity at most, so a surname never joins two people.
"""

from collections.abc import Iterable
from itertools import combinations

from coref_zoo.entities.name_forms import Evidence, Form

MOST_FORMS = 1500  # the commonest; a rarer form is an entity of its own
_MOST_ALIASES = 12  # forms of one entity
# The least share of their meetings at which the model must have linked two forms.
_FOR_TITLE, _FOR_THING = 0.3, 0.5
_ANSWER = 3  # links that it is worth when a person answers to a name
_LEAST_STRETCHES = 3  # of the text in which it linked two names with no word in common

Entity = list[Form]


def cast_of(evidence: Evidence) -> list[Entity]:
    ranked = [form for form, _ in evidence.counts.most_common()]
    forms, rare = ranked[:MOST_FORMS], ranked[MOST_FORMS:]
    cast = _Cast(evidence, forms)
    full = sorted((form for form in forms if form.words[1:]), key=lambda form: -len(form.words))
    for form in full:
        cast.place([form])
    short = [form for form in forms if not form.words[1:]]
    for is_surname, has_title in ((False, False), (False, True), (True, True), (True, False)):
        cast.place(
            form
            for form in short
            if cast.is_surname(form) == is_surname and bool(form.title) == has_title
        )
    cast.join_nicknames()
    return [*cast.entities, *([form] for form in rare)]


class _Cast:
    def __init__(self, evidence: Evidence, forms: list[Form]) -> None:
        self._evidence = evidence
        self.entities: list[Entity] = []
        self._with_word: dict[str, list[Entity]] = {}
        people = [form for form in forms if evidence.is_person([form])]
        first_names = {form.words[0] for form in people if form.words[1:]}
        self._surnames = {f.words[-1] for f in people if f.title or f.words[1:]} - first_names

    def is_surname(self, form: Form) -> bool:
        return len(form.words) == 1 and form.words[0] in self._surnames

    def place(self, forms: Iterable[Form]) -> None:
        """The best-supported go first, since `Miss Lund` takes the place of `Mrs. Lund`."""
        for form in sorted(forms, key=lambda form: -self._best(form)[0]):
            entity = self._best(form)[1]
            if not entity:
                self.entities.append(entity)
            for word in set(form.words) - _words(entity):
                self._with_word.setdefault(word, []).append(entity)
            entity.append(form)

    def _best(self, form: Form) -> tuple[float, Entity]:
        """The best support among the entities that have the form's words; else a new entity."""
        holders = [
            entity
            for entity in self._with_word.get(form.words[0], ())
            if set(form.words) <= _words(entity) and not self._differ_in_gender([form], entity)
        ]
        scored = [
            (self._support(form, entity, len(holders)), entity)
            for entity in holders
            if not self._conflict([form], entity)
        ]
        support, entity = max(scored, key=lambda pair: pair[0], default=(0.0, []))
        return (support, entity) if support > 0 else (0.0, [])

    def _support(self, form: Form, entity: Entity, holders: int) -> float:
        """Above 0 if the form is a name of the entity. Its size only settles a tie."""
        evidence = self._evidence
        met = evidence.between([form], entity)
        share = met.linked / (met.near + 1)
        is_same_name = any(other.words == form.words for other in entity)
        if not evidence.is_person([form]) or not evidence.is_person(entity):
            is_enough = share >= _FOR_THING or (is_same_name and not form.title)
        elif form.title and self.is_surname(form):  # it may be a parent's or a spouse's
            is_only = holders == 1 and not met.side_by_side
            is_enough = is_only or share >= _FOR_TITLE or evidence.answers_to([form], entity)
        else:
            is_enough = True
        mentions = sum(evidence.counts[other] for other in entity)
        answers = sum(evidence.answers[form][other] for other in entity)
        return (
            met.linked + _ANSWER * answers + mentions / evidence.counts.total()
            if is_enough
            else 0.0
        )

    def _differ_in_gender(self, one: Entity, other: Entity) -> bool:
        return {self._evidence.gender(one), self._evidence.gender(other)} == {"Masc", "Fem"}

    def _conflict(self, one: Entity, other: Entity) -> bool:
        """Whether two genders or titles, or their places in sentences, part them."""
        if len(one) + len(other) > _MOST_ALIASES or self._differ_in_gender(one, other):
            return True
        met = self._evidence.between(one, other)
        if met.side_by_side >= 2 and met.side_by_side > met.linked / 4:
            return True
        return len({form.title for form in one + other} - {None}) > 1

    def join_nicknames(self) -> None:
        """Joins people with no word in common whom the model mostly links: `Kit`, `Miss Lund`."""
        owner = {form: entity for entity in self.entities for form in entity}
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
        self.entities = [entity for entity in self.entities if entity]

    def _are_one(self, one: Entity, other: Entity) -> bool:
        met = self._evidence.between(one, other)
        is_linked = len(met.linked_in) >= max(_LEAST_STRETCHES, 2 * len(met.apart_in))
        answers = self._evidence.answers_to(one, other) or self._evidence.answers_to(other, one)
        if not is_linked and not (answers and len(met.linked_in) >= _LEAST_STRETCHES):
            return False
        full = [set(form.words) for form in one + other if form.words[1:]]
        has_rival_names = any(not (a <= b or b <= a) for a, b in combinations(full, 2))
        are_people = self._evidence.is_person(one) and self._evidence.is_person(other)
        # A first name may lack its surname. Two first names must be alike: `Trude`, `Gertrude`.
        these, those = (_words(entity) - self._surnames for entity in (one, other))
        fit = bool(these) != bool(those) or any(
            a[:3] in b or b[:3] in a for a in these for b in those
        )
        return are_people and fit and not has_rival_names and not self._conflict(one, other)


def _words(entity: Entity) -> set[str]:
    return {word for form in entity for word in form.words}
