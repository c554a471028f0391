"""Cuts Russian into words and sentences as RuCor does.

The rules are razdel's, but hyphens are split, except in a few words (`из-за`).
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

from coref_zoo.document import Span
from coref_zoo.lang.ru.lexicon import WORDS

_WORD_AND_MARK = re.compile("[А-Яа-яЁё]+[,.]")  # razdel cuts it in two as well, but slowly
# Addresses, initials and words with an apostrophe, which razdel would take apart, and the corner
# brackets, which it would leave on a word.
_COMPOUND = re.compile(
    r"https?://\S*[\w/]|[\w.]{1,64}@\w+(\.\w+)+|(\w+\.)+(?i:ru|ру|рф|com|org|net)\b"
    r"|\b[А-ЯЁ]\.[А-ЯЁ]\b|\bт\.[едпк]\b|\w+['’]\w+|\w*\d[^\W\d]\w*|\w*[^\W\d]\d\w*|[「」『』]"
)


def cut_words(run: str) -> list[str]:
    from razdel import tokenize

    if run.isalpha():
        return [run]
    if _WORD_AND_MARK.fullmatch(run) and run[:-1] not in WORDS.abbreviations:
        return [run[:-1], run[-1]]
    if match := _COMPOUND.search(run):
        return [*cut_words(run[: match.start()]), match[0], *cut_words(run[match.end() :])]
    words: list[str] = []
    for token in tokenize(run):
        if not token.text:
            continue
        if token.text == "." and words and words[-1] in WORDS.abbreviations:
            words[-1] += "."
        elif token.text.lower() in WORDS.hyphenated:
            words.append(token.text)
        else:
            words += filter(None, re.split("(-)", token.text))
    return words


def sentence_starts(words: list[str], chars: list[Span], start: int, stop: int) -> Iterator[int]:
    from razdel import sentenize

    # In overlapping windows, because razdel's cost grows with the square of a sentence's length.
    window, margin = 1000, 20
    for first in range(start, stop, window):
        low = max(start, first - margin)
        pieces, offsets, length = [], [], 0
        for index in range(low, min(stop, first + window + margin)):
            is_spaced = index > low and chars[index][0] > chars[index - 1][1]
            pieces.append(f" {words[index]}" if is_spaced else words[index])
            offsets.append(length + 1 if is_spaced else length)
            length += len(pieces[-1])
        found = (low + bisect_left(offsets, one.start) for one in sentenize("".join(pieces)))
        yield from (index for index in found if first <= index < min(stop, first + window))
