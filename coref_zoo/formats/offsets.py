"""Places mentions that are given in characters on the words of the project's tokenizer.

A mention that starts or ends inside a word is widened to the whole word, and counted. The words
never depend on the annotation, so they are the ones that a model gets from the same raw text.
"""

import logging
from bisect import bisect_left, bisect_right

from coref_zoo.document import Document, Span
from coref_zoo.formats.source import Source, quoted

logger = logging.getLogger(__name__)


class MentionPlacer:
    """Turns the character spans of one file into word spans."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._cut_words: list[str] = []  # one for each widened mention

    def place(self, document: Document, spans: list[Span]) -> list[Span | None]:
        """The words of each span, whose end is excluded. None for a bad one that is skipped."""
        text = document.text or ""
        chars = [token.chars for token in document.tokens if token.chars]
        starts = [start for start, _ in chars]
        stops = [stop for _, stop in chars]
        placed: list[Span | None] = []
        for start, stop in spans:
            first, last = bisect_right(stops, start), bisect_left(starts, stop) - 1
            if not 0 <= start < stop <= len(text) or first > last:
                self._source.bad_mention(
                    f"the mention {quoted([start, stop])} covers no word, or is not within "
                    f"the text's {len(text):,} characters"
                )
                placed.append(None)
                continue
            if starts[first] < start:
                self._cut_words.append(document.tokens[first].text)
            elif stop < stops[last]:
                self._cut_words.append(document.tokens[last].text)
            placed.append((first, last))
        return placed

    def report_widened(self) -> None:
        if self._cut_words:
            logger.warning(
                f"{self._source.path}: widened {len(self._cut_words):,} mention(s) to whole words. "
                f"The first starts or ends inside {quoted(self._cut_words[0])}."
            )
