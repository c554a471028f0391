"""Russian words with what the tagger and the dictionary make of them."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.morphology import CYRILLIC, Parse
from coref_zoo.lang.ru.tagging import fit, is_name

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
        return morphology.CASES.get(self.feats.get("Case", ""))

    @property
    def is_invariable(self) -> bool:
        return not CYRILLIC.search(self.text) or self.text.isupper()


class TaggedWords:
    """The words of one document, which has tags."""

    def __init__(self, chained: ChainedText) -> None:
        self.chained = chained
        self._retagged: dict[int, list[morphology.Tag]] = {}  # by the sentence's first word

    @cached_property
    def _vocabulary(self) -> set[str]:
        return set(self.chained.words)

    def at(self, index: int, end: int | None = None) -> Word:
        """The word at `index`, or the compound that runs from there to `end`."""
        chained, last = self.chained, index if end is None else end
        upos, feats = self._tag(last)
        text, first = "".join(chained.words[index : last + 1]), chained.words[index]
        if chained.is_caseless(index):
            is_name = _name_share(first, with_unknown=False) > 0.5
            text = text.title() if is_name and chained.is_shouted(index) else text
        else:
            has_capital = first[:1].isupper() or chained.words[last][:1].isupper()
            is_name = has_capital and self._has_own_capital(index, last, upos)
        bases = {text[:-cut] + ending for cut in (1, 2) for ending in ("", "а", "я")} - {text}
        is_declined = text[-1:] in "аеиуюя" and not self._vocabulary.isdisjoint(bases)
        is_name = is_name and not chained.pronoun(index)
        return Word(text, chained.gap(index), upos, feats, is_name, is_declined)

    def _tag(self, index: int) -> morphology.Tag:
        document = self.chained.document
        token = document.tokens[index]
        if not self.chained.is_shouted(index):
            return token.upos or "X", dict(token.features)
        # The tagger misreads a sentence that is all in capitals, so it is given it in lower case.
        sentence = document.sentences[document.sentence_of(index)]
        if sentence.start not in self._retagged:
            words = self.chained.words[sentence.start : sentence.stop]
            self._retagged[sentence.start] = morphology.tag([words])[0]
        return self._retagged[sentence.start][index - sentence.start]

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
    found = morphology.parses(text)
    return sum(p.score for p in found if (is_name(p) if morphology.is_known(p) else with_unknown))


def readings(word: Word, *classes: str) -> list[Parse]:
    """The word's readings in those classes, the best for its context first."""
    upos = "PROPN" if word.is_name else word.upos
    ranked = _ranked(word.text, upos, tuple(word.feats.items()), word.is_name)
    return [parse for word_class, parse in ranked if word_class in classes]


@lru_cache(maxsize=4096)  # a name's words are asked about for each case and each gender
def _ranked(
    text: str, upos: str, feats: tuple[tuple[str, str], ...], prefers_names: bool
) -> list[tuple[str, Parse]]:
    def rank(parse: Parse) -> tuple[bool, float]:
        return prefers_names and not is_name(parse), -fit(parse, text, upos, dict(feats))

    return [(str(parse.tag.POS), parse) for parse in sorted(morphology.parses(text), key=rank)]


def lemmas(word: Word) -> set[str]:
    return {parse.normal_form for parse in morphology.parses(word.text)}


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
