"""Tells a text's language, sentence by sentence, so that a mixed text shows as one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from coref_zoo.lang import known_languages
from coref_zoo.lang.identifier import probabilities

_WINDOWS, _WINDOW = 20, 200  # of a longer text, that many stretches of that many characters
_MOST_PIECES = 50
_WORDS = 2000  # that `guess_language` reads
_FEWEST_LETTERS = 20  # of a text whose language can be clear
_LEAD = 0.3  # the least share of a clear language, whose near relatives may have the rest
_TRACE = 0.1  # a language with a lower share is not in the text
# Before it is read, a text is so many times likelier to be in these than in any other language.
_EXPECTED_ODDS, _REGISTERED_ODDS = 30, 10
_SHORT = 50  # letters; in a longer text, those odds fade

_STOPS, _LATIN = r'.!?…:;"«»“”„()\n。', "A-Za-zÀ-ɏ"
# A piece ends at a stop, and where the Latin alphabet starts or ends.
_PIECE = re.compile(
    rf"(?:[{_LATIN}]|[^\w{_STOPS}]|\d){{1,{_WINDOW}}}|[^{_LATIN}{_STOPS}]{{1,{_WINDOW}}}"
)
_NO_WORD = re.compile(r"[/\\@_=<>]")  # in an address or in code
_WORD = re.compile(r"[^\W\d_]+")


class Shares(NamedTuple):
    """How much of a text is in each language."""

    by_code: dict[str, float]
    letters: int  # of the different words that were read, without names

    @property
    def first(self) -> str:
        return max(self.by_code, key=self.by_code.__getitem__)

    @property
    def has_lead(self) -> bool:
        return self.by_code[self.first] >= _LEAD

    @property
    def is_clear(self) -> bool:
        return self.has_lead and self.letters >= _FEWEST_LETTERS

    def clearly_lacks(self, codes: Iterable[str]) -> bool:
        """Never true of a short text, nor of one that has some of these languages in it."""
        return self.is_clear and sum(self.by_code.get(code, 0) for code in codes) < _TRACE


def language_shares(text: str, expected: str = "en") -> Shares:
    """A piece that tells little counts for `expected`."""
    pieces = list(_pieces(text))
    letters = sum(map(_letters, set(_WORD.findall(" ".join(pieces)))))
    if not pieces or _is_recognised(pieces, expected):
        return Shares({expected: 1.0}, letters)
    odds = {one.code: _REGISTERED_ODDS for one in known_languages()} | {expected: _EXPECTED_ODDS}
    odds = {code: value ** (_SHORT / max(letters, _SHORT)) for code, value in odds.items()}
    shares: dict[str, float] = defaultdict(float)
    sizes = [_letters(piece) + 1 for piece in pieces]
    total = sum(sizes)
    for piece, size in zip(pieces, sizes, strict=True):
        found = probabilities(piece)
        weighted = {code: value * odds.get(code, 1) for code, value in found.items()}
        weight = size / total / (sum(weighted.values()) + 1 - sum(found.values()))
        for code, value in weighted.items():
            shares[code] += weight * value
    return Shares(dict(shares), letters)


def guess_language(words: Iterable[str]) -> str | None:
    """The code of a registered language. None if the text is in none, or is too short to tell."""
    sample = list(islice(words, _WORDS))
    if recognised := recognised_language(sample):
        return recognised
    shares = language_shares(" ".join(sample))
    is_registered = any(one.code == shares.first for one in known_languages())
    return shares.first if is_registered and shares.is_clear else None


def recognised_language(words: Iterable[str]) -> str | None:
    """The code of a language that `recognises` the words by itself, as English and Russian do."""
    sample = [word.lower() for word in words if any(map(str.isalpha, word))]
    return next((one.code for one in known_languages() if one.recognises(sample)), None)


def _is_recognised(pieces: list[str], code: str) -> bool:
    """As a whole, and in most of its pieces. Such a text need not wait for the library to load."""
    words = [_WORD.findall(piece) for piece in pieces]
    votes = sum(len(own) * (1 if recognised_language(own) == code else -1) for own in words)
    return votes > 0 and recognised_language(word for own in words for word in own) == code


def _pieces(text: str) -> Iterator[str]:
    """Of a sample of the text. In a longer one, short pieces are joined."""
    text = re.sub(r"[ \t]{2,}", " ", text)
    if (step := len(text) // _WINDOWS) > _WINDOW:
        text = "\n".join(text[n * step : n * step + _WINDOW] for n in range(_WINDOWS))
    text = re.sub(r"[!-~]+", lambda run: "" if _NO_WORD.search(run[0]) else run[0], text)
    joined = ""
    for piece in filter(_WORD.search, _PIECE.findall(text)):
        joined += f" {piece.strip()}"
        if len(joined) >= len(text) / _MOST_PIECES:
            yield joined
            joined = ""
    if joined:
        yield joined


def _letters(text: str) -> int:
    """A name may be from any language, so a word with a capital is not counted."""
    return sum(len(word) for word in _WORD.findall(text) if not word.istitle())
