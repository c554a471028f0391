"""The Russian dictionary (pymorphy3) and taggers (natasha's), loaded on first use and shared."""

import re
from collections.abc import Sequence, Sized
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import Lock
from typing import Any

from coref_zoo.errors import CorefZooError

Parse = Any  # pymorphy3.analyzer.Parse
Tag = tuple[str, dict[str, str]]  # a word class and features, as in Universal Dependencies

CYRILLIC = re.compile("[\u0400-\u04ff]")
PERSONAL_NAME = frozenset({"Name", "Surn", "Patr"})  # the dictionary's marks

# Universal Dependencies values and the dictionary's names for them.
CASES = {"Nom": "nomn", "Gen": "gent", "Dat": "datv", "Acc": "accs", "Ins": "ablt", "Loc": "loct"}
GENDERS = {"Masc": "masc", "Fem": "femn", "Neut": "neut"}
NUMBERS = {"Sing": "sing", "Plur": "plur"}
ANIMACIES = {"Anim": "anim", "Inan": "inan"}

_LONGEST_WORD = 60  # letters; the dictionary's guessers are slow on longer strings
_WINDOW = 256  # words that the tagger takes at once
_CONTEXT = 3  # words on each side that its three convolutions see
_loading = Lock()


@cache
def _dictionary() -> Any:
    from pymorphy3 import MorphAnalyzer

    return MorphAnalyzer()


def _natasha_file(name: str) -> str:
    # Only natasha's files are used: importing it would bring in pymorphy2, which is unmaintained.
    spec = find_spec("natasha")
    if spec is None or spec.origin is None:
        raise CorefZooError("Russian morphology needs natasha's tagger: run `pip install natasha`.")
    return str(Path(spec.origin).parent / "data" / name)


@cache
def _vectors() -> Any:
    from navec import Navec

    return Navec.load(_natasha_file("emb/navec_news_v1_1B_250K_300d_100q.tar"))


@cache
def _tagger() -> Any:
    from slovnet import Morph

    return Morph.load(_natasha_file("model/slovnet_morph_news_v1.tar")).navec(_vectors())


@cache
def _name_tagger() -> Any:
    from slovnet import NER

    return NER.load(_natasha_file("model/slovnet_ner_news_v1.tar")).navec(_vectors())


def plain(word: str) -> str:
    """In lower case, without stress marks, and with е for ё."""
    return word.lower().replace("\u0301", "").replace("ё", "е")


@lru_cache(maxsize=20_000)
def parses(word: str) -> tuple[Parse, ...]:
    """The word's readings out of context, likeliest first. Empty for what cannot be a word."""
    word = word.replace("\u0301", "")
    if not 0 < len(word) <= _LONGEST_WORD or not word.isprintable():
        return ()
    with _loading:
        dictionary = _dictionary()
    try:
        return tuple(dictionary.parse(word))
    except ValueError:  # it asks Unicode for each letter's name, and some letters have none
        return ()


def is_known(parse: Parse) -> bool:
    """Whether the dictionary has the word, and does not guess at it."""
    return _is_in_dictionary(parse.word)


@lru_cache(maxsize=20_000)
def _is_in_dictionary(word: str) -> bool:
    return _dictionary().word_is_known(word)


def _for_tagging(words: Sequence[str]) -> list[str]:
    """The taggers' vocabulary seldom has ё, and they would drop the word `<pad>`."""
    return [word.replace("\u0301", "").replace("ё", "е").lstrip("<") or "_" for word in words]


def name_labels(sentences: Sequence[Sequence[str]]) -> list[list[str | None]]:
    """For each word of each sentence: PER, ORG or LOC if it is part of a name, else None."""
    if not sentences:
        return []
    with _loading:
        tagger = _name_tagger()
    windows = [
        (number, ["".join(word.split()) or "_" for word in _for_tagging(words[at : at + _WINDOW])])
        for number, words in enumerate(sentences)
        for at in range(0, len(words), _WINDOW)
    ]
    labels: list[list[str | None]] = [[] for _ in sentences]
    results = _by_length(tagger, [" ".join(window) for _, window in windows])
    for (number, window), result in zip(windows, results, strict=True):
        start = 0
        for word in window:
            stop = start + len(word)
            kinds = (name.type for name in result.spans if name.start < stop and start < name.stop)
            labels[number].append(next(kinds, None))
            start = stop + 1
    return labels


def tag(sentences: Sequence[Sequence[str]]) -> list[list[Tag]]:
    """The word class and features of each word of each sentence, which may be of any length."""
    if not sentences:
        return []
    with _loading:
        tagger = _tagger()
    windows = [
        (number, min(at, _CONTEXT), words[max(at - _CONTEXT, 0) : at + _WINDOW + _CONTEXT])
        for number, words in enumerate(sentences)
        for at in range(0, len(words), _WINDOW)
    ]
    tags: list[list[Tag]] = [[] for _ in sentences]
    results = _by_length(tagger, [_for_tagging(window) for *_, window in windows])
    for (number, before, _), result in zip(windows, results, strict=True):
        own = result.tokens[before : before + _WINDOW]
        tags[number] += [(token.pos, token.feats) for token in own]
    return tags


def _by_length(tagger: Any, inputs: Sequence[Sized]) -> list[Any]:
    """The tagger's result for each input. Those of like length share a batch, to save padding."""
    order = sorted(range(len(inputs)), key=lambda place: len(inputs[place]))
    results = dict(zip(order, tagger.map(inputs[place] for place in order), strict=True))
    return [results[place] for place in range(len(inputs))]
