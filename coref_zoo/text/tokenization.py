"""Raw text to a document whose tokens know their place in it, and tokens back to text."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice

from coref_zoo.document import Document, Span, Token
from coref_zoo.errors import CorefZooError
from coref_zoo.lang import get_language
from coref_zoo.text.detokenization import raw_text
from coref_zoo.text.layout import Layout
from coref_zoo.text.sentences import find_sentences

__all__ = ["MOST_TOKENS", "normalized", "place_words", "raw_text", "tokenize"]

MOST_TOKENS = 1_000_000  # in a document

# Control characters, the zero-width space, direction marks and the BOM count as spaces. A run is
# cut at 256 characters, as the cost of spaCy's rules grows with the square of its length.
_RUN = re.compile(r"[^\s\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]{1,256}")
# ASCII, Cyrillic letters and punctuation, which need no normalizing.
_ORDINARY = re.compile("[!-~\u0400-\u045f«»\u2010-\u2027]+")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SOFT_HYPHEN = "\xad"
_STRESS = re.compile("(?<=[аеёиоуыэюяАЕЁИОУЫЭЮЯ])\u0301")


def tokenize(
    text: str, language: str, id: str = "document", layout: Layout | None = None
) -> Document:
    """Cut a text into words and sentences, without what its `layout` hides.

    `Token.chars` is exact. `Token.text` is composed (NFC), without soft hyphens or stress marks.
    """
    layout = layout or Layout()
    prose = layout.prose(text)
    if len(prose) > MOST_TOKENS:  # each run gives a word or more, and runs are quick to count
        _check_length(sum(1 for _ in islice(_RUN.finditer(prose), MOST_TOKENS + 1)))
    cut = get_language(language).cutter
    words: list[str] = []
    chars: list[Span] = []
    for offset, run, is_whole in _runs(prose, layout):
        found = [(normalized(run), 0, len(run))] if is_whole else _words_of(run, cut)
        for word, start, stop in found:
            words.append(word)
            chars.append((offset + start, offset + stop))
        _check_length(len(words))
    tokens = tuple(Token(word, chars=span) for word, span in zip(words, chars, strict=True))
    sentences = find_sentences(prose, words, chars, language, layout.breaks)
    return Document(id, tokens, sentences, text=text)


def _runs(prose: str, layout: Layout) -> Iterator[tuple[int, str, bool]]:
    """Each run with its place, and whether it is one word. None goes past the edge of a label."""
    edges = [(edge, edge) for label in layout.labels for edge in (label.start, label.stop)]
    done = 0
    for start, stop in [*sorted(layout.wholes + edges), (len(prose), len(prose))]:
        if start < done:
            continue
        for match in _RUN.finditer(prose, done, start):
            yield match.start(), match[0], False
        whole = prose[start:stop]
        if normalized(whole).strip():
            yield stop - len(whole.lstrip()), whole.strip(), True
        done = stop


def _check_length(tokens: int) -> None:
    if tokens > MOST_TOKENS:
        raise CorefZooError(f"The document is past the limit of {MOST_TOKENS:,} tokens. Split it.")


def place_words(text: str, words: list[str]) -> list[Span] | None:
    """Where each of the words that were cut from `text` lies in it. None if they are not its."""
    places = []
    start = 0
    for word in words:
        while (stop := _end_of(word, text, start)) is None:
            if start == len(text) or (_RUN.match(text[start]) and not _is_attached(text[start])):
                return None
            start += 1
        places.append((start, stop))
        start = stop
    return places


def _end_of(word: str, text: str, start: int) -> int | None:
    """The end of `word` with its last letter's marks, if the text spells it from `start`."""
    if text.startswith(word, start):
        stop = start + len(word)
    else:
        run = _RUN.match(text, start)
        stops = range(start + 1, run.end() + 1) if run and not _is_attached(run[0][0]) else ()
        stop = next((end for end in stops if normalized(text[start:end]) == word), start)
        if stop == start:
            return None
    while (
        stop < len(text) and _is_attached(text[stop]) and normalized(text[start : stop + 1]) == word
    ):
        stop += 1
    return stop


def normalized(word: str) -> str:
    word = _SURROGATE.sub("\ufffd", word).replace(_SOFT_HYPHEN, "")
    return unicodedata.normalize("NFC", _STRESS.sub("", word))


def _is_attached(character: str) -> bool:
    return character in "\xad\u200d" or unicodedata.category(character) in ("Mn", "Me")


def _words_of(run: str, cut: Callable[[str], tuple[str, ...]]) -> Iterator[tuple[str, int, int]]:
    """Each word, normalised, with its start and end in the run."""
    start = 0
    if _ORDINARY.fullmatch(run) or run.isalpha() and unicodedata.is_normalized("NFC", run):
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
        if word:
            yield normalized(run[first:last]), first, last
        start += len(word)
