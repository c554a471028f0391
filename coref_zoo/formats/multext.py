"""Turns RuCor's MULTEXT-East tags into Universal Dependencies word classes and features.

A tag's first letter is the word class and each later place is one feature, with `-` for none:
`Ncfpgn` is a noun, common, feminine, plural, genitive, inanimate. The tags do not tell a
pronoun's type, or one kind of conjunction from the other, so those come from the lemma.

The tagger often takes a capitalised pronoun or function word, and every `её`, for a noun or a
verb. `mend` gives those the reading that the same word has in lower case.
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
    "мой наш твой ваш": "Poss=Yes|PronType=Prs",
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

_USUAL_GROUPS = {
    "S": "в во к ко с со у о об по при за из от до на для над под без после кроме через перед",
    "C": "и а но или если как когда хотя чтобы однако зато либо",
    "R": "сейчас теперь потом потому поэтому причем например",
    "Q": "не ни да нет вот ведь даже ну лишь только именно пусть",
}
_USUAL_PRONOUNS = """
    я:я:P-1-snn мне:я:P-1-sdn меня:я:P-1-san мы:мы:P-1-pnn нам:мы:P-1-pdn нас:мы:P-1-pan
    ты:ты:P-2-snn тебе:ты:P-2-sdn тебя:ты:P-2-san вы:вы:P-2-pnn вам:вы:P-2-pdn вас:вы:P-2-pan
    он:он:P-3msnn ему:он:P-3msdn него:он:P-3msgn нем:он:P-3msln оно:оно:P-3nsnn
    она:она:P-3fsnn ей:она:P-3fsdn нее:она:P-3fsan они:они:P-3-pnn им:они:P-3-pdn
    его:его:P-----a ее:ее:P-----a их:их:P-----a свое:свой:P--nsaa своем:свой:P--msla
    это:это:P--nsnn то:то:P--nsnn тем:то:P--nsin все:все:P--nsnn что:что:P--nsnn кто:кто:P--msnn
    этот:этот:P--msna эта:этот:P--fsna эти:этот:P---pna там:там:P-----r так:так:P-----r
"""
_USUAL = {word: (word, tag) for tag, words in _USUAL_GROUPS.items() for word in words.split()} | {
    word: (lemma, tag) for word, lemma, tag in (item.split(":") for item in _USUAL_PRONOUNS.split())
}


def mend(word: str, lemma: str, tag: str, following: str) -> tuple[str, str]:
    """The lemma and the tag to believe. Initials and abbreviations in capitals are left alone."""
    usual = _USUAL.get(word.lower().replace("ё", "е"))
    if not usual or (tag[:1] in ("P", "S", "C", "Q") and tag != "SENT"):
        return lemma, tag
    is_name = word.isupper() and (len(word) > 1 or following == ".")
    is_hard = word[0].isupper() or "ё" in word
    return usual if is_hard and not is_name else (lemma, tag)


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
            upos = {"a": "DET", "r": "ADV"}.get(tag[6:7], "PRON")
    return upos, "|".join(f"{name}={feats[name]}" for name in sorted(feats)) or None
