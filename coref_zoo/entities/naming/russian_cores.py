"""Which words of a Russian mention name its entity, and whether they can stand elsewhere."""

from coref_zoo.entities.chained_text import Form
from coref_zoo.entities.naming.russian_people import after_title, read_person
from coref_zoo.entities.naming.russian_phrases import Phrase, head_of, read_phrase
from coref_zoo.entities.naming.russian_words import Word, lemmas, readings
from coref_zoo.lang.ru import morphology as russian

_ANY = frozenset(russian.GENDERS.values())
# They suit only the place where they stand: `сама посылка`, `тот же дом`.
_LEFT_OUT = frozenset("сам этот тот данный свой один же даже только именно и".split())  # noqa: SIM905
# A phrase with one of these picks out other things each time that it is said.
_QUANTIFIERS = frozenset(
    "многие многий немногие немногий некоторый несколько много мало большинство меньшинство "  # noqa: SIM905
    "каждый любой всякий никакой какой какой-то какой-нибудь какой-либо некий иной другой такой "
    "ряд множество половина треть десяток сотня тысяча миллион процент".split()
)
_PLACES = frozenset(
    "город река село деревня посёлок озеро остров гора штат станица планета".split()  # noqa: SIM905
)
_CLOSE = ("»", '"', "”")


def left_out(words: list[Word]) -> int:
    """How many words to skip at the start: none in `один из домов` or `самый новый дом`."""
    for count, (word, following) in enumerate(zip(words, words[1:], strict=False)):
        is_loose = lemmas(word) & _LEFT_OUT or (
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
    return any(not word.is_name and lemmas(word) & _QUANTIFIERS for word in leading)


def best_phrase(words: list[Word], usual: Form, kind: str | None) -> tuple[int, Phrase] | None:
    """With the place of its first word. The chain's pronouns and type choose among readings."""
    if not words:
        return None
    number, gender = usual
    agreeing = {"Fem": frozenset({"femn"}), "Masc": _ANY - {"femn"}}.get(gender or "", _ANY)
    texts = [word.text for word in words]
    may_be_joined = "и" in texts[1:-1] and number != "Sing"
    if may_be_joined and (joined := _coordination(words, texts.index("и", 1))):
        return 0, joined
    for genders in (agreeing, _ANY) if number != "Plur" else ():
        if person := _person(words, genders, kind):
            return person
    head = head_of(words)
    is_place = len(words) > 1 and lemmas(words[0]) & _PLACES and words[1].is_name
    has_epithet = words[head].is_name and not any(word.is_name for word in words[:head])
    for first in dict.fromkeys((1 if is_place else head if has_epithet else 0, 0)):
        phrase = read_phrase(words[first:], russian.NUMBERS.get(number or ""), agreeing)
        if phrase := phrase or read_phrase(words[first:], None, _ANY):
            return first, phrase
    return None


def _person(
    words: list[Word], genders: frozenset[str], kind: str | None
) -> tuple[int, Phrase] | None:
    if kind in (None, "person") and (person := read_person(words, genders, None)):
        return 0, person
    is_after_quotes = kind == "person" and len(words) > 2 and words[-3].text in _CLOSE
    if titled := after_title(words, genders):
        return titled
    if is_after_quotes and (person := read_person(words[-2:], genders, None)):
        return len(words) - 2, person  # `фирмы «Нева» Ида Берг`, cut at the wrong word
    return None


def _shared_case(left: list[Word], right: list[Word]) -> str | None:
    """The only case that two people's names can both be in: `Белов и Белова` is no genitive."""
    cases = [
        case
        for case in dict.fromkeys(russian.CASES.values())
        if read_person(left, _ANY, case) and read_person(right, _ANY, case)
    ]
    return cases[0] if len(cases) == 1 else None


def _coordination(words: list[Word], at: int) -> Phrase | None:
    sides = words[:at], words[at + 1 :]
    case = _shared_case(*sides)
    left, right = (read_person(s, _ANY, case) or read_phrase(s, None, _ANY) for s in sides)
    if not left or not right or left.has_tail or left.animacy != right.animacy:
        return None
    joined = (*left.words, (words[at], None), *right.words)
    return Phrase(joined, left.head, left.animacy, left.is_proper and right.is_proper, True, "plur")
