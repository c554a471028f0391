"""Where punctuation ends a sentence, unless a language has rules of its own."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from coref_zoo.document import Span

if TYPE_CHECKING:
    from coref_zoo.lang.language import Language

_TERMINAL = re.compile("[.!?…。！？؟।]+")
_FOOTNOTE = re.compile(r"\[\w[\w,]*\]")
_CLOSERS = frozenset("\"'”’»«›‹)]」』")


def opens_sentence(word: str, language: "Language") -> bool:
    """Whether only the start of a sentence explains the word's capital: `The`, `She`."""
    if not word.istitle() or word in language.words.always_capitalised:
        return False
    return word.lower() in language.words.sentence_openers or bool(language.pronoun(word))


def _closes(word: str, has_space_before: bool, language: "Language") -> bool:
    return word == "»" and language.has_spaced_marks or word in _CLOSERS and not has_space_before


def starts_by_punctuation(
    words: list[str], chars: list[Span], start: int, stop: int, language: "Language"
) -> Iterator[int]:
    lists = language.words
    has_capitals = any(word[0].isupper() for word in words[start:stop])
    for index in range(start, stop - 1):
        word, after = words[index], index + 1
        if not _TERMINAL.fullmatch(word):
            # An abbreviation can end a sentence too.
            may_end = word[-1] == "." and word not in lists.non_final_abbreviations
            if may_end and opens_sentence(words[after], language):
                yield after
            continue
        if index == start + 1 and words[start].isdigit():  # a list's number
            continue
        while after < stop and _closes(
            words[after], chars[after][0] > chars[after - 1][1], language
        ):
            after += 1
        # Footnote marks stay with their sentence: `It fell. [3]`
        while after + 2 < stop and _FOOTNOTE.fullmatch("".join(words[after : after + 3])):
            after += 3
        if after == stop or _TERMINAL.fullmatch(words[after]) or words[after] in (",", ";", ":"):
            continue
        if words[after][0].islower() and has_capitals and (word != "." or after > index + 1):
            continue
        # `"Stop!" Pete said.`
        is_quoted = word != "." and after > index + 1
        if is_quoted and not lists.after_exclamation.isdisjoint(words[after + 1 : after + 3]):
            continue
        if not (words[index - 1] in lists.before_numbers and words[after].isdigit()):
            yield after
