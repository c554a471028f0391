"""Russian words with what the tagger and the dictionary make of them."""

import re
from functools import cached_property
from typing import NamedTuple

from coref_zoo.entities.chained_text import ChainedText
from coref_zoo.lang.ru import morphology as russian
from coref_zoo.lang.ru.morphology import Parse
from coref_zoo.lang.ru.tagging import fit, is_name
from coref_zoo.text.pronouns import pronoun

CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
_QUOTES = (("«", "»"), ('"', '"'), ("“", "”"), ("„", "“"))
_CASES = {"gen2": "gent", "acc2": "accs", "loc2": "loct", "voct": "nomn"}


class Word(NamedTuple):
    """A word, hyphens and all, with the tagger's opinion of it."""

    text: str
    gap: str  # the space before it
    upos: str
    feats: dict[str, str]
    is_name: bool  # its capital does not come from its place
    is_declined: bool  # the text also has what looks like its nominative

    @property
    def case(self) -> str | None:
        return russian.CASES.get(self.feats.get("Case", ""))

    @property
    def is_invariable(self) -> bool:
        return not CYRILLIC.search(self.text) or self.text.isupper()


class Words:
    """Tags a sentence when it is asked about."""

    def __init__(self, chained: ChainedText) -> None:
        self.chained = chained

    @cached_property
    def _vocabulary(self) -> set[str]:
        return set(self.chained.words)

    def at(self, index: int, end: int | None = None) -> Word:
        """The word at `index`, or the compound that runs from there to `end`."""
        chained, last = self.chained, index if end is None else end
        sentence = chained.document.sentences[chained.document.sentence_of(last)]
        tags = russian.tag(chained.words[sentence.start : sentence.stop])
        upos, feats = tags[last - sentence.start]
        text, first = "".join(chained.words[index : last + 1]), chained.words[index]
        if chained.is_caseless(index):
            is_name = _name_share(first, with_unknown=False) > 0.5
            text = text.title() if is_name and chained.is_shouted(index) else text
        else:
            has_capital = first[:1].isupper() or chained.words[last][:1].isupper()
            is_name = has_capital and self._has_own_capital(index, last, upos)
        bases = {text[:-cut] + ending for cut in (1, 2) for ending in ("", "а", "я")} - {text}
        is_declined = text[-1:] in "аеиуюя" and not self._vocabulary.isdisjoint(bases)
        is_name = is_name and not pronoun(first)
        return Word(text, chained.gap(index), upos, feats, is_name, is_declined)

    def _has_own_capital(self, index: int, last: int, upos: str) -> bool:
        chained, word = self.chained, self.chained.words[index]
        if not chained.is_initial(index) or any(self.quotes_around(index, last)):
            return True
        if word.lower() in chained.lower_case:
            return word in chained.capitalised and upos != "NOUN"
        is_likely = _name_share(word, with_unknown=True) >= 0.3
        return is_likely or upos == "PROPN" or word in chained.capitalised

    def quotes_around(self, start: int, end: int) -> tuple[str, str]:
        pair = self.chained.near(start, -1), self.chained.near(end, 1)
        return pair if pair in _QUOTES and self.chained.is_glued(start) else ("", "")


def _name_share(text: str, with_unknown: bool) -> float:
    """How likely the word is a name, out of context."""
    found = russian.parses(text)
    return sum(p.score for p in found if (is_name(p) if russian.is_known(p) else with_unknown))


def readings(word: Word, *classes: str) -> list[Parse]:
    """The word's readings in those classes, the best for its context first."""
    found = [parse for parse in russian.parses(word.text) if parse.tag.POS in classes]
    upos = "PROPN" if word.is_name else word.upos

    def rank(parse: Parse) -> tuple[bool, float]:
        return word.is_name and not is_name(parse), -fit(parse, word.text, upos, word.feats)

    return sorted(found, key=rank)


def lemmas(word: Word) -> set[str]:
    return {parse.normal_form for parse in russian.parses(word.text)}


def is_attribute(word: Word) -> bool:
    if not readings(word, "ADJF", "PRTF") or (word.is_name and word.upos == "PROPN"):
        return False
    return word.upos not in ("NOUN", "PROPN") or not readings(word, "NOUN")


def case_of(parse: Parse) -> str:
    case = str(parse.tag.case)
    return _CASES.get(case, case)


def agrees(parse: Parse, number: str | None, genders: frozenset[str]) -> bool:
    if number and parse.tag.number != number:
        return False
    gender = parse.tag.gender
    return number != "sing" or gender is None or gender in genders or "ms-f" in parse.tag


def spelled_like(new: str, old: str) -> str:
    """A form from the dictionary, with the old form's capitals and its use of ё: `МакКой`."""
    new = new if "ё" in old.lower() else new.replace("ё", "е")
    pairs = zip(new.split("-"), old.split("-"), strict=False)
    return "-".join(
        "".join(c.upper() if like[i : i + 1].isupper() else c for i, c in enumerate(part))
        for part, like in pairs
    )
