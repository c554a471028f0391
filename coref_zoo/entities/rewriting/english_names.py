"""Chooses an English chain's name: its first proper name, else its first definite description."""

import re
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.entities import english_words as closed
from coref_zoo.entities.chained_text import LONGEST_NAME, ChainedText
from coref_zoo.text.heads import find_head, word_class
from coref_zoo.text.pronouns import pronoun

_FUNCTION_WORDS = closed.DETERMINERS | closed.PREPOSITIONS | closed.CONJUNCTIONS
_NAMELESS = _FUNCTION_WORDS | closed.PRO_FORMS | closed.RELATIVES | closed.ADVERBS
_BREAKS = frozenset({",", ";", ":", "—", "–", "--"})
_QUANTIFIERS = frozenset({"no", "any", "every", "each", "either", "neither", "such", "another"})
_NATION = re.compile(r"\w+(ans?|ese|ish|ch|is?)")


class Name(NamedTuple):
    span: Span
    is_plural: bool
    is_proper: bool
    drops_capital: bool  # it has one only because it opened a sentence


def best_name(chained: ChainedText, chain: int) -> Name | None:
    """None if no mention can stand for the chain's pronouns."""
    wants_plural = chained.usual[chain][0] == "Plur"
    lower_case = {chained.words[end] for _, end in chained.chains[chain]}
    names = []
    for start, end in chained.phrases(chain):
        span = _core(chained, start, end, wants_plural)
        if span and _is_noun_phrase(chained, *span, wants_plural):
            name = _describe(chained, *span, wants_plural, lower_case)
            if wants_plural or not name.is_plural:
                names.append(name)

    def rank(name: Name) -> tuple[bool, ...]:
        start, end = name.span
        return (
            name.is_plural != wants_plural,
            not name.is_proper,
            any(chained.person(i) in ("1", "2") for i in range(start, end + 1)),
            end - start > 5,
            chained.words[start].lower() in ("a", "an", "some", "this", "that", "these", "those"),
        )

    return min(names, key=rank, default=None)


def _core(chained: ChainedText, start: int, end: int, is_plural: bool) -> Span | None:
    """The phrase without an apposition, a clause or a possessive ending."""
    words = [word.lower() for word in chained.words[start : end + 1]]
    is_list = is_plural and "and" in words[-4:] and "," in words and words[0] not in closed.PLURALS
    for offset, word in enumerate(words[1:], 1):
        is_clause = word in closed.RELATIVES or (
            word in ("i", "we", "you", "he", "she", "they")
            and words[offset - 1] != "and"
            and chained.words[start + offset - 1].islower()
        )
        if is_clause or (word in _BREAKS and not (is_list and word == ",")):
            end = start + offset - 1
            break
    while end > start and (not chained.is_word(end) or words[end - start] in ("'s", "’s")):
        end -= 1
    return chained.balanced(start, end) if end - start < LONGEST_NAME else None


def _is_noun_phrase(chained: ChainedText, start: int, end: int, is_plural: bool) -> bool:
    """Not a pronoun, and not a verb or a clause, which OntoNotes also links."""
    words = [word.lower() for word in chained.words[start : end + 1]]
    head = find_head(chained.document, start, end)
    for index in (head, end):
        word = chained.words[index]
        is_plain = word.islower() or index == start
        if pronoun(word) or (is_plain and word.lower() in _NAMELESS):
            return False
    if (
        words[0] in _QUANTIFIERS
        or words[1:] == ["else"]
        or any(word in closed.AUXILIARIES - {"'s"} for word in words)
    ):
        return False
    kind = word_class(chained.document.tokens[head])
    if kind:
        return kind in ("NOUN", "PROPN")
    if start < end or not chained.words[start].islower():
        return words[0] not in closed.PREPOSITIONS | closed.RELATIVES
    if is_plural:
        return _is_plural_word(words[0])
    return chained.near(start, -1) in closed.PREPOSITIONS - {"to"} and words[0][-3:] != "ing"


def _is_plural_word(word: str) -> bool:
    if word in closed.PLURALS or word.endswith("men") and word not in ("omen", "specimen"):
        return True
    return word[-1] == "s" and word[-2:] not in ("ss", "us", "is") and word not in closed.SINGULARS


def _describe(
    chained: ChainedText, start: int, end: int, wants_plural: bool, lower_case: set[str]
) -> Name:
    """`lower_case` holds the last words of the chain's mentions: `Food` is also `food`."""
    words = chained.words[start : end + 1]
    first, head = words[0], find_head(chained.document, start, end)
    is_joined = "and" in words and closed.PREPOSITIONS.isdisjoint(words[: words.index("and")])

    drops_capital = False
    if start == end and first.istitle() and first.lower() in lower_case:
        drops_capital = True
    elif first.istitle() and first != "I" or first == "A":
        kind = word_class(chained.document.tokens[start])
        is_followed = words[1:2] != [] and words[1].islower() and words[1] != "and"
        if first.lower() in _FUNCTION_WORDS or pronoun(first):
            drops_capital = chained.is_initial(start)
        elif chained.is_initial(start) and first not in chained.capitalised:
            if kind:
                drops_capital = kind != "PROPN" and not _NATION.fullmatch(first)
            elif not _NATION.fullmatch(first) or first.lower() in closed.PLURALS:
                is_common_plural = wants_plural and _is_plural_word(first.lower()) and not is_joined
                has_owner = words[1:2] in (["'s"], ["’s"], ["of"])
                drops_capital = (is_common_plural and (is_followed or start == end)) or (
                    is_followed and not has_owner
                )
    is_proper = not chained.words[head].islower() and not (head == start and drops_capital)
    is_plural = is_joined or _is_plural_word(chained.words[head].lower())
    # `James` and `Marks and Spencer` are singular if their pronouns are.
    return Name(
        (start, end), is_plural and (wants_plural or not is_proper), is_proper, drops_capital
    )
