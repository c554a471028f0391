"""Whether two places are in one mouth: `my boat` is another boat in another's."""

from collections.abc import Iterator

from coref_zoo.entities.chained_text import ChainedText

_CLOSING = {'"': '"', "“": "”", "«": "»", "„": "“", "‘": "’", "'": "'", "``": "''"}
_OPENS_SPEECH = frozenset({"—", "–", "―", "-", "--"})
_LONGEST_LABEL = 10  # words and marks before the colon of `[10:02] Ida Berg:`


class Mouths:
    """A turn of speech may have been missed, so whatever looks like one counts as one."""

    def __init__(self, chained: ChainedText) -> None:
        self._chained = chained
        self._parts = list(zip(self._lines(), self._quotations(), strict=True))

    def keeps_meaning(self, index: int, target: int) -> bool:
        """Whether the first or second person at `index` would be the same one at `target`."""
        chained = self._chained
        own, other = chained.voices.at(index), chained.voices.at(target)
        if own.speaker and chained.person(index) == "1":
            is_quoted = self._parts[index][1] or self._parts[target][1]
            if own.speaker == other.speaker and not is_quoted:
                return True
        return own == other and self._parts[index] == self._parts[target]

    def _lines(self) -> Iterator[tuple[int, int]]:
        """For each word, the place of the last label, and of the dash that opened its turn."""
        chained, line, label, dash = self._chained, 0, 0, 0
        for index, word in enumerate(chained.words):
            is_first = not index or "\n" in chained.between(index)
            if is_first:
                line, dash = index, 0
            if word in _OPENS_SPEECH and (is_first or not chained.near(index, -1)):
                dash = index + 1
            elif word == ">" and is_first:
                dash = -1
            elif word == ":" and (index - line <= _LONGEST_LABEL or not chained.near(index, -3)):
                label = index
            yield label, dash

    def _quotations(self) -> Iterator[int]:
        """For each word, the place of the mark that opened its quotation, from 1; else 0."""
        chained, opened, closing = self._chained, 0, ""
        for index, word in enumerate(chained.words):
            if chained.between(index).count("\n") > 1:
                opened = 0
            is_glued = chained.is_glued(index)
            if opened and word == closing and (is_glued or word not in _CLOSING):
                opened = 0
            elif not opened and word in _CLOSING and not (is_glued and chained.is_word(index - 1)):
                opened, closing = index + 1, _CLOSING[word]
            yield opened
