"""Declines a Russian noun phrase.

Adjectives, the first noun and a personal name after it change together; whatever follows (a
genitive, a title in quotes) stays. A phrase that cannot be declined with confidence gives None.
"""

import re
from typing import NamedTuple

from coref_zoo.text import russian
from coref_zoo.text.analysis import fit, is_name
from coref_zoo.text.russian import Parse

_CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_PERSONAL_NAME = frozenset({"Name", "Surn", "Patr"})
_HARD_ENDINGS = {"nomn": "", "gent": "а", "datv": "у", "accs": "а", "ablt": "ом", "loct": "е"}
_CASES = {"gen2": "gent", "acc2": "accs", "loc2": "loct", "voct": "nomn"}


class Word(NamedTuple):
    """A word, hyphens and all, with the tagger's opinion of it."""

    text: str
    gap: str  # the space before it
    upos: str
    feats: dict[str, str]
    is_name: bool  # its capital does not come from its place
    is_declined: bool  # the text also has what looks like its nominative


class Phrase(NamedTuple):
    """Each word with the reading that declines, or with None if it stays as it is."""

    words: tuple[tuple[Word, Parse | None], ...]
    animacy: str
    is_proper: bool
    has_tail: bool
    gender: str | None = None

    def declined(self, case: str) -> str | None:
        text = ""
        for word, parse in self.words:
            form = word.text if parse is None else _decline(word, parse, case, self.animacy)
            if form is None:
                return None
            if not text and not word.is_name and form[1:] == form[1:].lower():
                form = form.lower()
            text += (word.gap if text else "") + form
        return text


def readings(word: Word, *classes: str) -> list[Parse]:
    """The word's readings in those classes, the best for its context first."""
    found = [parse for parse in russian.parses(word.text) if parse.tag.POS in classes]
    upos = "PROPN" if word.is_name else word.upos

    def rank(parse: Parse) -> tuple[bool, float]:
        return word.is_name and not is_name(parse), -fit(parse, word.text, upos, word.feats)

    return sorted(found, key=rank)


def is_attribute(word: Word) -> bool:
    found = russian.parses(word.text)
    if not readings(word, "ADJF", "PRTF") or (word.is_name and word.upos == "PROPN"):
        return False
    return word.upos not in ("NOUN", "PROPN") or all(p.tag.POS != "NOUN" for p in found)


def _case(parse: Parse) -> str:
    case = str(parse.tag.case)
    return _CASES.get(case, case)


def _is_invariable(word: Word) -> bool:
    return not _CYRILLIC.search(word.text) or word.text.isupper()


def _agrees(parse: Parse, number: str | None, genders: frozenset[str]) -> bool:
    if number and parse.tag.number != number:
        return False
    gender = parse.tag.gender
    return number != "sing" or gender is None or gender in genders or "ms-f" in parse.tag


def read_phrase(words: list[Word], number: str | None, genders: frozenset[str]) -> Phrase | None:
    """The words as a phrase of that number (None for any) and one of those genders."""
    texts = [word.text for word in words]
    if (
        number == "plur"
        and "и" in texts[1:-1]
        and (joined := _coordination(words, texts.index("и")))
    ):
        return joined
    head = next((i for i, word in enumerate(words) if not is_attribute(word)), len(words) - 1)
    noun, rest = words[head], words[head + 1 :]
    if noun.upos not in ("NOUN", "PROPN", "X", "ADJ") or not noun.text[0].isalpha():
        return None
    if rest and rest[0].text == "и":  # both conjuncts would have to decline
        return None
    if _is_invariable(noun):
        # Initials are followed by a name that declines.
        if head or len(noun.text) < 2 or any(_CYRILLIC.search(word.text) for word in rest):
            return None
        return Phrase(tuple((word, None) for word in words), "inan", True, True)

    agreeing = [p for p in readings(noun, "NOUN") if _agrees(p, number, genders)]
    if noun.is_name and not any(parse.is_known for parse in agreeing):
        parse = _personal_name(noun, None, genders) if number == "sing" else None
    else:
        parse = agreeing[0] if agreeing else None
    if parse is None:
        return None
    parts: list[tuple[Word, Parse | None]] = []
    for word in words[:head]:
        forms = [p for p in readings(word, "ADJF", "PRTF") if p.tag.number == parse.tag.number]
        forms = [
            p for p in forms if p.tag.gender in (None, parse.tag.gender) or "ms-f" in parse.tag
        ]
        if not forms:
            return None
        parts.append((word, forms[0]))
    parts.append((noun, parse))

    is_person = parse.tag.animacy == "anim" or not parse.is_known
    while (
        rest and rest[0].is_name and _CYRILLIC.search(rest[0].text) and not _is_invariable(rest[0])
    ):
        if not (is_person or noun.is_name):
            if rest[0].feats.get("Case") != "Gen" or _case(parse) == "gent":
                return None  # `город Москва` declines in both words, and `река Дон` in one
            break
        gender = frozenset({parse.tag.gender or ""}) & genders or genders
        more = _personal_name(rest[0], _case(parse), gender) if parse.tag.number == "sing" else None
        if more is None:
            if noun.is_name or rest[0].feats.get("Case") != "Gen":
                return None
            break
        if not noun.is_name and _case(parse) in ("gent", "accs") and not parts[head + 1 :]:
            return None  # `брата Ивана` is Ivan, or his brother
        parts.append((rest.pop(0), more))
    is_proper = any(word.is_name for word, _ in parts[head:])
    parts += [(word, None) for word in rest]
    return Phrase(
        tuple(parts), str(parse.tag.animacy or "anim"), is_proper, bool(rest), parse.tag.gender
    )


