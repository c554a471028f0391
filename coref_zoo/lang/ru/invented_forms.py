"""Inflects an invented name to fit the place of another."""

from coref_zoo.document import Token
from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.morphology import CASES, GENDERS


def inflected(word: str, replaced: Token, gender: str) -> str:
    """`word` is in the nominative, and a surname is given as a man's. Its capitals are kept."""
    case = CASES.get(replaced.features.get("Case", ""), "nomn")
    return "-".join(_part(part, case, GENDERS[gender]) for part in word.split("-"))


def _part(word: str, case: str, gender: str) -> str:
    readings = [parse for parse in morphology.parses(word) if {"nomn", "sing"} in parse.tag]
    readings = [one for one in readings if "anim" in one.tag or "ADJF" in one.tag] or readings
    if not readings:
        return word
    reading = next((parse for parse in readings if "Surn" in parse.tag), readings[0])
    # An adjective's accusative depends on animacy, and a person's is like the genitive.
    case = "gent" if "ADJF" in reading.tag and case == "accs" else case
    form = reading.inflect({case, "sing", gender}) or reading.inflect({case, "sing"}) or reading
    return form.word.upper() if word.isupper() else word[0] + form.word[1:]
