"""Finds headings and the titles of works. Their words are fixed, so their pronouns stay."""

import re

from coref_zoo.analysis import Analysis
from coref_zoo.document import Sentence
from coref_zoo.lang.chained_text import ChainedText

_LONGEST = 12  # words and marks
_LONGEST_LINE = 200  # characters
_MARKDOWN_HEADING = re.compile(r"^#{1,6} .*\Z", re.MULTILINE)
_ENDINGS = frozenset(".!?…:;,—–-\"'”’»)")
_EMPHASIS = ("*", "_")


class Titles:
    def __init__(self, chained: ChainedText, analysis: Analysis) -> None:
        self._chained, self._analysis = chained, analysis

    def hold(self, index: int) -> bool:
        return self._has_title_case(index) or self._is_quoted(index) or self._is_heading(index)

    def _has_title_case(self, index: int) -> bool:
        """`The Man Who Lost His Hat`, `Her Majesty`, `*She Waits*`."""
        chained = self._chained
        if not chained.words[index].istitle():
            return False
        before, after = (
            bool(chained.near(index, side)) and chained.words[index + side].istitle()
            for side in (-1, 1)
        )
        if chained.text.endswith(_EMPHASIS, 0, chained.chars[index][0]):
            return after or chained.near(index, -1).isalpha() or chained.near(index, -2).isalpha()
        before = before and chained.words[index] != "I"
        is_first = chained.is_initial(index) or "\n" in chained.between(index)
        return not is_first and (before or after)

    def _is_quoted(self, index: int) -> bool:
        """Speech is set off by punctuation or a verb of saying, and a title is not."""
        chained, quotation_at = self._chained, self._analysis.quotation_at
        first = quotation_at[index]
        if not first or not chained.words[first][0].isupper():
            return False
        last = index
        while quotation_at[last + 1 : last + 2] == [first] and last - first < _LONGEST:
            last += 1
        if last - first >= _LONGEST:
            return False
        last -= not chained.is_word(last) and chained.words[last] not in ".,!?…"
        neighbour = chained.near(first, -2)
        if not neighbour.isalpha():
            neighbour = chained.near(last, 2) if chained.is_word(last) else ""
        words = chained.language.words
        is_saying = neighbour in words.verbs_of_saying or neighbour in words.verbs_of_remarks
        return neighbour.isalpha() and not is_saying

    def _is_heading(self, index: int) -> bool:
        """Markdown's, or a short line with no stop that stands between whole sentences."""
        chained, document = self._chained, self._chained.document
        number = document.sentence_of(index)
        own, *following = document.sentences[number : number + 2]
        start = chained.chars[index][0]
        if _MARKDOWN_HEADING.search(chained.text, max(start - _LONGEST_LINE, 0), start):
            return True
        if (
            not following
            or document.tokens[index].speaker
            or not chained.words[own.start].istitle()
        ):
            return False
        is_alone = "\n" in chained.between(own.stop) and (
            not number or "\n" in chained.between(own.start)
        )
        is_short = own.stop - own.start <= _LONGEST and not self._has_ending(own)
        return is_alone and is_short and self._has_ending(following[0])

    def _has_ending(self, sentence: Sentence) -> bool:
        return self._chained.words[sentence.stop - 1][-1:] in _ENDINGS