def _coordination(words: list[Word], at: int) -> Phrase | None:
    anyone = frozenset(russian.GENDERS.values())
    left, right = (
        read_phrase(side, "sing", anyone) or read_phrase(side, None, anyone)
        for side in (words[:at], words[at + 1 :])
    )
    if not left or not right or left.has_tail or left.animacy != right.animacy:
        return None
    joined = (*left.words, (words[at], None), *right.words)
    return Phrase(joined, left.animacy, left.is_proper and right.is_proper, True)


def _personal_name(word: Word, case: str | None, genders: frozenset[str]) -> Parse | None:
    """A reading as a person's name in that case, if the word can be one."""
    found = [
        parse
        for parse in readings(word, "NOUN")
        if not _PERSONAL_NAME.isdisjoint(parse.tag.grammemes)
        and _agrees(parse, "sing", genders)
        and case in (None, _case(parse))
    ]
    known = [parse for parse in found if parse.is_known]
    if known:
        return known[0]
    if any(parse.is_known and "Geox" in parse.tag for parse in readings(word, "NOUN")):
        return None
    # The dictionary guesses Russian surnames and patronymics well, and foreign names badly.
    guessed = [p for p in found if re.search("(ов|ев|ёв|ин|ский|цкий|вич)$", p.normal_form)]
    if guessed:
        return guessed[0]
    is_nominative = (case or russian.CASES.get(word.feats.get("Case", ""))) == "nomn"
    return _Foreign.read(word, genders) if is_nominative else None


class _Tag(NamedTuple):
    gender: str
    case: str = "nomn"
    number: str = "sing"
    animacy: str = "anim"


class _Foreign(NamedTuple):
    """Stands for a reading of a name that the dictionary lacks, met in the nominative."""

    tag: _Tag
    has_endings: bool
    is_known: bool = False

    @classmethod
    def read(cls, word: Word, genders: frozenset[str]) -> "_Foreign | None":
        last = word.text[-1].lower()
        if word.feats.get("Animacy") != "Anim" or len(genders) > 2 or word.is_declined:
            return None
        tag = _Tag("femn" if "femn" in genders else "masc")
        if last in "оеиуюэ" or (tag.gender == "femn" and last not in "ая"):
            return cls(tag, False)
        is_hard = last in "бвгдзклмнпрстф" and word.text[-2:] not in ("ым", "ом", "ем")
        return cls(tag, True) if tag.gender == "masc" and is_hard else None


def _decline(word: Word, parse: Parse, case: str, animacy: str) -> str | None:
    if isinstance(parse, _Foreign):
        return word.text + (_HARD_ENDINGS[case] if parse.has_endings else "")
    wanted = {case}
    if case == "accs" and parse.tag.POS != "NOUN":
        if parse.tag.number == "plur" or parse.tag.gender == "masc":
            wanted.add(animacy)
    elif _case(parse) == case and parse.tag.case != "loc2":
        return word.text
    form = parse.inflect(wanted)
    if form is None or form.tag.number != parse.tag.number:
        return None
    text = form.word if "ё" in word.text.lower() else form.word.replace("ё", "е")
    pairs = zip(text.split("-"), word.text.split("-"), strict=False)
    return "-".join(_like(new, old) for new, old in pairs)


def _like(new: str, old: str) -> str:
    """With the capitals of the old form, letter by letter: `МакКой`."""
    return "".join(c.upper() if old[i : i + 1].isupper() else c for i, c in enumerate(new))


def may_be_name(text: str) -> bool:
    """Whether a word with a capital is likelier a name than not, out of context."""
    found = russian.parses(text)
    return sum(parse.score for parse in found if is_name(parse) or not parse.is_known) >= 0.3
