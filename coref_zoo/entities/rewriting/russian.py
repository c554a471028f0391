"""Puts names in place of Russian pronouns, in the pronoun's case.

`его`, `её` and `их` are objects or possessives. A possessive moves behind its noun, in the
genitive: `её книга` becomes `книга Веры`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.entities.chained_text import LONGEST_NAME, ChainedText, Edit
from coref_zoo.entities.rewriting.russian_cases import case_of, preposition_before
from coref_zoo.entities.rewriting.russian_context import Context
from coref_zoo.entities.rewriting.russian_names import (
    Phrase,
    read_phrase,
)
from coref_zoo.text import russian
from coref_zoo.text.pronouns import pronoun

_BREAKS = frozenset({",", ";", ":", "—", "–", "-", "--"})
_MOST_NAMES = 5  # tried for each pronoun


class _Name(NamedTuple):
    span: Span
    phrase: Phrase
    owner: int | None  # the possessive pronoun that opened it: `её брат`


def edits(chained: ChainedText) -> Iterator[list[Edit]]:
    """For each pronoun in text order, the changes that replace it."""
    return map(_Resolver(chained).replace, chained.pronouns)


class _Resolver:
    def __init__(self, chained: ChainedText) -> None:
        self.chained = chained
        self.context = Context(chained)
        self._names: dict[tuple[int, bool], list[_Name]] = {}

    def replace(self, index: int) -> list[Edit]:
        chained = self.chained
        form, before = russian.plain(chained.words[index]), chained.near(index, -1)
        # `он сам` and `все они` would have to be rebuilt, and `им.` is an abbreviation.
        beside = (before, chained.near(index, 1))
        is_modified = any(
            word.startswith(("сам", "обо", "обе")) and len(word) < 7 for word in beside
        )
        is_modified |= not {"все", "всех", "всем", "всеми", "оба"}.isdisjoint(beside)
        if form.isascii() or is_modified or chained.is_in_compound(index):
            return []
        if form in ("его", "ее", "их"):
            if (noun := self.context.possessed(index)) is not None:
                return self._move_behind(index, noun)
            cases = ["accs"] if self.context.is_object(index) else []
            cases = ["gent"] if "нет" in beside else cases
        elif form == "ей" and self.context.may_be_instrumental(index):
            return []
        else:
            cases = [case_of(form, before, plural) or "" for plural in self._numbers(index)]
        # A chain whose only pronoun is `им` is of whichever number its names have.
        names = [
            self._name(index, case, plural, index)
            for case, plural in zip(cases, self._numbers(index), strict=False)
            if case
        ]
        found = [name for name in names if name]
        if len(found) != 1:
            return []
        edit = Edit(*chained.chars[index], chained.cased(found[0], index))
        return [*self._preposition(index, found[0]), edit]

    def _numbers(self, index: int) -> list[bool]:
        """Whether the pronoun is plural: one answer, both, or none if its chain disagrees."""
        form = self.chained.form(index)
        usual = self.chained.usual.get(self.chained.pronouns[index])
        if form[0] is None:
            return [False, True] if usual is None else [usual[0] == "Plur"]
        return [form[0] == "Plur"] if form == usual else []

    def _move_behind(self, index: int, noun: int) -> list[Edit]:
        chained = self.chained
        names = [self._name(index, "gent", plural, index) for plural in self._numbers(index)]
        if not names or not names[0]:
            return []
        first, stop = chained.cased(chained.spelling(index + 1), index), chained.chars[noun][1]
        return [
            *self._preposition(index, first),
            Edit(chained.chars[index][0], chained.chars[index + 1][1], first),
            Edit(
                stop, stop, " " + (names[0].upper() if chained.words[noun].isupper() else names[0])
            ),
        ]

    def _preposition(self, index: int, following: str) -> list[Edit]:
        old = self.chained.near(index, -1)
        new = preposition_before(old, following)
        if new == old:
            return []
        new = new.capitalize() if self.chained.words[index - 1][0].isupper() else new
        return [Edit(*self.chained.chars[index - 1], new)]

    def _name(self, index: int, case: str, is_plural: bool, target: int) -> str | None:
        """The chain's best name in that case, to stand at `target`."""
        for name in self._candidates(self.chained.pronouns[index], is_plural):
            # The verb agrees with a subject, and he and it differ only there.
            clash = (self.chained.words[index].lower(), name.phrase.gender)
            if clash in (("он", "neut"), ("оно", "masc")):
                continue
            if not self.chained.may_move(name.span, target):
                continue
            text = name.phrase.declined(case)
            if text and name.owner is None:
                return text
            if text and name.owner is not None and index == target and name.owner != index:
                for plural in self._numbers(name.owner):
                    if owner := self._name(name.owner, "gent", plural, target):
                        return f"{text} {owner}"
        return None

    def _candidates(self, chain: int, is_plural: bool) -> list[_Name]:
        if (chain, is_plural) not in self._names:
            is_feminine = self.chained.usual.get(chain) == ("Sing", "Fem")
            genders = frozenset({"femn"} if is_feminine else {"masc", "neut"})
            spans = self.chained.phrases(chain)
            found = (self._read(*span, "plur" if is_plural else "sing", genders) for span in spans)
            names = sorted(filter(None, found), key=_rank)
            self._names[chain, is_plural] = names[:_MOST_NAMES]
        return self._names[chain, is_plural]

    def _read(self, start: int, end: int, number: str, genders: frozenset[str]) -> _Name | None:
        chained, owner = self.chained, None
        if start < end and start in chained.pronouns:
            owner, start = start, start + 1
        bounds: list[list[int]] = []
        for index in range(start, end + 1):
            word = chained.words[index]
            is_hyphen = word == "-" and chained.is_glued(index) and chained.is_glued(index + 1)
            if word in _BREAKS and not is_hyphen:
                if word == "-" or (number == "plur" and "и" in chained.words[index : end + 1]):
                    return None  # a compound written with spaces, or a list
                break
            if pronoun(word) and chained.person(index) not in ("1", "2"):
                return None
            if bounds and (is_hyphen or chained.words[index - 1] == "-"):
                bounds[-1][1] = index
            else:
                bounds.append([index, index])
        span = chained.balanced(start, bounds[-1][1]) if bounds else None
        if span is None or len(bounds) > LONGEST_NAME:
            return None
        bounds += [[i, i] for i in range(bounds[-1][1] + 1, span[1] + 1)]
        phrase = read_phrase([self.context.word(*bound) for bound in bounds], number, genders)
        if phrase is None or (owner is not None and (phrase.has_tail or phrase.is_proper)):
            return None
        return _Name(span, phrase, owner)


def _rank(name: _Name) -> tuple[bool, ...]:
    """Proper names first, and short ones; then text order."""
    words = name.phrase.words
    return not name.phrase.is_proper, name.owner is not None, len(words) > 3
