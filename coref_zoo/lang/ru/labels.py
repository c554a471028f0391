"""What the dictionary says of a word that may be a speaker's label."""

from coref_zoo.lang.labels import LabelKind
from coref_zoo.lang.ru.morphology import PERSONAL_NAME, is_known, parses


def label_kind(word: str) -> LabelKind:
    readings = [parse.tag for parse in parses(word) if is_known(parse)]
    if not readings:
        return LabelKind.NAME
    if any(PERSONAL_NAME & tag.grammemes and tag.case == "nomn" for tag in readings):
        return LabelKind.PERSON
    if any(tag.POS == "NOUN" and {"anim", "nomn", "sing"} <= tag.grammemes for tag in readings):
        return LabelKind.PERSON
    if readings[0].POS in ("ADJF", "PRTF"):
        return LabelKind.THING
    # A foreign name may be spelled like a gerund, or like a noun in another case.
    is_heading = (tag.case == "nomn" or tag.POS not in ("NOUN", "GRND") for tag in readings)
    return LabelKind.HEADING if any(is_heading) else LabelKind.NAME
