"""Puts names in place of Russian mentions, in their case.

`его`, `её` and `их` are objects or possessives. A possessive moves behind its noun, in the
genitive: `её книга` becomes `книга Веры`.
"""

from coref_zoo.entities.naming.cast import Cast
from coref_zoo.entities.naming.name import Name, differ
from coref_zoo.entities.naming.russian_phrases import Phrase
from coref_zoo.entities.rewriting.chances import Chances
from coref_zoo.entities.rewriting.edits import (
    Change,
    Naming,
    Replacement,
    Wording,
    is_unbroken,
    splice,
)
from coref_zoo.entities.rewriting.russian_cases import case_of, preposition_before
from coref_zoo.entities.rewriting.russian_context import Context
from coref_zoo.entities.rewriting.russian_verbs import third_person
from coref_zoo.entities.rewriting.speller import Choices, Speller
from coref_zoo.lang.ru import morphology as russian
from coref_zoo.text.pronouns import pronoun

_SUBJECTS = {"он": "masc", "она": "femn", "оно": "neut"}


class RussianSpeller(Speller):
    def __init__(self, cast: Cast, chances: Chances, names_speakers: bool = False) -> None:
        super().__init__(cast, chances, names_speakers)
        self.context = Context(self.chained)

    def replace_pronoun(self, index: int) -> Replacement | None:
        chained, form = self.chained, russian.plain(self.chained.words[index])
        choices = self._agreeing(index, self.for_pronoun(index))
        if not choices or form.isascii() or self.context.is_fixed(index):
            return None
        if form in ("его", "ее", "их"):
            if (noun := self.context.possessed(index)) is not None:
                return self._move_behind(index, noun, choices)
            case = self.context.object_case(index)
        elif form == "ей" and self.context.may_be_instrumental(index):
            return None
        else:
            case = case_of(form, chained.near(index, -1), choices[0].name.number == "Plur")
        return self._replace(index, choices, case)

    def replace_speaker(self, index: int, choices: Choices) -> Replacement | None:
        chained, form = self.chained, russian.plain(self.chained.words[index])
        known = pronoun(form)
        if not choices or not known or form.isascii() or self.context.is_fixed(index):
            return None
        if known.kind == "possessive":
            noun = self.context.possessed(index)
            return None if noun is None else self._move_behind(index, noun, choices)
        case = case_of(form, chained.near(index, -1), False)
        if form in ("меня", "тебя", "вас"):
            case = case or self.context.object_case(index)
        found = self._replace(index, choices, case)
        if found is None or case != "nomn":
            return found
        words = third_person(chained, index, choices[0].name.gender)
        if words is None:
            return None
        verbs = [splice(chained, {i: word}) for i, word in words.items()]
        return Replacement(sorted(found.changes + verbs), found.namings)

    def replace_phrase(self, own: Name, naming: Naming) -> Replacement | None:
        name = naming.name
        chained, (start, end) = self.chained, own.span or own.mention
        if own.phrase is None or name.phrase is None or own.pronouns or own.phrase.has_tail:
            return None
        if not own.is_proper and start > own.mention[0]:
            start = own.mention[0]  # `эта компания`
        case = self.context.case_of_phrase(own.phrase)
        if not case or (case == "nomn" and differ(own.phrase.gender, name.phrase.gender)):
            return None
        if not is_unbroken(chained, start, end) or not (text := name.phrase.declined(case)):
            return None
        change = splice(
            chained, self._preposition(start, text) | {start: chained.cased(text, start)}
        )
        return Replacement(
            [Change((change.chars[0], chained.chars[end][1]), change.text)], (naming,)
        )

    def label(self, choices: Choices, index: int) -> Wording | None:
        written = (Wording(one.name.text, (one,)) for one in choices if not one.name.pronouns)
        return self._word(choices, "nomn", index) or next(written, None)

    def _agreeing(self, index: int, choices: Choices) -> Choices:
        """A verb agrees with its subject. Elsewhere `она` may stand for the company `Яндекс`."""
        chained, word = self.chained, self.chained.near(index, 0)
        if not choices:
            return []
        chain = chained.pronouns[index][0]
        number, gender = chained.usual.get(chain, (None, None))

        def agrees(name: Name) -> bool:
            if name.phrase is None or name.is_poor:
                return False
            if (number == "Plur" and name.number != "Plur") or differ(name.number, number):
                return False
            if word in _SUBJECTS:
                return not differ(name.phrase.gender, _SUBJECTS[word]) or _is_either(name.phrase)
            is_other = (name.phrase.gender == "femn") != (gender == "Fem")
            is_free = name.is_proper or not name.phrase.gender or _is_either(name.phrase)
            return number != "Sing" or is_free or not is_other

        found = [naming for naming in choices if agrees(naming.name)]
        # `им` is of whichever number its names have.
        return found if number or len({one.name.number for one in found} - {None}) == 1 else []

    def _replace(self, index: int, choices: Choices, case: str | None) -> Replacement | None:
        wording = self._word(choices, case, index) if case else None
        if wording is None:
            return None
        words = self._preposition(index, wording.text)
        words[index] = self.chained.cased(wording.text, index)
        return Replacement([splice(self.chained, words)], wording.namings)

    def _move_behind(self, index: int, noun: int, choices: Choices) -> Replacement | None:
        chained, wording = self.chained, self._word(choices, "gent", index)
        if wording is None or not is_unbroken(chained, index, noun):
            return None
        words = {i: chained.spelling(i + 1) for i in range(index, noun)}
        words[index] = chained.cased(words[index], index)
        words[noun] = wording.text.upper() if chained.is_shouted(noun) else wording.text
        words |= self._preposition(index, words[index])
        return Replacement([splice(chained, words)], wording.namings)

    def _preposition(self, index: int, following: str) -> dict[int, str]:
        old = self.chained.near(index, -1)
        new = preposition_before(old, following)
        return {} if new == old else {index - 1: self.chained.cased(new, index - 1)}

    def _word(self, choices: Choices, case: str, target: int, depth: int = 0) -> Wording | None:
        """The best name that can stand at `target` in that case."""
        for naming in choices:
            name, phrase = naming.name, naming.name.phrase
            if phrase is None or (name.span and name.span[0] <= target <= name.span[1]):
                continue
            moved = [i for i, _ in name.pronouns if not self.may_stay(i, target)]
            if not moved and (text := phrase.declined(case)):
                return Wording(text, (naming,))
            # `её брат` is `брат Нины` elsewhere.
            if name.span and moved == [name.span[0]] and not phrase.has_tail and not depth:
                text = phrase._replace(words=phrase.words[1:]).declined(case)
                owners = self.for_owner(moved[0])
                if self.chained.person(moved[0]) == "3":
                    owners = self._agreeing(moved[0], owners)
                if text and (owner := self._word(owners, "gent", target, depth + 1)):
                    return Wording(f"{text} {owner.text}", (naming, *owner.namings))
        return None


def _is_either(phrase: Phrase) -> bool:
    """`сирота` is of both genders."""
    tag = getattr(phrase.words[phrase.head][1], "tag", ())
    return "ms-f" in tag and not phrase.is_proper
