"""Puts names in place of English mentions, with possessive endings, capitals and full verbs."""

import re

from coref_zoo.entities.naming.cast import Cast
from coref_zoo.entities.naming.name import Name
from coref_zoo.entities.rewriting import english_verbs as verbs
from coref_zoo.entities.rewriting.chances import Chances
from coref_zoo.entities.rewriting.edits import Change, Naming, Replacement, Wording, splice
from coref_zoo.entities.rewriting.english_context import Context
from coref_zoo.entities.rewriting.speller import Choices, Speller

_DEEPEST = 2  # names within names: `Ida's brother's dog`
_LONGEST_OWNER = 6  # words
_DEFINITE = ("the", "this", "that", "these", "those")
_SINGULAR = frozenset({"he", "him", "his", "she", "her", "hers", "it", "its"})
_REFLEXIVES = {"1": "myself", "2": "yourself"}


class EnglishSpeller(Speller):
    def __init__(self, cast: Cast, chances: Chances, names_speakers: bool = False) -> None:
        super().__init__(cast, chances, names_speakers)
        text, self.context = self.chained.text, Context(self.chained)
        self._apostrophe = "’" if text.count("’") > text.count("'") else "'"

    def replace_pronoun(self, index: int) -> Replacement | None:
        words = {}
        if clitic := verbs.clitic_after(self.chained, index):
            if not (verb := verbs.full_verb(self.chained, index, clitic)):
                return None
            words[index + 1] = f" {verb}"
        if self.context.is_own_object(index):
            return None
        return self._replace(index, self.for_pronoun(index), words)

    def replace_speaker(self, index: int, choices: Choices) -> Replacement | None:
        chained = self.chained
        following = {chained.near(index, offset) for offset in range(1, 12)}
        is_thanked = chained.near(index, -1) == "thank"
        if _REFLEXIVES[chained.person(index) or "1"] in following or is_thanked:
            return None
        words = verbs.third_person(chained, index)
        return None if words is None else self._replace(index, choices, words)

    def replace_phrase(self, own: Name, naming: Naming) -> Replacement | None:
        chained, (start, end) = self.chained, own.span or own.mention
        if not own.is_proper and (chained.near(start, 0) not in _DEFINITE or own.pronouns):
            return None
        text = chained.cased(naming.name.text, start)
        if own.is_proper and start > own.mention[0]:  # after a title or an adjective
            text = text.removeprefix("the ")
        if chained.near(end, 1) == ".":
            text = text.removesuffix(".")
        if chained.near(end, 1) in ("'", "’") and not text.endswith("s"):
            return None
        change = Change((chained.chars[start][0], chained.chars[end][1]), text)
        return Replacement([change], (naming,))

    def label(self, choices: Choices, index: int) -> Wording | None:
        spelled = (self._spell(naming, index, 0) for naming in choices)
        return next(filter(None, spelled), None)

    def _replace(self, index: int, choices: Choices, words: dict[int, str]) -> Replacement | None:
        """`words` are the others that change."""
        chained, wording = self.chained, self._word(index, choices, index, 0)
        if wording is None or not self.context.suits_count(index, wording.text):
            return None
        text = chained.cased(wording.text, index)
        if chained.near(index, 1) == ".":
            text = text.removesuffix(".")
        words = {i: _in_case_of(word, chained.spelling(i)) for i, word in words.items()}
        return Replacement([splice(chained, words | {index: text})], wording.namings)

    def _word(self, index: int, choices: Choices, target: int, depth: int) -> Wording | None:
        """What stands for the pronoun at `index`, in a name that will stand at `target`."""
        word = self.chained.near(index, 0)
        if not choices or not word.isascii() or self.context.is_fixed(index):
            return None
        if (owns := self.context.is_possessive(index)) is None:
            return None
        for naming in choices:
            is_plural = naming.name.number == "Plur"
            # `They are` cannot become `The firm are`.
            if (word == "they" and not is_plural) or (is_plural and word in _SINGULAR):
                continue
            if word in ("them", "their") and not is_plural and self._is_thing(naming):
                continue
            if owns and naming.name.text.count(" ") >= _LONGEST_OWNER:
                continue
            if spelled := self._spell(naming, target, depth):
                looks_plural = is_plural or (word in ("its", "their") and naming.name.is_proper)
                ending = "" if looks_plural and re.search("[^sS][sS]$", spelled.text) else "s"
                needs_ending = owns and not spelled.text.endswith(("'s", "’s"))
                text = spelled.text + (self._apostrophe + ending if needs_ending else "")
                return Wording(text, spelled.namings)
        return None

    def _is_thing(self, naming: Naming) -> bool:
        """A firm or a person may be `them`, but not one thing."""
        chain = self.chained.chain_of.get(naming.mention)
        return chain is not None and self.cast.types[chain] == "other"

    def _spell(self, naming: Naming, target: int, depth: int) -> Wording | None:
        """With names for the pronouns inside it: `her uncle` is `Eva's uncle` elsewhere."""
        chained, name = self.chained, naming.name
        text, namings = name.text, [naming]
        if name.span and name.span[0] <= target <= name.span[1]:
            return None
        for index, place in reversed(name.pronouns):
            is_third = chained.person(index) == "3"
            if self.may_stay(index, target):
                continue
            choices = self.for_owner(index)
            may_nest = depth < _DEEPEST and chained.near(index, 0) not in ("i", "you")
            inner = self._word(index, choices, target, depth + 1) if may_nest else None
            if inner:
                text = text[:place] + inner.text + text[place + len(chained.spelling(index)) :]
                namings += inner.namings
            elif choices or not is_third:
                return None
        return Wording(text, tuple(namings))


def _in_case_of(word: str, old: str) -> str:
    if old.isupper():
        return word.upper()
    return word.capitalize() if old[0].isupper() else word
