"""Puts names in place of Russian mentions, in their case.

`его`, `её` and `их` are objects or possessives. A possessive moves behind its noun, in the
genitive: `её книга` becomes `книга Веры`.
"""

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.lang.person_name import differ
from coref_zoo.lang.replacing import (
    Change,
    NameGuess,
    NameSource,
    Replacement,
    Replacer,
    Wording,
    is_unbroken,
    splice,
)
from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.naming.phrases import Phrase
from coref_zoo.lang.ru.naming.reader import phrase_of
from coref_zoo.lang.ru.rewriting.cases import case_of, preposition_before
from coref_zoo.lang.ru.rewriting.roles import PronounRoles
from coref_zoo.lang.ru.rewriting.verbs import third_person


class RussianReplacer(Replacer):
    def __init__(self, chained: ChainedText, names: NameSource) -> None:
        super().__init__(chained, names)
        self.roles = PronounRoles(self.chained)

    def replace_pronoun(self, index: int) -> Replacement | None:
        chained, form = self.chained, morphology.plain(self.chained.words[index])
        guesses = self._agreeing(index, self.names.for_pronoun(index))
        if not guesses or form.isascii() or self.roles.is_fixed(index):
            return None
        if form in ("его", "ее", "их"):
            if (noun := self.roles.possessed(index)) is not None:
                return self._move_behind(index, noun, guesses)
            case = self.roles.object_case(index)
        elif form == "ей" and self.roles.may_be_instrumental(index):
            return None
        else:
            case = case_of(form, chained.near(index, -1), guesses[0].name.number == "Plur")
        return self._replace(index, guesses, case)

    def replace_speaker(self, index: int, guesses: list[NameGuess]) -> Replacement | None:
        chained, form = self.chained, morphology.plain(self.chained.words[index])
        known = chained.pronoun(index)
        if not guesses or not known or form.isascii() or self.roles.is_fixed(index):
            return None
        if known.kind == "possessive":
            noun = self.roles.possessed(index)
            return None if noun is None else self._move_behind(index, noun, guesses)
        case = case_of(form, chained.near(index, -1), False)
        if form in ("меня", "тебя", "вас"):
            case = case or self.roles.object_case(index)
        found = self._replace(index, guesses, case)
        if found is None or case != "nomn":
            return found
        words = third_person(chained, index, guesses[0].name.gender)
        if words is None:
            return None
        verbs = [splice(chained, {i: word}) for i, word in words.items()]
        return Replacement(sorted(found.changes + verbs), found.guesses)

    def replace_phrase(self, own: MentionName, guess: NameGuess) -> Replacement | None:
        old, new = phrase_of(own), phrase_of(guess.name)
        chained, (start, end) = self.chained, own.span or own.mention
        if old is None or new is None or own.pronouns or old.has_tail:
            return None
        if not own.is_proper and start > own.mention[0]:
            start = own.mention[0]  # `эта компания`
        case = self.roles.case_of_phrase(old)
        if not case or (case == "nomn" and differ(old.gender, new.gender)):
            return None
        if not is_unbroken(chained, start, end) or not (text := new.declined(case)):
            return None
        change = splice(
            chained, self._preposition(start, text) | {start: chained.cased(text, start)}
        )
        return Replacement(
            [Change((change.chars[0], chained.chars[end][1]), change.text)], (guess,)
        )

    def label(self, guesses: list[NameGuess], index: int) -> Wording | None:
        written = (Wording(one.name.text, (one,)) for one in guesses if not one.name.pronouns)
        return self._wording(guesses, "nomn", index) or next(written, None)

    def share_verb(self, first: Span, second: Span) -> bool:
        roles = self.roles
        return roles.are_in_one_clause(first, second) and (
            (roles.is_subject(first) and roles.is_object(second))
            or (roles.is_object(first) and roles.is_subject(second))
        )

    def _agreeing(self, index: int, guesses: list[NameGuess]) -> list[NameGuess]:
        """The names that agree with the pronoun.

        A subject's must have its gender, for the sake of the verb. In other cases `она` may stand
        for the company `Яндекс`.
        """
        chained, pronoun = self.chained, self.chained.pronoun(index)
        if not guesses:
            return []
        chain = chained.pronouns[index][0]
        number, gender = chained.usual_agreement.get(chain, (None, None))

        def agrees(name: MentionName) -> bool:
            phrase = phrase_of(name)
            if phrase is None or name.is_last_resort:
                return False
            if (number == "Plur" and name.number != "Plur") or differ(name.number, number):
                return False
            if pronoun and pronoun.is_subject and pronoun.gender:
                return not differ(
                    phrase.gender, morphology.GENDERS[pronoun.gender]
                ) or _has_both_genders(phrase)
            is_other = (phrase.gender == "femn") != (gender == "Fem")
            is_free = name.is_proper or not phrase.gender or _has_both_genders(phrase)
            return number != "Sing" or is_free or not is_other

        found = [guess for guess in guesses if agrees(guess.name)]
        # `им` may be singular or plural, so its names must all have one number.
        return found if number or len({one.name.number for one in found} - {None}) == 1 else []

    def _replace(
        self, index: int, guesses: list[NameGuess], case: str | None
    ) -> Replacement | None:
        wording = self._wording(guesses, case, index) if case else None
        if wording is None:
            return None
        words = self._preposition(index, wording.text)
        words[index] = self.chained.cased(wording.text, index)
        return Replacement([splice(self.chained, words)], wording.guesses)

    def _move_behind(self, index: int, noun: int, guesses: list[NameGuess]) -> Replacement | None:
        chained, wording = self.chained, self._wording(guesses, "gent", index)
        if wording is None or not is_unbroken(chained, index, noun):
            return None
        words = {i: chained.spelling(i + 1) for i in range(index, noun)}
        words[index] = chained.cased(words[index], index)
        words[noun] = wording.text.upper() if chained.is_shouted(noun) else wording.text
        words |= self._preposition(index, words[index])
        return Replacement([splice(chained, words)], wording.guesses)

    def _preposition(self, index: int, following: str) -> dict[int, str]:
        old = self.chained.near(index, -1)
        new = preposition_before(old, following)
        return {} if new == old else {index - 1: self.chained.cased(new, index - 1)}

    def _wording(
        self, guesses: list[NameGuess], case: str, target: int, depth: int = 0
    ) -> Wording | None:
        """The best name that can stand at `target` in that case."""
        for guess in guesses:
            name, phrase = guess.name, phrase_of(guess.name)
            if phrase is None or (name.span and name.span[0] <= target <= name.span[1]):
                continue
            moved = [i for i, _ in name.pronouns if not self.names.may_stay(i, target)]
            if not moved and (text := phrase.declined(case)):
                return Wording(text, (guess,))
            # `её брат` is `брат Нины` elsewhere.
            if name.span and moved == [name.span[0]] and not phrase.has_tail and not depth:
                text = phrase._replace(words=phrase.words[1:]).declined(case)
                owners = self.names.for_owner(moved[0])
                if self.chained.person(moved[0]) == "3":
                    owners = self._agreeing(moved[0], owners)
                if text and (owner := self._wording(owners, "gent", target, depth + 1)):
                    return Wording(f"{text} {owner.text}", (guess, *owner.guesses))
        return None


def _has_both_genders(phrase: Phrase) -> bool:
    """`сирота` is of both genders."""
    tag = getattr(phrase.words[phrase.head][1], "tag", ())
    return "ms-f" in tag and not phrase.is_proper
