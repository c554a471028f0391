"""Lemmas, word classes and features for Russian documents that lack them.

A tagger reads each word in its context, and chooses among the dictionary's readings.
The chosen reading gives the lemma, and a noun's gender and animacy, which do not depend on context.
Lemmas are in lower case with е for ё, like RuCor's.
"""

import dataclasses
from functools import lru_cache

from coref_zoo.document import Document, Token
from coref_zoo.lang.language import lacks_features
from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.morphology import PERSONAL_NAME, Parse

_NOUNS = ("NOUN", "PROPN")
_WORD_CLASSES = {
    "NOUN": {"NOUN"},
    "PROPN": {"NOUN"},
    "PRON": {"NPRO", "ADJF"},
    "DET": {"ADJF"},
    "ADJ": {"ADJF", "ADJS", "COMP"},
    "VERB": {"VERB", "INFN", "PRTF", "PRTS", "GRND", "PRED"},
    "AUX": {"VERB", "INFN", "GRND"},
    "ADV": {"ADVB", "COMP", "PRED"},
    "NUM": {"NUMR"},
    "ADP": {"PREP"},
    "CCONJ": {"CONJ"},
    "SCONJ": {"CONJ"},
    "PART": {"PRCL"},
    "INTJ": {"INTJ"},
}
_NAME = PERSONAL_NAME | {"Geox", "Orgn", "Trad"}
_FEATURES = {
    "Gender": morphology.GENDERS,
    "Animacy": morphology.ANIMACIES,
    "Case": morphology.CASES,
    "Number": morphology.NUMBERS,
}


def with_tags(document: Document, replace: bool) -> Document:
    """The document with `lemma`, `upos` and `feats` where it lacks them, or anew with `replace`."""
    tokens, lacks_feats = document.tokens, lacks_features(document)
    is_bare = [replace or lacks_feats or t.lemma is None or t.upos is None for t in tokens]
    sentences = [one for one in document.sentences if any(is_bare[one.start : one.stop])]
    if not sentences:
        return document
    all_tags = morphology.tag([document.words[one.start : one.stop] for one in sentences])
    result = list(tokens)
    for sentence, tags in zip(sentences, all_tags, strict=True):
        own = tokens[sentence.start : sentence.stop]
        found = Token("")
        for index, (token, (upos, feats)) in enumerate(zip(own, tags, strict=True), sentence.start):
            feats = feats | _shared_with_name(token.text, found)
            found = _read(token.text, upos, tuple(feats.items()))
            keeps_feats = token.feats or (token.upos and not lacks_feats)
            result[index] = dataclasses.replace(
                token,
                lemma=found.lemma if replace else token.lemma or found.lemma,
                upos=found.upos if replace else token.upos or found.upos,
                feats=found.feats if replace or not keeps_feats else token.feats,
            )
    return dataclasses.replace(document, tokens=tuple(result))


@lru_cache(maxsize=20_000)
def _read(word: str, upos: str, tagged: tuple[tuple[str, str], ...]) -> Token:
    """One word's analysis, from the tagger's opinion and the dictionary's."""
    feats = dict(tagged)
    if not any(map(str.isalnum, word)):
        return Token(word, word, "SYM" if upos == "SYM" else "PUNCT")
    readings = [parse for parse in morphology.parses(word) if parse.tag.POS]
    lemma = word
    if readings:
        parse = max(readings, key=lambda parse: fit(parse, word, upos, feats))
        if parse.tag.POS == "NOUN" and (morphology.is_known(parse) or upos in _NOUNS):
            if upos not in _NOUNS:
                upos, feats = "PROPN" if word[0].isupper() and is_name(parse) else "NOUN", {}
            feats = feats | _noun_features(parse, feats)
        # The dictionary guesses an ending for an unknown abbreviation, which has none.
        if morphology.is_known(parse) or not word.isupper():
            lemma = _lemma(parse)
    joined = "|".join(f"{name}={value}" for name, value in sorted(feats.items()))
    return Token(word, morphology.plain(lemma), upos, feats=joined or None)


def _shared_with_name(word: str, before: Token) -> dict[str, str]:
    """A surname has the gender and case of the name before it, if it can: `Анну Громову`."""
    feats = before.features
    if before.upos != "PROPN" or feats.get("Animacy") != "Anim" or word[:1].islower():
        return {}
    wanted = {
        morphology.GENDERS.get(feats.get("Gender", "")),
        morphology.CASES.get(feats.get("Case", "")),
    }
    for parse in morphology.parses(word):
        if wanted <= parse.tag.grammemes and {"Surn", "Patr"} & parse.tag.grammemes:
            return dict(feats)
    return {}


def is_name(parse: Parse) -> bool:
    return not _NAME.isdisjoint(parse.tag.grammemes)


def fit(parse: Parse, word: str, upos: str, feats: dict[str, str]) -> float:
    """How well a reading suits the tagger's opinion. Its frequency settles close calls."""
    grammemes = parse.tag.grammemes
    total = 2 * parse.score + 3 * (not grammemes.isdisjoint(_WORD_CLASSES.get(upos, ())))
    for name, values in _FEATURES.items():
        total += values.get(feats.get(name, "")) in grammemes
    if is_name(parse):
        total += -2 if word[0].islower() else 2 * (upos == "PROPN")
    return total


def _noun_features(parse: Parse, tagged: dict[str, str]) -> dict[str, str]:
    """What the dictionary knows better than the tagger."""
    grammemes = parse.tag.grammemes
    is_sure = morphology.is_known(parse) and "Fixd" not in grammemes
    return {
        name: value
        for name, values in _FEATURES.items()
        for value, grammeme in values.items()
        if grammeme in grammemes and (is_sure or name not in tagged)
    }


def _lemma(parse: Parse) -> str:
    # The dictionary files Петрова under Петров, and they are two people.
    if parse.tag.gender == "femn" and not PERSONAL_NAME.isdisjoint(parse.tag.grammemes):
        return (parse.inflect({"nomn", "sing", "femn"}) or parse).word
    return parse.normal_form
