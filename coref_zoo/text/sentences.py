"""Where sentences begin in raw text that has been cut into words.

Punctuation ends a sentence, by razdel's rules in Russian. So does a blank line. A single line break
ends one only after a headline or a list item: other lines are taken to be hard-wrapped.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import pairwise

from coref_zoo.document import Sentence, Span
from coref_zoo.text.pronouns import pronoun

LONGEST_SENTENCE = 300  # words; text without full stops is cut, to bound the cost of a sentence

_LINE_BREAK = re.compile("\r\n|[\n\r\v\x85\u2028]")
_PARAGRAPH_BREAK = re.compile("[\f\u2029]")
_TERMINAL = re.compile("[.!?…。！？؟।]+")
_FOOTNOTE = re.compile(r"\[\w[\w,]*\]")
_CLOSERS = frozenset("\"'”’»)]」』")
_BULLETS = frozenset("-*•–—·")
_SAYING = frozenset({"said", "says", "asked", "asks", "cried", "shouted", "replied", "whispered"})
_NARROWEST_WRAP = 40  # characters
_TITLES = re.compile(r"(M[a-z]{1,5}|MRS?|Dr|Prof|St|Rev|Gen|Gov|Sen|Rep|vs?|cf|e\.g|i\.e)\.")
# Capitalised only at the start of a sentence, and never last in a headline.
_FUNCTION_WORDS = re.compile(
    "the|an?|this|that|these|those|there|in|on|at|of|for|with|from|to|by|as|and|but|or|if|when|while"
    "|after|before|however|then|is|are|was|were|has|have|had|what|how|why"
    "|в|во|на|с|со|к|у|о|об|по|из|от|для|за|при|и|а|но|что|как|это|если|когда|не"
)


def find_sentences(
    text: str, words: list[str], chars: list[Span], language: str, breaks: Iterable[int] = ()
) -> tuple[Sentence, ...]:
    """`chars` holds the place of each of `words` in `text`. `breaks` end paragraphs too."""
    if not words:
        return ()
    paragraphs, lines = [0], []
    forced = {bisect_left(chars, (place,)) for place in breaks}
    for index in range(1, len(words)):
        gap = text[chars[index - 1][1] : chars[index][0]]
        if index in forced:
            paragraphs.append(index)
        elif gap not in ("", " "):
            line_ends = len(_LINE_BREAK.findall(gap))
            if line_ends > 1 or _PARAGRAPH_BREAK.search(gap):
                paragraphs.append(index)
            elif line_ends:
                lines.append(index)

    by_punctuation = _russian_starts if language == "ru" else _starts
    starts = {0, len(words)}
    for start, stop in pairwise([*paragraphs, len(words)]):
        starts.add(start)
        starts.update(by_punctuation(words, chars, start, stop))
        own = lines[bisect_left(lines, start) : bisect_left(lines, stop)]
        if own:
            _add_line_ends(starts, words, chars, [start, *own, stop])
    return tuple(
        Sentence(first, min(first + LONGEST_SENTENCE, stop))
        for start, stop in pairwise(sorted(starts))
        for first in range(start, stop, LONGEST_SENTENCE)
    )


def _is_starter(word: str) -> bool:
    if not word.istitle() or word == "I":
        return False
    return bool(_FUNCTION_WORDS.fullmatch(word.lower()) or pronoun(word))


def _starts(words: list[str], chars: list[Span], start: int, stop: int) -> Iterator[int]:
    has_cased = any(word[0].isupper() for word in words[start:stop])
    for index in range(start, stop - 1):
        word, after = words[index], index + 1
        if not _TERMINAL.fullmatch(word):
            # An abbreviation can end a sentence too.
            may_end = word[-1] == "." and not _TITLES.fullmatch(word)
            if may_end and _is_starter(words[after]):
                yield after
            continue
        if index == start + 1 and words[start].isdigit():  # a list's number
            continue
        while after < stop and words[after] in _CLOSERS and chars[after][0] == chars[after - 1][1]:
            after += 1
        # Footnote marks stay with their sentence: `It fell. [3]`
        while after + 2 < stop and _FOOTNOTE.fullmatch("".join(words[after : after + 3])):
            after += 3
        if after == stop or _TERMINAL.fullmatch(words[after]) or words[after] in (",", ";", ":"):
            continue
        if words[after][0].islower() and has_cased and (word != "." or after > index + 1):
            continue
        # `"Stop!" Pete said.`
        is_quoted = word != "." and after > index + 1
        if is_quoted and not _SAYING.isdisjoint(words[after + 1 : after + 3]):
            continue
        if not (words[index - 1] == "No" and words[after].isdigit()):
            yield after


def _russian_starts(words: list[str], chars: list[Span], start: int, stop: int) -> Iterator[int]:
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


def _add_line_ends(starts: set[int], words: list[str], chars: list[Span], lines: list[int]) -> None:
    """Add the ends of one paragraph's headlines and list items. `lines` are its lines' bounds."""
    widths = [chars[stop - 1][1] - chars[start][0] for start, stop in pairwise(lines)]
    widest = max(widths)
    is_wrapped = any(words[start][0].islower() for start in lines[1:-1])
    for start, stop, width in zip(lines, lines[1:-1], widths, strict=False):
        line, last = words[start:stop], words[stop - 1]
        first = next((word for word in words[stop : stop + 3] if word[0].isalnum()), "")
        if words[stop] in _BULLETS and (line[0] in _BULLETS or last == ":" or first[:1].isupper()):
            starts.add(stop)
            continue
        goes_on = last in (",", ";", "-") or bool(_FUNCTION_WORDS.fullmatch(last))
        # RuCor keeps a quotation with the words that introduce it.
        goes_on = goes_on or (last == ":" and words[stop] in ("«", '"'))
        if goes_on or _TITLES.fullmatch(last) or not first or first[0].islower():
            continue
        is_whole = start in starts and not any(i in starts for i in range(start + 1, stop))
        is_short = width + len(first) < 0.7 * widest or (width < _NARROWEST_WRAP and not is_wrapped)
        is_prose = any(word.islower() and pronoun(word) for word in line[-3:]) or pronoun(line[0])
        is_title = len(line) > 1 and not any(word.islower() and len(word) > 3 for word in line)
        looks_like_headline = (
            is_title or width + len(first) < 0.5 * widest or (is_short and not is_prose)
        )
        if _is_starter(first) or (is_whole and looks_like_headline):
            starts.add(stop)
