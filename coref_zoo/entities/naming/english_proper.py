"""Finds the proper name inside an English phrase: `Adam Roe` in `Trade Minister Adam Roe`."""

import re
from collections import defaultdict
from functools import cached_property

from coref_zoo.document import Span
from coref_zoo.entities import english_words as closed
from coref_zoo.entities.chained_text import ChainedText
from coref_zoo.entities.naming import english_lexicon as lexicon

_PARTICLES = frozenset(
    "van von de der den del della di da du la le al el bin ibn".split()  # noqa: SIM905
)
_JOINS = frozenset({"of", "for", "the", "and", "&", "on", "upon", "'s", "’s", "-", "."})
_SUFFIXES = frozenset({"jr", "sr", "i", "ii", "iii", "iv"})
_FUNCTION_WORDS = closed.DETERMINERS | closed.PREPOSITIONS | closed.CONJUNCTIONS | closed.ADVERBS
_LIKE_A_COMMON_WORD = re.compile(r"\w{3,}(ist|er|or|ian|ant|ent|man|ess|ed|ing|ly)")


class ProperNames:
    def __init__(self, chained: ChainedText) -> None:
        self.chained = chained

    def bare(self, index: int) -> str:
        return self.chained.words[index].lower().rstrip(".")

    def has_capital(self, index: int) -> bool:
        """`Ida`, `iPhone`; but not `The` or `His` at the start of a sentence."""
        chained, word = self.chained, self.chained.words[index]
        if word.islower():
            return False
        is_plain = self.bare(index) in _FUNCTION_WORDS or chained.person(index)
        if is_plain and chained.is_initial(index) and not word[1:].isupper():
            return False
        return any(map(str.isupper, word))

    def of_person(self, start: int, head: int, end: int) -> Span:
        first, last = self._run(start, head), head
        while last < end and (self.has_capital(last + 1) or self._is_inside(last + 1, end)):
            last += 1
        names = [i for i in range(first, last + 1) if self.has_capital(i)]
        names = [i for i in names if self.bare(i) not in _SUFFIXES] or [head]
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
        is_wife = (
            self.bare(title) == "mrs" and lexicon.GIVEN_NAMES.get(self.bare(rest[0])) == "Masc"
        )
        is_needed = is_wife or (len(rest) == 1 and self.bare(title) in lexicon.HONORIFICS)
        after = title + 1 + (self.chained.words[title + 1] in (".", "-"))
        return title if is_needed else after, last

    def of_thing(self, start: int, head: int, end: int) -> Span:
        chained, first, last = self.chained, self._run(start, head), head
        for index in range(head + 1, end + 1):
            if self.has_capital(index) or chained.words[index][0].isdigit():
                last = index
            elif self.bare(index) not in _JOINS and chained.is_word(index):
                break
        while first - 2 >= start and self.bare(first - 1) in ("'s", "’s"):
            if first == head == last or not self.has_capital(first - 2):
                break  # `Apple's iPhone`
            first = self._run(start, first - 2)
        if first == start or (len(self.bare(head)) < 3 and first == last):  # `plan B`
            return (first, last) if first == start else (start, last)
        before = self.bare(first - 1)
        is_set_apart = lexicon.is_kind(before) or before in lexicon.EPITHETS
        is_bare = self.bare(start) not in closed.DETERMINERS and before.isalpha()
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

    def _run(self, start: int, head: int) -> int:
        """The first of the name's words that lead up to the head."""
        first = head
        while first > start and (self.has_capital(first - 1) or self._is_inside(first - 1, head)):
            first -= 1
        while first < head and not self.has_capital(first) and self.bare(first) not in _PARTICLES:
            first += 1
        return first + (first < head and self._is_common(first, head))

    def _is_inside(self, index: int, end: int) -> bool:
        """Whether a word with no capital is part of a name: `van`, a hyphen, an initial's stop."""
        chained, word = self.chained, self.chained.words[index]
        if index >= end:
            return False
        if word in ("-", ".") or chained.words[index - 1] == "-":
            return chained.is_glued(index) and self.has_capital(index - 1 - word.isalpha())
        return word in _PARTICLES or word == "&" or word.isdigit()

    def _is_common(self, index: int, head: int) -> bool:
        """Whether a word before a name has its capital only because it opens a sentence."""
        chained, word = self.chained, self.bare(index)
        if not chained.is_initial(index) or chained.words[index] in chained.capitalised:
            return False
        if word in lexicon.HONORIFICS or word in lexicon.GIVEN_NAMES:
            return False
        if not self.has_capital(index + 1):
            return False
        if word in lexicon.EPITHETS or lexicon.is_kind(word):
            return True
        is_before_name = self.bare(index + 1) in lexicon.GIVEN_NAMES and head > index + 1
        is_plain = word in chained.lower_case or bool(_LIKE_A_COMMON_WORD.fullmatch(word))
        is_known = tuple(chained.words[index + 1 : head + 1]) in self._mentioned[self.bare(head)]
        return is_plain and (is_before_name or (is_known and head > index + 1))

    def _is_title(self, index: int, names: list[int]) -> bool:
        """Not `King` in `Stephen King Smith`."""
        word = self.bare(index)
        is_after_name = any(self.bare(i) in lexicon.GIVEN_NAMES for i in names if i < index)
        return lexicon.is_role(word) and not (word in lexicon.ALSO_NAMES and is_after_name)

    def _after_office(self, start: int, head: int, end: int) -> Span:
        """`Secretary of State Ida Berg` has a name at its end, and `the Duke of York` has none."""
        run = self._run(head + 1, end) if self.has_capital(end) else end
        for index in range(run + 1, end):
            is_known = (self.chained.words[end],) in self._mentioned[self.bare(end)]
            if self.bare(index) in lexicon.GIVEN_NAMES or (index == end - 1 and is_known):
                return index, end
        return start, end
