"""Cuts a text into windows that an encoder can read, and groups windows into passes."""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from more_itertools import constrained_batches

_MOST_PADDING = 0.15  # of a pass


def number_windows(sentences: Iterable[list[int]], limit: int) -> np.ndarray:
    """Each word's window, given each sentence as its words' numbers of pieces.

    A window has at most `limit` pieces, and ends at a sentence's end unless a sentence is longer.
    Windows are of about equal size: a short last one would leave its words without context.
    """
    sentences = list(sentences)
    windows: list[int] = []
    window = 0
    used = 0  # pieces in the current window
    left = sum(map(sum, sentences))  # pieces from the start of the current window on
    for sentence in sentences:
        share = left / max(math.ceil(left / limit), 1)
        starts_anew = used >= share or used + sum(sentence) > limit
        for size in sentence:
            if used and (starts_anew or used + size > limit):
                window, left, used = window + 1, left - used, 0
            starts_anew = False
            windows.append(window)
            used += size
    return np.array(windows, dtype=np.int32)


def pack_passes(rows: Iterable[np.ndarray], budget: int) -> Iterator[list[np.ndarray]]:
    """Runs of windows with at most `budget` pieces in all, unless one window has more."""
    return map(list, constrained_batches(rows, budget, strict=False))


def plan_passes(lengths: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Groups of windows of like length, as indices. Padded, each has at most `budget` pieces,
    unless it is a single window."""
    group: list[int] = []
    pieces = 0
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        padded = (len(group) + 1) * lengths[index]
        if group and (padded > budget or pieces + lengths[index] < (1 - _MOST_PADDING) * padded):
            yield group
            group, pieces = [], 0
        group.append(index)
        pieces += lengths[index]
    if group:
        yield group
