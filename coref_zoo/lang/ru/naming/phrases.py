"""Declines a Russian noun phrase.

Adjectives and the first noun change together; whatever follows (a genitive, a title in quotes)
stays. A phrase that cannot be declined with confidence gives None.
"""

from typing import NamedTuple

from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.morphology import CYRILLIC, Parse
from coref_zoo.lang.ru.naming.foreign import Foreign
from coref_zoo.lang.ru.tagged_words import (
    Word,
    agrees,
    case_of,
    is_attribute,
    readings,
    spelled_like,
)

QUOTES = ("«", '"', "“", "„")


class Phrase(NamedTuple):
    """`words` has each word with the reading that declines, or with None if it does not change."""

    words: tuple[tuple[Word, Parse | Foreign | None], ...]
    head: int
    animacy: str
    is_proper: bool
    has_tail: bool  # words that do not decline follow the head
    number: str | None = None
    gender: str | None = None
    marks: tuple[str, str] = ("", "")  # that go before and after it

    def declined(self, case: str) -> str | None:
        text = ""
        for word, parse in self.words:
            form = word.text if parse is None else _decline(word, parse, case, self.animacy)
            if form is None:
                return None
            if not text and not word.is_name and form[1:] == form[1:].lower():
                form = form.lower()
            text += (word.gap if text else "") + form
        return text.join(self.marks)


def head_of(words: list[Word]) -> int:
    """The first word that is no attribute. In `Нижний Новгород` the tagger sees two names."""
    for index, word in enumerate(words[:-1]):
        cases = {
            case_of(parse)
            for parse in readings(words[index + 1], "NOUN")
            if morphology.is_known(parse)
        }
        is_agreeing = any(
            morphology.is_known(p) and case_of(p) in cases for p in readings(word, "ADJF")
        )
        if not is_attribute(word) and not (word.is_name and is_agreeing):
            return index
    return len(words) - 1


def read_phrase(words: list[Word], number: str | None, genders: frozenset[str]) -> Phrase | None:
    """The words as a phrase of that number (None for any) and one of those genders."""
    head = head_of(words)
    noun, rest = words[head], words[head + 1 :]
    if noun.upos not in ("NOUN", "PROPN", "X", "ADJ") and not noun.is_name:
        return None
    if not any(map(str.isalpha, noun.text)):
        return None
    if rest and rest[0].text == "и":  # both conjuncts would have to decline
        return None
    if noun.is_invariable:
        if head or len(noun.text) < 2 or any(CYRILLIC.search(word.text) for word in rest):
            return None
        known = [parse for parse in readings(noun, "NOUN") if morphology.is_known(parse)]
        is_plural = bool(known) and "Pltm" in known[0].tag  # `США`
        fixed = tuple((word, None) for word in words)
        return Phrase(fixed, 0, "inan", True, True, "plur" if is_plural else None)

    agreeing = [p for p in readings(noun, "NOUN") if agrees(p, number, genders)]
    if noun.is_name and not any(morphology.is_known(parse) for parse in agreeing):
        return _unknown_name(words, number, genders) if not head else None
    if not agreeing:
        return None
    parse = agreeing[0]
    parts = []
    for word in words[:head]:
        forms = [p for p in readings(word, "ADJF", "PRTF") if p.tag.number == parse.tag.number]
        forms = [
            p for p in forms if p.tag.gender in (None, parse.tag.gender) or "ms-f" in parse.tag
        ]
        if not forms:
            return None
        parts.append((word, forms[0]))
    if rest and not _is_fixed_tail(rest[0], parse):
        return None
    is_thing = parse.tag.animacy == "inan"
    is_titled = bool(rest) and is_thing and (rest[0].text in QUOTES or _is_label(rest[0]))
    return Phrase(
        (*parts, (noun, parse), *((word, None) for word in rest)),
        head,
        str(parse.tag.animacy or "anim"),
        noun.is_name or (words[0].is_name and is_thing) or is_titled,
        bool(rest),
        parse.tag.number,
        parse.tag.gender,
    )


def _is_label(word: Word) -> bool:
    """`компания Google`, `план Б`; but `МВД` in `решение МВД` is a genitive."""
    return word.is_name and (not CYRILLIC.search(word.text) or len(word.text) == 1)


def _is_fixed_tail(word: Word, head: Parse) -> bool:
    """Whether the word after the head keeps its form: not in `река Волга` or `боевик опытный`."""
    if word.is_invariable or word.upos not in ("NOUN", "PROPN", "ADJ", "VERB", "DET"):
        return True
    found = readings(word, "NOUN", "ADJF", "PRTF")
    is_genitive = any(case_of(parse) == "gent" for parse in found)
    is_infinitive = word.feats.get("VerbForm") == "Inf"
    return is_infinitive or (is_genitive and (word.case == "gent" or not word.is_name))


def _unknown_name(words: list[Word], number: str | None, genders: frozenset[str]) -> Phrase | None:
    """A thing's name that the dictionary lacks, met in the nominative."""
    word = words[0]
    gender = "femn" if word.text[-1] in "ая" else "masc"
    if len(words) > 1 or number == "plur" or gender not in genders or word.is_declined:
        return None
    is_nominative = word.case == "nomn" or (word.case, gender) == ("accs", "masc")
    foreign = Foreign.read(word.text, "nomn", gender) if is_nominative else None
    return foreign and Phrase(((word, foreign),), 0, "inan", True, False, "sing", gender)


def _decline(word: Word, parse: Parse | Foreign, case: str, animacy: str) -> str | None:
    if isinstance(parse, Foreign):
        return parse.declined(case, animacy == "anim")
    wanted = {case}
    if case == "accs" and parse.tag.POS != "NOUN":
        if parse.tag.number == "plur" or parse.tag.gender == "masc":
            wanted.add(animacy)
    elif case_of(parse) == case and parse.tag.case not in ("loc2", "gen2", "voct"):
        return word.text
    form = parse.inflect(wanted)
    if form is None or form.tag.number != parse.tag.number:
        return None
    return spelled_like(form.word, word.text)
