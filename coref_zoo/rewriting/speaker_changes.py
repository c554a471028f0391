"""Whether the speaker may change between two places: `my boat` is then another boat."""

from collections.abc import Iterator

from coref_zoo.analysis import Analysis
from coref_zoo.lang.chained_text import ChainedText

_OPENS_SPEECH = frozenset({"—", "–", "―", "-", "--"})
_LONGEST_LABEL = 10  # words and marks before the colon of `[10:02] Ida Berg:`


class SpeakerChanges:
    """The analysis may have missed a speaker, so any label, dash or quotation is a change."""

    def __init__(self, chained: ChainedText, analysis: Analysis) -> None:
        self._chained, self._analysis = chained, analysis
        self._turn_marks = list(self._labels_and_dashes())

    def keeps_meaning(self, index: int, target: int) -> bool:
        """Whether the first or second person at `index` would be the same one at `target`."""
        voices, quotation_at = self._analysis.voices, self._analysis.quotation_at
        own, other = voices.at(index), voices.at(target)
        if quotation_at[index] != quotation_at[target]:
            return False
        is_own_speaker = own.speaker and own.speaker == other.speaker and not quotation_at[index]
        if is_own_speaker and self._chained.person(index) == "1":
            return True
        return own == other and self._turn_marks[index] == self._turn_marks[target]

    def _labels_and_dashes(self) -> Iterator[tuple[int, int]]:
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
