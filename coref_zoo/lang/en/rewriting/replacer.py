"""Puts names in place of English mentions, with possessive endings, capitals and full verbs."""

import re

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.en.lexicon import DEFINITE
from coref_zoo.lang.en.rewriting import verbs
from coref_zoo.lang.en.rewriting.roles import PronounRoles
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.lang.replacing import (
    Change,
    NameGuess,
    NameSource,
    Replacement,
    Replacer,
    Wording,
    splice,
)

_DEEPEST = 2  # names within names: `Ida's brother's dog`
_LONGEST_OWNER = 6  # words
_REFLEXIVES = {"1": "myself", "2": "yourself"}


class EnglishReplacer(Replacer):
    def __init__(self, chained: ChainedText, names: NameSource) -> None:
        super().__init__(chained, names)
        text, self.roles = self.chained.text, PronounRoles(self.chained)
        self._apostrophe = "’" if text.count("’") > text.count("'") else "'"

    def replace_pronoun(self, index: int) -> Replacement | None:
        words = {}
        if clitic := verbs.clitic_after(self.chained, index):
            if not (verb := verbs.full_verb(self.chained, index, clitic)):
                return None
            words[index + 1] = f" {verb}"
        return self._replace(index, self.names.for_pronoun(index), words)

    def replace_speaker(self, index: int, guesses: list[NameGuess]) -> Replacement | None:
        chained = self.chained
        following = {chained.near(index, offset) for offset in range(1, 12)}
        is_thanked = chained.near(index, -1) == "thank"
        if _REFLEXIVES[chained.person(index) or "1"] in following or is_thanked:
            return None
        words = verbs.third_person(chained, index)
        return None if words is None else self._replace(index, guesses, words)

    def replace_phrase(self, own: MentionName, guess: NameGuess) -> Replacement | None:
        chained, (start, end) = self.chained, own.span or own.mention
        if not own.is_proper and (chained.near(start, 0) not in DEFINITE or own.pronouns):
            return None
        text = chained.cased(guess.name.text, start)
        if own.is_proper and start > own.mention[0]:  # after a title or an adjective
            text = text.removeprefix("the ")
        if chained.near(end, 1) == ".":
            text = text.removesuffix(".")
        if chained.near(end, 1) in ("'", "’") and not text.endswith("s"):
            return None
        change = Change((chained.chars[start][0], chained.chars[end][1]), text)
        return Replacement([change], (guess,))

    def label(self, guesses: list[NameGuess], index: int) -> Wording | None:
        spelled = (self._spell(guess, index, 0) for guess in guesses)
        return next(filter(None, spelled), None)

    def share_verb(self, first: Span, second: Span) -> bool:
        return self.roles.is_object(second) and self.roles.is_subject(first, second[0])

    def end_of_pronoun(self, index: int) -> int:
        return index + bool(verbs.clitic_after(self.chained, index))

    def _replace(
        self, index: int, guesses: list[NameGuess], words: dict[int, str]
    ) -> Replacement | None:
        """`words` has the new text of each other word that changes with the pronoun."""
        chained, wording = self.chained, self._wording(index, guesses, index, 0)
        if wording is None or not self.roles.suits_count(index, wording.text):
            return None
        text = chained.cased(wording.text, index)
        if chained.near(index, 1) == ".":
            text = text.removesuffix(".")
        words = {i: _in_case_of(word, chained.spelling(i)) for i, word in words.items()}
        return Replacement([splice(chained, words | {index: text})], wording.guesses)

    def _wording(
        self, index: int, guesses: list[NameGuess], target: int, depth: int
    ) -> Wording | None:
        """What stands for the pronoun at `index`, in a name that will stand at `target`."""
        word = self.chained.near(index, 0)
        if not guesses or not word.isascii() or self.roles.is_fixed(index):
            return None
        if (is_possessive := self.roles.is_possessive(index)) is None:
            return None
        is_third_singular = (
            self.chained.person(index) == "3" and self.chained.agreement(index)[0] == "Sing"
        )
        for guess in guesses:
            is_plural = guess.name.number == "Plur"
            if is_third_singular if is_plural else not self._may_be_singular(index, guess):
                continue
            if is_possessive and guess.name.text.count(" ") >= _LONGEST_OWNER:
                continue
            if spelled := self._spell(guess, target, depth):
                looks_plural = is_plural or (word in ("its", "their") and guess.name.is_proper)
                ending = "" if looks_plural and re.search("[^sS][sS]$", spelled.text) else "s"
                needs_ending = is_possessive and not spelled.text.endswith(("'s", "’s"))
                text = spelled.text + (self._apostrophe + ending if needs_ending else "")
                return Wording(text, spelled.guesses)
        return None

    def _may_be_singular(self, index: int, guess: NameGuess) -> bool:
        """A firm or one person may be `them`, but no thing. `They are` is not `The firm are`."""
        word, chain = self.chained.near(index, 0), self.chained.chain_of.get(guess.mention)
        kind = None if chain is None else self.names.types[chain]
        if word == "they":
            return kind == "organization" and verbs.suits_any_number(self.chained, index)
        return word not in ("them", "their") or kind != "other"

    def _spell(self, guess: NameGuess, target: int, depth: int) -> Wording | None:
        """The name, with names for the pronouns inside it: `her uncle` becomes `Eva's uncle`."""
        chained, name = self.chained, guess.name
        text, used = name.text, [guess]
        if name.span and name.span[0] <= target <= name.span[1]:
            return None
        for index, place in reversed(name.pronouns):
            is_third = chained.person(index) == "3"
            if self.names.may_stay(index, target):
                continue
            owners = self.names.for_owner(index)
            may_nest = depth < _DEEPEST and chained.near(index, 0) not in ("i", "you")
            inner = self._wording(index, owners, target, depth + 1) if may_nest else None
            if inner:
                text = text[:place] + inner.text + text[place + len(chained.spelling(index)) :]
                used += inner.guesses
            elif owners or not is_third:
                return None
        return Wording(text, tuple(used))


def _in_case_of(word: str, old: str) -> str:
    if old.isupper():
        return word.upper()
    return word.capitalize() if old[0].isupper() else word
