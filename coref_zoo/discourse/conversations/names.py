"""Whether two spellings can be one person's name."""

import re
import unicodedata

from coref_zoo.lang.ru import morphology as russian

_WORD = re.compile(r"[^\W_]+")
_TITLES = re.compile(r"mrs?|ms|miss|dr|prof|professor|sir|господин|госпожа")


def name_words(name: str) -> list[str]:
    """In lower case, without titles. An address gives what stands before its `@`."""
    name = unicodedata.normalize("NFC", name).lstrip("@").partition("@")[0]
    words = _WORD.findall(russian.plain(name))
    return [word for word in words if not _TITLES.fullmatch(word)] or words


def forms_of(word: str) -> set[str]:
    """The word, and the nominatives that it has as a Russian name: `Ольге` gives `ольга`."""
    forms = {word}
    if re.fullmatch("[а-я]+", word):
        for parse in russian.parses(word):
            if {"Name", "Surn", "Patr"} & parse.tag.grammemes and parse.tag.number == "sing":
                forms.add(russian.plain((parse.inflect({"nomn"}) or parse).word))
    return forms


def is_within(short: str, full: str) -> bool:
    """Whether every word of one name is in the other: `Ida` in `Berg, Ida`."""
    known = {form for word in name_words(full) for form in forms_of(word)}
    words = name_words(short)
    return bool(words) and all(forms_of(word) & known for word in words)
