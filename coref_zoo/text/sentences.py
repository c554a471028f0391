"""Where sentences begin in raw text that has been cut into words.

Punctuation ends a sentence, by the language's rules. So does a blank line. A single line break
ends one only after a headline or a list item: other lines are taken to be hard-wrapped.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise

from coref_zoo.document import Sentence, Span
from coref_zoo.lang import Language, get_language
from coref_zoo.lang.sentences import opens_sentence

LONGEST_SENTENCE = 300  # words; text without full stops is cut, to bound the cost of a sentence

_LINE_BREAK = re.compile("\r\n|[\n\r\v\x85\u2028]")
_PARAGRAPH_BREAK = re.compile("[\f\u2029]")
_BULLETS = frozenset("-*•–—·")
_NARROWEST_WRAP = 40  # characters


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

    rules = get_language(language)
    starts = {0, len(words)}
    for start, stop in pairwise([*paragraphs, len(words)]):
        starts.add(start)
        starts.update(rules.sentence_starts(words, chars, start, stop))
        own = lines[bisect_left(lines, start) : bisect_left(lines, stop)]
        if own:
            _add_line_ends(starts, words, chars, [start, *own, stop], rules)
    return tuple(
        Sentence(first, min(first + LONGEST_SENTENCE, stop))
        for start, stop in pairwise(sorted(starts))
        for first in range(start, stop, LONGEST_SENTENCE)
    )


def _add_line_ends(
    starts: set[int], words: list[str], chars: list[Span], lines: list[int], language: Language
) -> None:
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
        goes_on = last in (",", ";", "-") or last in language.words.sentence_openers
        # RuCor keeps a quotation with the words that introduce it.
        goes_on = goes_on or (last == ":" and words[stop] in ("«", '"'))
        goes_on = goes_on or last in language.words.non_final_abbreviations
        if goes_on or not first or first[0].islower():
            continue
        is_whole = start in starts and not any(i in starts for i in range(start + 1, stop))
        is_short = width + len(first) < 0.7 * widest or (width < _NARROWEST_WRAP and not is_wrapped)
        is_prose = any(map(language.pronoun, [line[0], *filter(str.islower, line[-3:])]))
        is_title = len(line) > 1 and not any(word.islower() and len(word) > 3 for word in line)
        looks_like_headline = (
            is_title or width + len(first) < 0.5 * widest or (is_short and not is_prose)
        )
        if opens_sentence(first, language) or (is_whole and looks_like_headline):
            starts.add(stop)
