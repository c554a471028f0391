"""The turns of direct speech in a narrative, paragraph by paragraph.

A model sees only tokens, and guesses at turns. The text itself says more: where a paragraph ends,
and on which side of a quotation mark the space is.
"""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

from coref_zoo.discourse.speech import paragraph_turns
from coref_zoo.document import Document

_LINE_BREAK = re.compile("\r\n|[\n\r\u2028\u2029]")
_DOUBLE, _SINGLE = frozenset('"“”'), frozenset("'‘’")


class Turn(NamedTuple):
    """What one person says, within one paragraph."""

    pieces: list[range]  # of tokens; the author's words stand between them
    paragraph: range
    continues: bool  # it resumes the turn before, or a quotation that was left open
    nested: frozenset[int]  # tokens of quotations within it, which are another's words

    def follows(self, other: "Turn") -> bool:
        """Whether it opens a new quotation in the paragraph after the other's."""
        return self.paragraph.start == other.paragraph.stop and not self.continues


def turns_of(document: Document, language: str) -> list[Turn]:
    """In text order. A named speaker's words are left out: they are no narrative."""
    paragraphs = paragraphs_of(document)
    openers = [document.words[paragraph.start] for paragraph in paragraphs]
    singles, doubles = (sum(word in marks for word in openers) for marks in (_SINGLE, _DOUBLE))
    is_single = singles > doubles or _DOUBLE.isdisjoint(document.words)
    outer, inner = (_SINGLE, _DOUBLE) if is_single and language != "ru" else (_DOUBLE, _SINGLE)
    turns: list[Turn] = []
    was_open = False
    for paragraph in paragraphs:
        words = _with_curly_marks(document, paragraph, outer)
        continues = was_open and words[0] == "“"
        was_open = words.count("“") > words.count("”") + words.count("„")
        numbers = paragraph_turns([*words, "”"] if was_open else words, language == "ru")
        pieces: dict[int, list[range]] = {}
        for number, group in groupby(zip(paragraph, numbers, strict=False), lambda pair: pair[1]):
            tokens = [token for token, _ in group]
            if number and document.tokens[tokens[0]].speaker is None:
                pieces.setdefault(number, []).append(range(tokens[0], tokens[-1] + 1))
        for own in pieces.values():
            for run in _split_at_stops(document, own):
                nested = (token for piece in run for token in _within(document, piece, inner))
                turns.append(Turn(run, paragraph, continues, frozenset(nested)))
                continues = True
            continues = False
    return turns


def _split_at_stops(document: Document, pieces: list[range]) -> list[list[range]]:
    """After `"Go," said Ann.` the speech is most likely hers, but a remark may say otherwise."""
    runs = [pieces[:1]]
    for before, piece in pairwise(pieces):
        if "." in document.words[before.stop : piece.start]:
            runs.append([])
        runs[-1].append(piece)
    return runs


def paragraphs_of(document: Document) -> list[range]:
    """A blank line ends a paragraph. So does any line, unless many end inside a sentence."""
    text, starts = document.text or "", set(document.sentence_starts)
    blank: list[int] = []
    single: list[int] = []
    for index, (before, token) in enumerate(pairwise(document.tokens), 1):
        if before.chars and token.chars:
            breaks = len(_LINE_BREAK.findall(text, before.chars[1], token.chars[0]))
            if breaks:
                (single if breaks == 1 else blank).append(index)
    between = [index for index in single if index in starts]
    is_wrapped = len(between) < 2 / 3 * len(single)
    bounds = sorted({0, len(document.tokens), *blank, *([] if is_wrapped and blank else between)})
    return [range(start, stop) for start, stop in pairwise(bounds)]


def _with_curly_marks(document: Document, tokens: range, marks: frozenset[str]) -> list[str]:
    """The words, with “ and ” for those `marks` that open and close, and no other English marks."""
    words = document.words[tokens.start : tokens.stop]
    if document.text is None or "„" in words:
        return words
    for offset, word in enumerate(words):
        if word in marks:
            words[offset] = _facing(document, tokens[offset]) or (word if word == '"' else "'")
        elif word in _DOUBLE:
            words[offset] = "'"
    return words


def _facing(document: Document, index: int) -> str | None:
    """“ or ”, by what touches the mark. None if that does not tell, as in `the boys' room`."""
    text, word = document.text or "", document.words[index]
    if word in "“‘”":
        return "”" if word == "”" else "“"
    start, stop = document.tokens[index].chars or (0, 0)
    before, after = text[start - 1 : start].strip(), text[stop : stop + 1].strip()
    if after and (not before or (before in "-—([:" and after.isalpha())):
        return None if word == "’" else "“"
    if not before or (word in _SINGLE and (before in "sn" or after.isalpha())):
        return None
    return "”"


def _within(document: Document, piece: range, marks: frozenset[str]) -> list[int]:
    """The tokens between those marks. One that opens the piece may stay open."""
    found: list[int] = []
    opened = None
    for index in piece:
        if document.text is not None and document.words[index] in marks:
            facing = _facing(document, index)
            if facing == "“" and opened is None:
                opened = index
            elif facing == "”" and opened is not None:
                found += range(opened, index)
                opened = None
    return [*found, *piece] if opened == piece.start else found
