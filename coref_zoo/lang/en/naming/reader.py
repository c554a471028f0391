"""Reads an English mention as a name."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import LONGEST_NAME, ChainedText
from coref_zoo.lang.en import lexicon
from coref_zoo.lang.en.lexicon import WORDS
from coref_zoo.lang.en.naming import phrases
from coref_zoo.lang.en.naming.copies import copy, is_common
from coref_zoo.lang.en.naming.proper_names import ProperNames
from coref_zoo.lang.mention_name import MentionName, NameReader

# Before a capitalised word, they show that it names a person.
_SURE_TITLES = lexicon.HONORIFICS - WORDS.titles_that_are_names - {"general"}


class EnglishName(MentionName):
    """Its article is needed in an edit, but is no part of the name."""

    @property
    def shown(self) -> str:
        return self.text.removeprefix("the ") if self.is_proper else self.text

    def _compared_as(self, text: str) -> str:
        return text.removeprefix("the ")


class _ChainFacts(NamedTuple):
    """What a chain's pronouns and type say of it."""

    type: str | None
    is_person: bool | None
    is_plural: bool | None


class EnglishNameReader(NameReader):
    def __init__(self, chained: ChainedText, types: Sequence[str | None]) -> None:
        super().__init__(chained, types)
        self.proper = ProperNames(chained)
        self._chains = []
        for chain, kind in enumerate(types):
            number, gender = chained.usual_agreement.get(chain, (None, None))
            is_person = kind == "person" if kind else None
            if gender and kind not in ("organization", "place"):
                is_person = gender != "Neut"
            self._chains.append(_ChainFacts(kind, is_person, number == "Plur" if number else None))

    def read(self, chain: int, mention: Span) -> MentionName | None:
        whole, known = self.chained.phrase(mention), self._chains[chain]
        if whole is None:
            return None
        may_be_list = known.is_plural is not False
        start, end = phrases.core(self.chained, *whole, may_be_list)
        name = self._name(known, mention, start, end)
        if end + 2 <= whole[1] and self.chained.words[end + 1] in phrases.BREAKS:
            # `the founder, Ida Berg`, but not `a town in Kent, England`
            may_name_follow = known.is_person or self.chained.words[end].islower()
            is_office = not name or not name.is_proper or lexicon.is_role(self.proper.bare(end))
            if may_name_follow and is_office and not known.is_plural:
                rest = self.chained.phrase((end + 2, whole[1]))
                second = rest and self._name(
                    known, mention, *phrases.core(self.chained, *rest, False)
                )
                name = second if second and second.is_proper else name
        return name

    def _name(self, known: _ChainFacts, mention: Span, start: int, end: int) -> MentionName | None:
        """The words `start` to `end` of the mention, as a proper name or a description."""
        chained = self.chained
        head = chained.language.find_head(chained.document, start, end)
        if not chained.is_word(head) or not phrases.is_noun_phrase(chained, start, head, end):
            return None
        words = chained.words[start : end + 1]
        is_list = "and" in words and WORDS.prepositions.isdisjoint(words[: words.index("and")])
        is_list = is_list and (known.is_plural is not False or bool(known.is_person))
        is_plural = is_list or phrases.is_plural_word(chained.words[head].lower())
        is_immovable = phrases.is_quantified(chained, start, head)
        is_proper = not is_immovable and self._is_proper(known, start, head, end)
        if is_proper and not is_list:
            return self._proper(known, mention, (start, head, end), is_plural)
        is_noun = known.is_person or (is_plural and known.is_plural is not False)
        if start == end and not is_noun and phrases.may_be_verb(chained, start):
            return None
        is_cut = end - start >= LONGEST_NAME
        name = self._as_copied(mention, start, head if is_cut else end, is_proper, is_plural)
        if name is None or (is_proper and not is_cut):
            return name
        noun = self.proper.bare(head)
        gender = chained.language.gender_of_noun(noun)
        return replace(
            name,
            words=frozenset({noun}),
            is_proper=False,
            gender=None if known.is_person is False or is_plural else gender,
            is_last_resort=name.is_last_resort
            or is_cut
            or self.proper.bare(start) in WORDS.demonstratives,
            is_immovable=is_immovable or (is_cut and is_list),
        )

    def _proper(
        self, known: _ChainFacts, mention: Span, places: tuple[int, int, int], looks_plural: bool
    ) -> MentionName | None:
        """`James` and `Marks and Spencer` are singular, unless their pronouns say otherwise."""
        chained, (start, head, end) = self.chained, places
        first, is_person = self.proper.bare(start), known.is_person
        if is_person is None:
            is_person = first in lexicon.GIVEN_NAMES or first in _SURE_TITLES
        is_plural = looks_plural and (
            first == "the" if known.is_plural is None else known.is_plural
        )
        is_person = is_person and not is_plural
        if self.proper.has_capital(head):
            find = self.proper.of_person if is_person else self.proper.of_thing
            start, end = find(start, head, end)
            end += phrases.has_numeral(chained, start, end)
            end += not is_person and end < mention[1] and phrases.ends_in_own_s(chained, end)
        name = self._as_copied(mention, start, end, True, is_plural)
        return name.of_person(chained.language) if name and is_person else name

    def _as_copied(
        self, mention: Span, start: int, end: int, is_proper: bool, is_plural: bool
    ) -> MentionName | None:
        chained = self.chained
        if end - start >= 2 * LONGEST_NAME or not (found := copy(chained, start, end, is_proper)):
            return None
        words = {self.proper.bare(i) for i in range(start, end + 1) if chained.is_word(i)}
        return EnglishName(
            mention,
            (start, end),
            found.text,
            frozenset(words - {"the"}),
            is_proper,
            number="Plur" if is_plural else "Sing",
            is_last_resort=chained.is_shouted(start),
            pronouns=found.pronouns,
        )

    def _is_proper(self, known: _ChainFacts, start: int, head: int, end: int) -> bool:
        chained, word = self.chained, self.proper.bare(head)
        if chained.is_caseless(head):
            has_article = self.proper.bare(start) in WORDS.determiners or chained.person(start)
            if has_article or end - start > 2 or lexicon.is_role(word) or known.is_plural:
                return False
            return bool(known.is_person) or known.type in ("organization", "place")
        if not self.proper.has_capital(head):
            is_given = self.proper.bare(start) in lexicon.GIVEN_NAMES and end - start < 2
            return is_given and bool(known.is_person)
        if self.proper.bare(start) in ("a", "an"):
            return False  # `an Italian`
        is_definite = self.proper.bare(start) in lexicon.DEFINITE
        if known.is_person and not known.is_plural and is_definite and head == end == start + 1:
            return False  # `the Irishman`
        is_office = (
            known.is_person and lexicon.is_role(word) and word not in WORDS.titles_that_are_names
        )
        if is_office and (head == end or self.proper.of_person(start, head, end)[0] == start):
            return False  # `the Prime Minister`, `Mother`
        return head > start or not is_common(chained, head, end, known.is_plural)
