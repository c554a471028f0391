"""Finds RuCor's sentences, which its tables do not mark, from the words and the gaps between them.

razdel splits the text as the offsets rebuild it. A line break also ends a sentence if a capital
follows, unless the text is hard-wrapped. Mentions are never consulted: they would leak the answer.
"""

from bisect import bisect_left
from itertools import pairwise

from razdel import sentenize

from coref_zoo.document import Sentence

_LINE_BREAK = 2  # characters: the texts have CRLF
_BLANK_LINE = 4
_OPENERS = {"«", '"', "“", "(", "-", "–", "—", "―", "•"}


def find_sentences(words: list[str], shifts: list[int]) -> tuple[Sentence, ...]:
    gaps = [0] + [shifts[i] - shifts[i - 1] - len(words[i - 1]) for i in range(1, len(words))]
    pieces, offsets, length = [], [], 0
    for word, gap in zip(words, gaps, strict=True):
        pieces.append(" " + word if gap > 0 else word)
        length += len(pieces[-1])
        offsets.append(length - len(word))
    starts = {bisect_left(offsets, sentence.start) for sentence in sentenize("".join(pieces))}

    breaks = [i for i, gap in enumerate(gaps) if gap >= _LINE_BREAK]
    is_wrapped = sum(words[i][0].islower() for i in breaks) > len(breaks) / 4
    for i in breaks:
        first = words[i + 1] if words[i] in _OPENERS and i + 1 < len(words) else words[i]
        is_paragraph = gaps[i] >= _BLANK_LINE or not is_wrapped
        if is_paragraph and first[0].isupper() and words[i - 1] not in _OPENERS | {","}:
            starts.add(i)
    return tuple(Sentence(*bounds) for bounds in pairwise(sorted(starts | {0, len(words)})))
