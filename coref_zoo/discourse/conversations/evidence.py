"""How much a label looks like a person, and what follows it like talk."""

import re
import unicodedata
from enum import IntEnum

from coref_zoo.discourse.conversations.vocabulary import (
    FUNCTION_WORDS,
    HEADINGS,
    OPENERS,
    PARTICLES,
    ROLES,
    THINGS,
)
from coref_zoo.lang.ru import morphology as russian
from coref_zoo.text.pronouns import pronoun

_WORD = re.compile(r"[^\W_]+")
_CYRILLIC = re.compile("[а-яё]+", re.IGNORECASE)
_ABSTRACT = re.compile(r"\w{3,}(tion|sion|ment|ness|ity|ency|ogy|ism|ics|ture|\wing)s?")
_TITLE = re.compile(r"(?i)mrs?|ms|dr|prof|st|г|жа|н")
_PERSONAL = frozenset({"Name", "Surn", "Patr"})
_CHATTY_I = frozenset({"im", "ive", "idk", "imo"})
_CHATTY_YOU = frozenset({"u", "ur", "pls", "plz"})
_FIRST_WORDS = 600  # characters of a turn that are looked at


class Look(IntEnum):
    HEADING = 0  # or a clause: `Note`, `He said`
    THING = 1  # but a nickname can be anything: `Battery`, `Солнышко`
    NAME = 2  # for all that is known
    PERSON = 3  # `Interviewer`, `Dr. Lund`, `Анна`


class Talk(IntEnum):
    NONE = 0
    ADDRESS = 1  # "you" or "we", which manuals have too
    EXCHANGE = 2  # a question, a greeting or an answer
    SELF = 3  # "I"


def look_of(label: str) -> Look:
    label = unicodedata.normalize("NFC", label)
    words = [word for word in _WORD.findall(label) if not word.isdigit()]
    lower = [word.lower() for word in words]
    if not words or len(words) > 5 or all(map(_TITLE.fullmatch, words)):
        return Look.HEADING
    if lower[0] in ROLES and len(words) == 1 or lower[0] == "the" and lower[-1] in ROLES:
        return Look.PERSON
    if " " not in label and len(words) > 1:  # a handle, as `ida_b`, or a key, as `start_date`
        return Look.THING if {lower[0], lower[-1]} & (HEADINGS | THINGS) else Look.NAME
    if any(word in FUNCTION_WORDS or (pronoun(word) and word[1:]) for word in lower):
        return Look.HEADING
    is_role = lower[-1] in ROLES and len(lower[-1]) > 1 and lower[0] not in HEADINGS
    if is_role or _TITLE.fullmatch(words[0]):
        return Look.PERSON
    looks = [_look_of_word(word) for word in words if word[1:] or len(words) == 1] or [Look.NAME]
    is_phrase = any(word.islower() and word not in PARTICLES for word in words[1:])
    if is_phrase and not label.islower() or len(words) > 2 and label.islower():
        return Look.NAME if looks[-1] == Look.PERSON else min(*looks, Look.THING)
    if Look.PERSON in looks or min(looks) == max(looks):
        return max(looks)
    # `Ida Price` is a name, and `Battery Life` is not.
    return Look.NAME if looks[0] == Look.NAME and not label.islower() else Look.THING


def _look_of_word(word: str) -> Look:
    lower = word.lower()
    if lower in HEADINGS:
        return Look.HEADING
    if _CYRILLIC.fullmatch(word) and word[1:]:
        return _look_of_russian(lower)
    return Look.THING if lower in THINGS or _ABSTRACT.fullmatch(lower) else Look.NAME


def _look_of_russian(word: str) -> Look:
    readings = [parse.tag for parse in russian.parses(word) if russian.is_known(parse)]
    if not readings:
        return Look.NAME
    if any(_PERSONAL & tag.grammemes and tag.case == "nomn" for tag in readings):
        return Look.PERSON
    if any(tag.POS == "NOUN" and {"anim", "nomn", "sing"} <= tag.grammemes for tag in readings):
        return Look.PERSON
    if readings[0].POS in ("ADJF", "PRTF"):
        return Look.THING
    # A foreign name may be spelled like a gerund, or like a noun in another case.
    is_heading = (tag.case == "nomn" or tag.POS not in ("NOUN", "GRND") for tag in readings)
    return Look.HEADING if any(is_heading) else Look.NAME


def talk_in(text: str) -> Talk:
    text = unicodedata.normalize("NFC", text[:_FIRST_WORDS])
    words = _WORD.findall(text)
    found = Talk.NONE
    if re.search(r"\?(?!\w)", text) or words and words[0].lower() in OPENERS:
        found = Talk.EXCHANGE
    for before, word in zip(["", *words], words, strict=False):
        is_numeral = word == "I" and re.search(rf"\w {before} I\b", text) and before.istitle()
        if not is_numeral and not (word == "i" and "i.e" in text):
            found = max(found, _talk_of_word(word))
    return found


def speaks_of_others(text: str) -> bool:
    """Whether it is a sentence or more, with a pronoun in it."""
    words = _WORD.findall(text[:_FIRST_WORDS])
    return len(words) > 2 and any(map(pronoun, words))


def _talk_of_word(word: str) -> Talk:
    if found := pronoun(word):
        person, number = found.features.get("Person"), found.features.get("Number")
        if (person, number) == ("1", "Sing"):
            return Talk.SELF
        return Talk.ADDRESS if person in ("1", "2") else Talk.NONE
    if _CYRILLIC.fullmatch(word) and word.endswith(("у", "ю", "усь", "юсь", "шь", "шься")):
        tags = [parse.tag for parse in russian.parses(word.lower())[:1]]  # `думаю`, `знаешь`
        return Talk.EXCHANGE if any(tag.person in ("1per", "2per") for tag in tags) else Talk.NONE
    return Talk.SELF if word in _CHATTY_I else Talk.ADDRESS if word in _CHATTY_YOU else Talk.NONE
