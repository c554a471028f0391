"""Turns RuCor's MULTEXT-East tags into Universal Dependencies word classes and features.

A tag's first letter is the word class and each later place is one feature, with `-` for none:
`Ncfpgn` is a noun, common, feminine, plural, genitive, inanimate. The tags do not tell a
pronoun's type, or one kind of conjunction from the other, so those come from the lemma.
"""

import unicodedata
from functools import lru_cache

_PLACES = {
    "N": (None, "Gender", "Number", "Case", "Animacy"),
    "V": (None, "VerbForm", "Tense", "Person", "Number", "Gender", "Voice", None, "Aspect", "Case"),
    "A": (None, "Degree", "Gender", "Number", "Case", "Variant"),
    "P": (None, "Person", "Gender", "Number", "Case", None, "Animacy"),
    "M": (None, "Gender", "Number", "Case"),
    "R": ("Degree",),
}
_VALUES = {
    "Gender": {"m": "Masc", "f": "Fem", "n": "Neut"},
    "Number": {"s": "Sing", "p": "Plur"},
    "Case": {"n": "Nom", "g": "Gen", "d": "Dat", "a": "Acc", "i": "Ins", "l": "Loc", "v": "Voc"},
    "Animacy": {"y": "Anim", "n": "Inan"},
    "Person": {"1": "1", "2": "2", "3": "3"},
    "VerbForm": {"i": "Fin", "m": "Fin", "c": "Fin", "n": "Inf", "p": "Part", "g": "Conv"},
    "Tense": {"p": "Pres", "f": "Fut", "s": "Past"},
    "Voice": {"a": "Act", "p": "Pass", "m": "Mid"},
    # The tagger's output has p on perfective verbs and e on imperfective ones.
    "Aspect": {"p": "Perf", "e": "Imp"},
    "Degree": {"p": "Pos", "c": "Cmp", "s": "Sup"},
    "Variant": {"s": "Short"},
}
_CLASSES = {
    "N": "NOUN",
    "V": "VERB",
    "A": "ADJ",
    "P": "PRON",
    "M": "NUM",
    "R": "ADV",
    "S": "ADP",
    "C": "SCONJ",
    "Q": "PART",
    "I": "INTJ",
}
_COORDINATORS = {"и", "а", "но", "или", "либо", "да", "ни", "зато", "однако"}
_PRONOUN_GROUPS = {
    "я мы": "Person=1|PronType=Prs",
    "ты вы": "Person=2|PronType=Prs",
    "он она оно они": "Person=3|PronType=Prs",
    "мой наш": "Poss=Yes|PronType=Prs",
    "твой ваш": "Poss=Yes|PronType=Prs",
    "его": "Gender=Masc|Number=Sing|Person=3|Poss=Yes|PronType=Prs",
    "ее её": "Gender=Fem|Number=Sing|Person=3|Poss=Yes|PronType=Prs",
    "их": "Number=Plur|Person=3|Poss=Yes|PronType=Prs",
    "себя": "PronType=Prs|Reflex=Yes",
    "свой": "Poss=Yes|PronType=Prs|Reflex=Yes",
    "который кто что какой где куда откуда": "PronType=Rel",
    "чей": "Poss=Yes|PronType=Rel",
    "это то этот тот такой сей таков там туда оттуда здесь тут сюда": "PronType=Dem",
    "весь все всё каждый всякий любой": "PronType=Tot",
    "никто ничто никакой ничей": "PronType=Neg",
    "некоторый некий нечто некто": "PronType=Ind",
}
_PRONOUNS = {
    lemma: dict(pair.split("=") for pair in feats.split("|"))
    for lemmas, feats in _PRONOUN_GROUPS.items()
    for lemma in lemmas.split()
}


def to_universal(word: str, lemma: str, tag: str) -> tuple[str, str | None]:
    """UPOS and FEATS. The tagger takes some punctuation for words, so the word is asked first."""
    if not any(map(str.isalnum, word)):
        is_mark = unicodedata.category(word[0]).startswith("P") and word not in "%&@/"
        return "PUNCT" if is_mark else "SYM", None
    return _convert(tag, lemma if tag[:1] in ("P", "C") else "")


@lru_cache(maxsize=8192)
def _convert(tag: str, lemma: str) -> tuple[str, str | None]:
    if tag == "SENT" or tag[:1] not in _CLASSES:
        return "X", None
    upos = _CLASSES[tag[0]]
    feats = {
        name: _VALUES[name][letter]
        for name, letter in zip(_PLACES.get(tag[0], ()), tag[1:], strict=False)
        if name and letter in _VALUES[name]
    }
    if feats.get("Number") == "Plur" and upos != "NOUN":
        feats.pop("Gender", None)  # the tagger calls every plural adjective masculine
    if tag.startswith("Np"):
        upos = "PROPN"
    elif tag.startswith("Mo"):
        upos = "ADJ"
    elif upos == "SCONJ" and lemma in _COORDINATORS:
        upos = "CCONJ"
    elif upos == "PRON":
        feats = _PRONOUNS.get(lemma, {}) | feats
        if lemma != "который":
            upos = {"a": "DET", "r": "ADV"}.get(tag[5:6], "PRON")
    return upos, "|".join(f"{name}={feats[name]}" for name in sorted(feats)) or None
