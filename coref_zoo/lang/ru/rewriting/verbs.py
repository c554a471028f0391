"""Makes Russian verbs agree with a name that has replaced `я`, `ты` or `вы`."""

from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.morphology import Parse
from coref_zoo.lang.ru.tagged_words import spelled_like

_FARTHEST = 15  # words


def third_person(chained: ChainedText, index: int, gender: str | None) -> dict[int, str] | None:
    """The verbs of the subject's sentence that change. None if one cannot."""
    subject = chained.near(index, 0)
    person, number = (
        f"{chained.person(index)}per",
        morphology.NUMBERS[chained.agreement(index)[0] or ""],
    )
    words, is_own_clause = {}, True
    for offset in (-1, *range(1, _FARTHEST)):
        word = chained.near(index, offset)
        if offset > 0 and word in ("", subject):
            break
        is_own_clause &= offset < 0 or word.isalpha()
        if not (found := morphology.parses(word)) or found[0].tag.number != number:
            continue
        parse, wanted = found[0], None
        if parse.tag.POS == "VERB" and parse.tag.person == person:
            wanted = {"3per", "sing"}
        elif number == "plur" and is_own_clause and _tells_gender(parse):  # `Вы правы`
            if not gender:
                return None
            wanted = {"sing", morphology.GENDERS[gender]}
        if wanted:
            if not (form := parse.inflect(wanted)):
                return None
            words[index + offset] = spelled_like(form.word, chained.spelling(index + offset))
    return words


def _tells_gender(parse: Parse) -> bool:
    return parse.tag.POS in ("ADJS", "PRTS") or (parse.tag.POS == "VERB" and "past" in parse.tag)
