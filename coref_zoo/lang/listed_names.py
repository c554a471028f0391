"""Names and descriptions in a language that has only word lists. Nothing is inflected."""

from dataclasses import replace
from functools import cached_property

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import LONGEST_NAME
from coref_zoo.lang.mention_name import MentionName, NameReader

_PAUSES = frozenset(",;:—–")


class ListedNameReader(NameReader):
    def read(self, chain: int, mention: Span) -> MentionName | None:
        phrase = self.chained.phrase(mention)
        if phrase is None:
            return None
        start, last = phrase
        ends = (i - 1 for i in range(start + 1, last + 1) if self._opens_clause(i))
        end = next(ends, last)
        if all(map(self._is_grammar, range(start, end + 1))):
            return None
        span = self._name_in(start, end)
        # In `el presidente, Ana Ruiz`, the name is the apposition.
        if not span and end + 2 <= last and self._lower(end + 1) == ",":
            span = self._name_in(end + 2, last)
            span = span if span == (end + 2, last) else None
        return self._proper(chain, mention, span) if span else self._described(mention, start, end)

    def _name_in(self, start: int, end: int) -> Span | None:
        """The name that ends the phrase, unless a preposition or `and` comes before it."""
        lists = self.chained.language.words
        first = end + 1
        for index in range(end, start - 1, -1):
            if self._is_name(index):
                first = index
            elif first > end or self._lower(index) not in {"-", *lists.name_particles}:
                break
        before = map(self._lower, range(start, first))
        is_part = not (lists.prepositions | lists.and_words).isdisjoint(before)
        return None if first > end or is_part or end - first >= LONGEST_NAME else (first, end)

    def _is_name(self, index: int) -> bool:
        chained, word = self.chained, self.chained.words[index]
        if not word[0].isupper():
            return False
        if chained.language.gender_of_name(self._lower(index)):  # Norwegian `Hans` is also "his"
            return not self._is_grammar(index) or not chained.is_initial(index)
        if word in self._common_nouns or self._is_grammar(index):
            return False
        if word in chained.capitalised:
            return True
        is_continued = chained.near(index, 1) and chained.words[index + 1][0].isupper()
        return bool(is_continued) and word.lower() not in chained.lower_case

    def _proper(self, chain: int, mention: Span, span: Span) -> MentionName:
        """An office is left out, and so is any title before a full name."""
        language, (start, end) = self.chained.language, span
        if start > mention[0] and language.title(self.chained.words[start - 1]):
            start -= 1
        gender = None
        while start < end and (title := language.title(self.chained.words[start])):
            gender = gender or title.gender
            if title.kind != "office" and end - start < 2:
                break
            start += 1
        text, last = self.chained.written(start, end), self.chained.words[end]
        for ending in language.words.genitive_endings:
            if last.endswith(ending) and last.removesuffix(ending) in self._words:
                text = text.removesuffix(ending)
        name = MentionName(mention, (start, end), text, frozenset(text.lower().split()), True)
        if self.types[chain] in ("person", None):
            name = name.of_person(language)
        return replace(name, gender=gender or name.gender)

    def _described(self, mention: Span, start: int, end: int) -> MentionName:
        chained, language = self.chained, self.chained.language
        head = language.find_head(chained.document, start, end)
        end = head if end - start >= LONGEST_NAME else end
        text, first = chained.written(start, end), chained.words[start]
        is_common = self._is_grammar(start) or first.lower() in chained.lower_case
        if chained.is_initial(start) and is_common and first not in self._common_nouns:
            text = text[0].lower() + text[1:]
        return MentionName(
            mention,
            (start, end),
            text,
            frozenset({self._lower(head)}),
            is_proper=False,
            gender=language.gender_of_noun(self._lower(head)),
        )

    def _opens_clause(self, index: int) -> bool:
        word = self._lower(index)
        return word in _PAUSES or word in self.chained.language.words.relatives

    def _is_grammar(self, index: int) -> bool:
        """A word in capitals is none: `LO` and `EL` are names."""
        word, lists = self.chained.words[index], self.chained.language.words
        is_listed = self.chained.pronoun(index) or self._lower(index) in lists.determiners
        is_listed = is_listed or word in lists.prepositions
        return bool(is_listed) and not (word.isalpha() and word.isupper() and len(word) > 1)

    def _lower(self, index: int) -> str:
        return self.chained.language.normalized(self.chained.words[index])

    @cached_property
    def _words(self) -> set[str]:
        return set(self.chained.words)

    @cached_property
    def _common_nouns(self) -> set[str]:
        return self.chained.language.common_nouns(self.chained.words)
