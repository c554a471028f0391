"""Places mentions that are given in characters on the words of the project's tokenizer.

A mention that starts or ends inside a word is widened to the whole word, and counted. The words
never depend on the annotation, so they are the ones that a model gets from the same raw text.
"""

from bisect import bisect_left, bisect_right

from coref_zoo.document import Document, Span
from coref_zoo.formats.findings import WIDENED
from coref_zoo.formats.source import Source, quoted


class Words:
    """The words of a document that has its text, by their places in it."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts = [token.chars[0] for token in document.tokens if token.chars]
        self._stops = [token.chars[1] for token in document.tokens if token.chars]

    def touching(self, start: int, stop: int) -> range:
        return range(bisect_right(self._stops, start), bisect_left(self._starts, stop))

    def around(self, start: int, stop: int, source: Source) -> Span | None:
        """The first and last word of a mention. None for a bad one that is skipped."""
        words, length = self.touching(start, stop), len(self._document.text or "")
        if not (words and 0 <= start < stop <= length):
            source.bad_mention(
                f"the mention {quoted([start, stop])} covers no word, or is not within "
                f"the text's {length:,} characters"
            )
            return None
        first, last = words[0], words[-1]
        if (is_first_cut := self._starts[first] < start) or stop < self._stops[last]:
            source.findings.note(WIDENED, self._document.words[first if is_first_cut else last])
        return first, last
