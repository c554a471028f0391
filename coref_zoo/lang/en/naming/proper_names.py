"""Finds the proper name inside an English phrase: `Adam Roe` in `Trade Minister Adam Roe`."""

import re
from collections import defaultdict
from functools import cached_property

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.en import lexicon
from coref_zoo.lang.en.lexicon import WORDS

_FUNCTION_WORDS = WORDS.determiners | WORDS.prepositions | WORDS.conjunctions | WORDS.adverbs
_LIKE_A_COMMON_WORD = re.compile(r"\w{3,}(ist|er|or|ian|ant|ent|man|ess|ed|ing|ly)")


class ProperNames:
    def __init__(self, chained: ChainedText) -> None:
        self.chained = chained

    def bare(self, index: int) -> str:
        """The word in lower case, without its stop."""
        return self.chained.words[index].lower().rstrip(".")

    def has_capital(self, index: int) -> bool:
        """True for `Ida` and `iPhone`, but not for `The` or `His` at the start of a sentence."""
        chained, word = self.chained, self.chained.words[index]
        if word.islower():
            return False
        is_plain = self.bare(index) in _FUNCTION_WORDS or chained.person(index)
        if is_plain and chained.is_initial(index) and not word[1:].isupper():
            return False
        return any(map(str.isupper, word))

    def of_person(self, start: int, head: int, end: int) -> Span:
        """Where the name lies. An honorific stays if one word alone follows it: `Mrs. Lund`."""
        first, last = self._first_word(start, head), head
        while last < end and (self.has_capital(last + 1) or self._is_inside(last + 1, end)):
            last += 1
        names = [i for i in range(first, last + 1) if self.has_capital(i)]
        names = [i for i in names if self.bare(i) not in WORDS.name_suffixes] or [head]
        titles = [i for i in names[:-1] if self._is_title(i, names)]
        if not titles:
            if lexicon.is_role(self.bare(head)) and head < end:
                return self._after_office(start, head, end)
            is_given = self.bare(first) in lexicon.GIVEN_NAMES
            if first == start + 1 and self.bare(start) == "the" and not is_given:
                return start, last  # `the March Hare`
            is_whole = len(names) == 1 and self.bare(min(last + 1, end)) in ("of", "the")
            return first, end if is_whole and self.has_capital(end) else last  # `Joan of Arc`
        title, rest = titles[-1], [i for i in names if i > titles[-1]]
        is_wife = self.bare(title) == "mrs" and self.bare(rest[0]) in WORDS.masculine_names
        is_numbered = self.chained.words[last].isupper() and last not in names  # `Henry VIII`
        is_single = len(rest) == 1 and not is_numbered
        is_needed = is_wife or (is_single and self.bare(title) in lexicon.HONORIFICS)
        after = title + 1 + (self.chained.words[title + 1] in (".", "-"))
        return title if is_needed else after, last

    def of_thing(self, start: int, head: int, end: int) -> Span:
        """Where the name of an organization, a place or a thing lies."""
        chained, first, last = self.chained, self._first_word(start, head), head
        for index in range(head + 1, end + 1):
            if self.has_capital(index) or chained.words[index][0].isdigit():
                last = index
            elif self.bare(index) not in WORDS.inside_names and chained.is_word(index):
                break
        while first - 2 >= start and self.bare(first - 1) in ("'s", "’s"):
            if first == head == last or not self.has_capital(first - 2):
                break  # `Apple's iPhone`
            first = self._first_word(start, first - 2)
        if first == start or (len(self.bare(head)) < 3 and first == last):  # `plan B`
            return (first, last) if first == start else (start, last)
        before = self.bare(first - 1)
        if before in WORDS.parts_of_places:
            return start, last
        is_set_apart = lexicon.is_kind(before) or before in WORDS.epithets
        is_bare = self.bare(start) not in WORDS.determiners and before.isalpha()
        is_known = tuple(chained.words[first : last + 1]) in self._mentioned[self.bare(last)]
        return (first if is_set_apart or is_bare or is_known else start), last

    @cached_property
    def _mentioned(self) -> dict[str, set[tuple[str, ...]]]:
        """The short mentions' words, by the last of them."""
        found = defaultdict(set)
        for start, end in self.chained.chain_of:
            if end - start < 5:
                found[self.bare(end)].add(tuple(self.chained.words[start : end + 1]))
        return found

    def _first_word(self, start: int, head: int) -> int:
        """The first of the name's words that lead up to the head."""
        first = head
        while first > start and (self.has_capital(first - 1) or self._is_inside(first - 1, head)):
            first -= 1
        while (
            first < head
            and not self.has_capital(first)
            and self.bare(first) not in WORDS.name_particles
        ):
            first += 1
        return first + (first < head and self._is_common(first, head))

    def _is_inside(self, index: int, end: int) -> bool:
        """Whether a word with no capital is part of a name: `van`, a hyphen, an initial's stop."""
        chained, word = self.chained, self.chained.words[index]
        if index >= end:
            return False
        if any(chained.opens_nickname(mark, max(end, mark + 3)) for mark in (index, index - 2)):
            return True
        if word in ("-", ".") or chained.words[index - 1] == "-":
            return chained.is_glued(index) and self.has_capital(index - 1 - word.isalpha())
        return word in WORDS.name_particles or word == "&" or word.isdigit()

    def _is_common(self, index: int, head: int) -> bool:
        """Whether a word before a name has its capital only because it opens a sentence."""
        chained, word = self.chained, self.bare(index)
        if not chained.is_initial(index) or chained.words[index] in chained.capitalised:
            return False
        if word in lexicon.HONORIFICS or word in lexicon.GIVEN_NAMES:
            return False
        if not self.has_capital(index + 1):
            return False
        if word in WORDS.epithets or lexicon.is_kind(word):
            return True
        is_before_name = self.bare(index + 1) in lexicon.GIVEN_NAMES and head > index + 1
        is_plain = word in chained.lower_case or bool(_LIKE_A_COMMON_WORD.fullmatch(word))
        is_known = tuple(chained.words[index + 1 : head + 1]) in self._mentioned[self.bare(head)]
        return is_plain and (is_before_name or (is_known and head > index + 1))

    def _is_title(self, index: int, names: list[int]) -> bool:
        """A title that is also a name is none after a given name: `Stephen King Smith`."""
        word = self.bare(index)
        is_after_name = any(self.bare(i) in lexicon.GIVEN_NAMES for i in names if i < index)
        return lexicon.is_role(word) and not (word in WORDS.titles_that_are_names and is_after_name)

    def _after_office(self, start: int, head: int, end: int) -> Span:
        """`Secretary of State Ida Berg` has a name at its end, and `the Duke of York` has none."""
        run = self._first_word(head + 1, end) if self.has_capital(end) else end
        for index in range(run + 1, end):
            is_known = (self.chained.words[end],) in self._mentioned[self.bare(end)]
            if self.bare(index) in lexicon.GIVEN_NAMES or (index == end - 1 and is_known):
                return index, end
        return start, end
