"""Raw text to a document whose tokens know their place in it, and tokens back to text."""

import re
import unicodedata
from collections.abc import Iterator

from coref_zoo.document import Document, Span, Token
from coref_zoo.text.detokenization import raw_text
from coref_zoo.text.sentences import find_sentences
from coref_zoo.text.words import Cutter, cutter

__all__ = ["raw_text", "tokenize"]

# Control characters, the zero-width space, direction marks and the BOM count as spaces. A run is
# cut at 256 characters, as the cost of spaCy's rules grows with the square of its length.
_RUN = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]{1,256}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SOFT_HYPHEN = "\xad"
_STRESS = re.compile("(?<=[аеёиоуыэюяАЕЁИОУЫЭЮЯ])\u0301")


def tokenize(text: str, language: str, id: str = "document") -> Document:
    """Cut a text into words and sentences.

    `Token.chars` is exact. `Token.text` is composed (NFC), without soft hyphens or stress marks.
    """
    cut = cutter(language)
    words: list[str] = []
    chars: list[Span] = []
    for match in _RUN.finditer(text):
        offset = match.start()
        for word, start, stop in _words_of(match[0], cut):
            words.append(word)
            chars.append((offset + start, offset + stop))
    tokens = tuple(Token(word, chars=span) for word, span in zip(words, chars, strict=True))
    return Document(id, tokens, find_sentences(text, words, chars, language), text=text)


def _is_attached(character: str) -> bool:
    return character in "\xad\u200d" or unicodedata.category(character) in ("Mn", "Me")


def _words_of(run: str, cut: Cutter) -> Iterator[tuple[str, int, int]]:
    """Each word, normalised, with its start and end in the run."""
    start = 0
    if run.isascii() or run.isalpha() and unicodedata.is_normalized("NFC", run):
        for word in cut(run):
            yield word, start, start + len(word)
            start += len(word)
        return
    # The rules see one character for each letter with its marks, so they never cut between them.
    run = _SURROGATE.sub("\ufffd", run)
    bounds = [i for i, character in enumerate(run) if not _is_attached(character)] + [len(run)]
    letters = (run[a:b] for a, b in zip(bounds, bounds[1:], strict=False))
    for word in cut("".join(unicodedata.normalize("NFC", letter)[0] for letter in letters)):
        first, last = bounds[start], bounds[start + len(word)]
        clean = _STRESS.sub("", run[first:last].replace(_SOFT_HYPHEN, ""))
        if word:
            yield unicodedata.normalize("NFC", clean), first, last
        start += len(word)
