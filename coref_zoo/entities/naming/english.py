"""Reads an English mention as a name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.entities import english_words as closed
from coref_zoo.entities.chained_text import LONGEST_NAME, ChainedText
from coref_zoo.entities.naming import english_lexicon as lexicon
from coref_zoo.entities.naming import english_phrases as phrases
from coref_zoo.entities.naming.english_proper import ProperNames
from coref_zoo.entities.naming.marks import with_marks
from coref_zoo.entities.naming.name import Name
from coref_zoo.entities.words import GENDERED_NOUNS, TITLES
from coref_zoo.text.heads import find_head, word_class

_NATION = re.compile(r"\w+(ans?|ese|ish|ch|is?)")
_VAGUE = ("this", "that", "these", "those")


class _Chain(NamedTuple):
    """What a chain's pronouns and type say of it."""

    type: str | None
    is_person: bool | None
    is_plural: bool | None


class EnglishReader:
    def __init__(self, chained: ChainedText, types: Sequence[str | None]) -> None:
        self.chained, self.proper = chained, ProperNames(chained)
        self._chains = []
        for chain, kind in enumerate(types):
            number, gender = chained.usual.get(chain, (None, None))
            is_person = kind == "person" if kind else None
            if gender and kind not in ("organization", "place"):
                is_person = gender != "Neut"
            self._chains.append(_Chain(kind, is_person, number == "Plur" if number else None))

    def read(self, chain: int, mention: Span) -> Name | None:
        whole, known = self.chained.phrase(mention), self._chains[chain]
        if whole is None:
            return None
        may_be_list = known.is_plural is not False
        start, end = phrases.core(self.chained, *whole, may_be_list)
        name = self._name(known, mention, start, end)
        if end + 2 <= whole[1] and self.chained.words[end + 1] in phrases.BREAKS:
            # `the founder, Ida Berg`, but not `a town in Kent, England`
            may_follow = known.is_person or self.chained.words[end].islower()
            is_office = not name or not name.is_proper or lexicon.is_role(self.proper.bare(end))
            if may_follow and is_office and not known.is_plural:
                rest = self.chained.phrase((end + 2, whole[1]))
                second = rest and self._name(
                    known, mention, *phrases.core(self.chained, *rest, False)
                )
                name = second if second and second.is_proper else name
        return name

    def read_label(self, label: str, mention: Span) -> Name:
        words = [word.rstrip(".") for word in label.lower().split()]
        names = frozenset(word for word in words[:-1] if not lexicon.is_role(word)) | {words[-1]}
        gender = TITLES.get(words[0]) or lexicon.GIVEN_NAMES.get(words[0])
        return Name(mention, None, label, names, True, "Sing", gender, label.isupper())

    def _name(self, known: _Chain, mention: Span, start: int, end: int) -> Name | None:
        chained = self.chained
        head = find_head(chained.document, start, end)
        if not chained.is_word(head) or not phrases.is_noun_phrase(chained, start, head, end):
            return None
        stays = phrases.is_quantified(chained, start, head)
        words = chained.words[start : end + 1]
        is_joined = "and" in words and closed.PREPOSITIONS.isdisjoint(words[: words.index("and")])
        is_joined = is_joined and (known.is_plural is not False or bool(known.is_person))
        is_plural = is_joined or phrases.is_plural_word(chained.words[head].lower())
        is_proper = not stays and self._is_proper(known, start, head, end)
        is_person = known.is_person
        if is_person is None and is_proper:
            given = lexicon.GIVEN_NAMES.keys() | lexicon.HONORIFICS - lexicon.ALSO_NAMES
            is_person = self.proper.bare(start) in given - {"general"}
        if is_proper and not is_joined:
            is_family = is_plural and (known.is_plural or words[0].lower() == "the")
            is_plural = bool(is_family) and known.is_plural is not False
            if self.proper.has_capital(head):
                is_one = is_person and not is_plural
                find = self.proper.of_person if is_one else self.proper.of_thing
                start, end = find(start, head, end)
                end += phrases.has_numeral(chained, start, end)
                end += not is_person and end < mention[1] and phrases.ends_in_own_s(chained, end)
        elif start == end and not is_proper:
            is_noun = known.is_person or (is_plural and known.is_plural is not False)
            is_noun = is_noun or chained.near(start, -1) == "`"
            if not is_noun and phrases.may_be_verb(chained, start):
                return None
        is_cut = end - start >= LONGEST_NAME
        if is_cut:
            end, stays = head, stays or is_joined
        if end - start >= 2 * LONGEST_NAME or not (copy := self._copy(start, end, is_proper)):
            return None
        bare = [self.proper.bare(i) for i in range(start, end + 1) if chained.is_word(i)]
        gender = None
        if is_person is not False and not is_plural:
            gender = (
                _gender_of_name(bare) if is_proper else GENDERED_NOUNS.get(self.proper.bare(head))
            )
        if not is_proper:
            identity = {self.proper.bare(head)}
        elif is_person:
            identity = {word for word in bare[:-1] if not lexicon.is_role(word)} | set(bare[-1:])
        else:
            identity = set(bare) - {"the"}
        is_poor = is_cut or chained.is_shouted(start) or (not is_proper and bare[0] in _VAGUE)
        number = "Plur" if is_plural else "Sing"
        return Name(
            mention,
            (start, end),
            copy[0],
            frozenset(identity),
            is_proper,
            number,
            gender,
            is_poor,
            stays,
            copy[1],
        )

    def _is_proper(self, known: _Chain, start: int, head: int, end: int) -> bool:
        chained, word = self.chained, self.proper.bare(head)
        if chained.is_caseless(head):
            has_article = self.proper.bare(start) in closed.DETERMINERS or chained.person(start)
            if has_article or end - start > 2 or lexicon.is_role(word) or known.is_plural:
                return False
            return bool(known.is_person) or known.type in ("organization", "place")
        if not self.proper.has_capital(head):
            is_given = self.proper.bare(start) in lexicon.GIVEN_NAMES and end - start < 2
            return is_given and bool(known.is_person)
        if self.proper.bare(start) in ("a", "an"):
            return False  # `an Italian`
        if (
            known.is_person
            and not known.is_plural
            and head == end == start + 1
            and self.proper.bare(start) in ("the", *_VAGUE)
        ):
            return False  # `the Irishman`
        is_office = known.is_person and lexicon.is_role(word) and word not in lexicon.ALSO_NAMES
        if is_office and (head == end or self.proper.of_person(start, head, end)[0] == start):
            return False  # `the Prime Minister`, `Mother`
        return head > start or not self._is_common(head, end, known.is_plural)

    def _is_common(self, index: int, end: int, is_plural: bool | None) -> bool:
        """Whether a phrase's first word has a capital only because it opens a sentence."""
        chained, first = self.chained, self.chained.words[index]
        word = first.lower()
        if not (first.istitle() and chained.is_initial(index)) or first == "I":
            return False
        is_quoted = (
            chained.near(index, -1) in ('"', "“", "'", "‘") and chained.near(index, -2).isalpha()
        )
        if is_quoted and index < end and self.proper.has_capital(index + 1):
            return False  # `saw "The Third Man"`
        if word in phrases.FUNCTION_WORDS | phrases.NUMERALS or chained.person(index):
            return True
        if first in chained.capitalised or word in lexicon.GIVEN_NAMES:
            return False
        if kind := word_class(chained.document.tokens[index]):
            return kind != "PROPN" and not _NATION.fullmatch(first)
        if word in chained.lower_case:
            return index == end or not self.proper.has_capital(index + 1)
        if _NATION.fullmatch(first) and word not in closed.PLURALS:
            return False
        following = chained.words[index + 1] if index < end else ""
        is_followed = following.islower() and following != "and"
        if is_plural and phrases.is_plural_word(word):
            return is_followed or not following
        return is_followed and following not in ("'s", "’s", "of")

    def _copy(
        self, start: int, end: int, is_proper: bool
    ) -> tuple[str, tuple[tuple[int, int], ...]] | None:
        """The words as they would stand elsewhere, and the pronouns among them."""
        chained, text, pronouns = self.chained, "", []
        for index in range(start, end + 1):
            word = chained.spelling(index)
            if chained.is_shouted(index) and not is_proper:
                word = word.lower()
            if index == start and self._is_common(start, end, not is_proper):
                word = word.lower()
            if index == start < end and word in ("a", "an"):
                word = "the"  # `a boat` again would be another boat
            elif index == start < end and word in phrases.NUMERALS:
                word = f"the {word}"
            text += chained.gap(index) if text else ""
            if chained.person(index) and phrases.is_pronoun(chained, index, start, end):
                pronouns.append((index, len(text)))
            text += word
        stop = chained.chars[end][1]
        if re.search(r"(?<![\w.])\w\.$", text) and not chained.near(end, 1)[:1].isalpha():
            text, stop = text[:-1], stop - 1  # the stop of `plan B.` is the sentence's
        marks = with_marks(text, chained.text, chained.chars[start][0], stop)
        if marks is None:
            return None
        return text.join(marks), tuple((i, at + len(marks[0])) for i, at in pronouns)


def _gender_of_name(words: list[str]) -> str | None:
    """A lone `James` or `Rose` may be a surname, but is seldom one."""
    titled = TITLES.get(words[0]) if len(words) > 1 else None
    return titled or lexicon.GIVEN_NAMES.get(words[0])
