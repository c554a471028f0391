"""Which words of a Russian mention name its entity, and whether they can stand elsewhere."""

from coref_zoo.lang.chained_text import Agreement
from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.lexicon import WORDS
from coref_zoo.lang.ru.naming.people import after_title, read_person
from coref_zoo.lang.ru.naming.phrases import Phrase, head_of, read_phrase
from coref_zoo.lang.ru.tagged_words import (
    Word,
    lemmas,
    readings,
)

_ANY_GENDER = frozenset(morphology.GENDERS.values())


def left_out(words: list[Word]) -> int:
    """How many opening words suit only their own place, as in `тот же дом`.

    There are none in `один из домов` or `самый новый дом`.
    """
    for count, (word, following) in enumerate(zip(words, words[1:], strict=False)):
        is_loose = lemmas(word) & WORDS.deictics or (
            count and "самый" in lemmas(word) and following.upos != "ADJ"
        )
        if (
            not is_loose
            or word.is_name
            or following.upos == "ADP"
            or not following.text[:1].isalpha()
        ):
            return count
    return max(len(words) - 1, 0)


def is_quantified(words: list[Word]) -> bool:
    leading = words[: head_of(words) + 1]
    if leading[-1].upos == "NUM" or readings(leading[-1], "NUMR"):
        return True
    return any(not word.is_name and lemmas(word) & WORDS.quantifiers_of_nouns for word in leading)


def best_phrase(words: list[Word], usual: Agreement, kind: str | None) -> tuple[int, Phrase] | None:
    """The phrase that names the entity, after the place of its first word.

    `usual` and `kind` are the agreement of the chain's pronouns and its type. They choose among
    the words' readings.
    """
    if not words:
        return None
    number, gender = usual
    agreeing = {"Fem": frozenset({"femn"}), "Masc": _ANY_GENDER - {"femn"}}.get(
        gender or "", _ANY_GENDER
    )
    texts = [word.text for word in words]
    may_be_joined = "и" in texts[1:-1] and number != "Sing"
    if may_be_joined and (joined := _coordination(words, texts.index("и", 1))):
        return 0, joined
    for genders in (agreeing, _ANY_GENDER) if number != "Plur" else ():
        if kind in (None, "person") and (person := read_person(words, genders, None)):
            return 0, person
        if titled := after_title(words, genders):
            return titled
    head = head_of(words)
    is_place = len(words) > 1 and lemmas(words[0]) & WORDS.kinds_of_place and words[1].is_name
    has_epithet = words[head].is_name and not any(word.is_name for word in words[:head])
    for first in dict.fromkeys((1 if is_place else head if has_epithet else 0, 0)):
        phrase = read_phrase(words[first:], morphology.NUMBERS.get(number or ""), agreeing)
        if phrase := phrase or read_phrase(words[first:], None, _ANY_GENDER):
            return first, phrase
    return None


def _shared_case(left: list[Word], right: list[Word]) -> str | None:
    """The only case that two people's names can both be in: `Белов и Белова` is no genitive."""
    cases = [
        case
        for case in dict.fromkeys(morphology.CASES.values())
        if read_person(left, _ANY_GENDER, case) and read_person(right, _ANY_GENDER, case)
    ]
    return cases[0] if len(cases) == 1 else None


def _coordination(words: list[Word], at: int) -> Phrase | None:
    sides = words[:at], words[at + 1 :]
    case = _shared_case(*sides)
    left, right = (
        read_person(s, _ANY_GENDER, case) or read_phrase(s, None, _ANY_GENDER) for s in sides
    )
    if not left or not right or left.has_tail or left.animacy != right.animacy:
        return None
    joined = (*left.words, (words[at], None), *right.words)
    return Phrase(joined, left.head, left.animacy, left.is_proper and right.is_proper, True, "plur")
