"""Cuts a long training document to a stretch that fits in memory, drawn anew at each visit."""

from bisect import bisect_right
from typing import Optional

import torch
from allennlp.common import FromParams

from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.errors import CorefZooError


class Crop(FromParams):
    """At most `max_words` words and `max_sentences` sentences, but never less than one segment."""

    def __init__(self, max_words: int = 3000, max_sentences: Optional[int] = None) -> None:
        if max_words < 1 or (max_sentences is not None and max_sentences < 1):
            raise CorefZooError("The crop's max_words and max_sentences must be above 0.")
        self._max_words, self._max_sentences = max_words, max_sentences

    def draw(self, passage: Passage, cuts: list[int]) -> tuple[int, int]:
        """A start and a stop among `cuts`, for a stretch that is as long as it may be."""
        stretches: list[tuple[int, int]] = []
        for index, start in enumerate(cuts[:-1]):
            limit = start + self._max_words
            if self._max_sentences:
                last = passage.document.sentence_of(start) + self._max_sentences - 1
                sentences = passage.document.sentences
                limit = min(limit, sentences[min(last, len(sentences) - 1)].stop)
            stop = cuts[max(bisect_right(cuts, limit) - 1, index + 1)]
            if not stretches or stop > stretches[-1][1]:
                stretches.append((start, stop))
        return stretches[int(torch.randint(len(stretches), (), device="cpu"))]
