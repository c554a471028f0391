"""How English words are spelled when they move: their capital, their article and their marks."""

import re
from typing import NamedTuple

from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.en import lexicon
from coref_zoo.lang.en.lexicon import WORDS
from coref_zoo.lang.en.naming import phrases
from coref_zoo.lang.heads import word_class
from coref_zoo.lang.marks import with_marks

_LIKE_A_NATIONALITY = re.compile(r"\w+(ans?|ese|ish|ch|is?)")


class Copy(NamedTuple):
    """Words as they would stand in another place."""

    text: str
    pronouns: tuple[
        tuple[int, int], ...
    ]  # each one's index in the document, and its place in `text`


def is_common(chained: ChainedText, index: int, end: int, is_plural: bool | None) -> bool:
    """Whether a phrase's first word has a capital only because it opens a sentence."""
    first = chained.words[index]
    word = first.lower()
    if not (first.istitle() and chained.is_initial(index)) or first == "I":
        return False
    is_quoted = (
        chained.near(index, -1) in ('"', "“", "'", "‘") and chained.near(index, -2).isalpha()
    )
    if is_quoted and index < end and chained.words[index + 1][:1].isupper():
        return False  # `saw "The Third Man"`
    if word in phrases.FUNCTION_WORDS or word in WORDS.numerals or chained.person(index):
        return True
    if first in chained.capitalised or word in lexicon.GIVEN_NAMES:
        return False
    if kind := word_class(chained.document.tokens[index]):
        return kind != "PROPN" and not _LIKE_A_NATIONALITY.fullmatch(first)
    if word in chained.lower_case:
        return index == end or not chained.words[index + 1][:1].isupper()
    if _LIKE_A_NATIONALITY.fullmatch(first) and word not in WORDS.plurals:
        return False
    following = chained.words[index + 1] if index < end else ""
    is_followed = following.islower() and (following != "and" or chained.words[end].islower())
    is_followed = is_followed and not (following == "and" and is_plural)
    if is_plural and phrases.is_plural_word(word):
        return is_followed or not following
    return is_followed and following not in ("'s", "’s", "of")


def copy(chained: ChainedText, start: int, end: int, is_proper: bool) -> Copy | None:
    """The words as they would stand elsewhere, and the pronouns among them."""
    text, pronouns = "", []
    for index in range(start, end + 1):
        word = chained.spelling(index)
        if chained.is_shouted(index) and not is_proper:
            word = word.lower()
        if index == start and is_common(chained, start, end, not is_proper):
            word = word.lower()
        if index == start < end and word in ("a", "an"):
            word = "the"  # `a boat` again would be another boat
        elif index == start < end and word in WORDS.numerals:
            word = f"the {word}"
        text += chained.gap(index) if text else ""
        if chained.person(index) and phrases.is_pronoun(chained, index, start, end):
            pronouns.append((index, len(text)))
        text += word
    stop = chained.chars[end][1]
    if re.search(r"(?<![\w.])\w\.$", text) and not chained.near(end, 1)[:1].isalpha():
        text, stop = text[:-1], stop - 1  # the stop of `plan B.` is the sentence's
    marks = with_marks(text, chained.text, chained.chars[start][0], stop)
    if marks is None:
        return None
    return Copy(text.join(marks), tuple((i, at + len(marks[0])) for i, at in pronouns))
