"""The direct speech of a text, paragraph by paragraph.

`speech_turns` sees only tokens. The text says more: where a paragraph ends, and on which side of a
quotation mark the space is.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from coref_zoo.discourse.remarks import mark_speech_before_remarks, unmarked_remark
from coref_zoo.document import Document, Span
from coref_zoo.lang import Language
from coref_zoo.text.quotation_marks import (
    DOUBLE,
    PAIRED,
    SINGLE,
    curled,
    is_left_open,
    paired_marks,
    with_usual_marks,
)
from coref_zoo.text.speech import DASHES, paragraph_turns, quotation_turns

_LINE_BREAK = re.compile("\r\n|[\n\r\u2028\u2029]")
_MARKS = PAIRED | SINGLE | {*"「」『』›‹"}


class Quotation(NamedTuple):
    """What one person is quoted as saying, within one paragraph."""

    pieces: list[range]  # of tokens; the author's words stand between them
    paragraph: range
    continues: bool  # it resumes the quotation before, or one that was left open
    nested: frozenset[int]  # tokens of quotations within it, which are another's words

    @property
    def words(self) -> Iterator[int]:
        return (word for piece in self.pieces for word in piece)

    def follows(self, other: "Quotation") -> bool:
        """Whether it is a new quotation in the paragraph after the other's."""
        return self.paragraph.start == other.paragraph.stop and not self.continues


class _Marks:
    """A text's quotation marks. Speech has the single ones if more paragraphs open with those."""

    def __init__(self, document: Document, language: Language) -> None:
        self._document, self._words = document, with_usual_marks(document)
        self.paragraphs = _paragraphs(document)
        openers = [self._words[paragraph.start] for paragraph in self.paragraphs]
        singles, doubles = (sum(word in marks for word in openers) for marks in (SINGLE, DOUBLE))
        is_single = singles > doubles or DOUBLE.isdisjoint(self._words)
        is_single = is_single and language.has_single_marks
        self.outer, self.inner = (SINGLE, DOUBLE) if is_single else (DOUBLE, SINGLE)

    def curled(self, tokens: range, marks: frozenset[str]) -> list[str]:
        return curled(self._document, self._words, tokens, marks)

    def opened_at(self, tokens: range, marks: frozenset[str]) -> dict[int, int]:
        """For each of the tokens that lies between those marks, the place of the opening one.

        An inner mark may stay open only if it is the first token.
        """
        words = self.curled(tokens, marks)
        if is_left_open(words) and (marks == self.outer or words[0] == "“"):
            words.append("”")
        pairs = paired_marks(words, len(words))
        return {word: tokens[left] for left, right in pairs for word in tokens[left:right]}


def find_quotations(document: Document, language: Language) -> list[Quotation]:
    """In text order. The document must have its text."""
    if (_MARKS | DASHES).isdisjoint(document.words):
        return []
    marks = _Marks(document, language)
    quotations = []
    was_open = False
    for paragraph in marks.paragraphs:
        words = marks.curled(paragraph, marks.outer)
        continues = was_open and words[0] == "“"
        in_narrative = document.tokens[paragraph.start].speaker is None
        was_open = in_narrative and is_left_open(words)
        if in_narrative:
            closed = [*words, "”"] if was_open else words
            turns = paragraph_turns(closed, language)
            mark_speech_before_remarks(words, turns, language)
            # No mark ends the speech. A remark within a story that goes on is the teller's own.
            if (was_open and not continues) or words[0] in DASHES:
                remark = unmarked_remark(words, turns, language, is_quoted=was_open)
                turns[remark.start : remark.stop] = [0] * len(remark)
                was_open = was_open and not remark
        else:
            turns = quotation_turns(words, language)
        for pieces in _pieces_of_turns(paragraph, turns):
            for run in _split_at_stops(document, pieces):
                nested = [word for piece in run for word in marks.opened_at(piece, marks.inner)]
                quotations.append(Quotation(run, paragraph, continues, frozenset(nested)))
                continues = True
            continues = False
    return quotations


def opening_marks(document: Document, language: Language) -> list[int]:
    """For each word between quotation marks, 1 + the place of the outermost opening one; else 0."""
    if _MARKS.isdisjoint(document.words):
        return [0] * len(document.words)
    marks = _Marks(document, language)
    opened: dict[int, int] = {}
    for paragraph in marks.paragraphs:
        opened |= marks.opened_at(paragraph, marks.inner) | marks.opened_at(paragraph, marks.outer)
    return [opened.get(word, -1) + 1 for word in range(len(document.words))]


def piece_chars(document: Document, piece: range, paragraph: range) -> Span:
    """The characters of a piece, with the quotation marks around it."""
    first, last = piece.start, piece.stop - 1
    first -= first - 1 in paragraph and document.words[first - 1] in _MARKS
    last += last + 1 in paragraph and document.words[last + 1] in _MARKS
    (start, _), (_, stop) = (document.tokens[word].chars or (0, 0) for word in (first, last))
    return start, stop


def _pieces_of_turns(paragraph: range, turns: list[int]) -> list[list[range]]:
    """For each turn of the paragraph, its runs of tokens."""
    pieces: dict[int, list[range]] = {}
    start = paragraph.start
    for turn, run in groupby(turns[: len(paragraph)]):
        stop = start + len(list(run))
        if turn:
            pieces.setdefault(turn, []).append(range(start, stop))
        start = stop
    return list(pieces.values())


def _split_at_stops(document: Document, pieces: list[range]) -> list[list[range]]:
    """After `"Go," said Ann.` the speech is most likely hers, but a remark may say otherwise."""
    runs = [pieces[:1]]
    for before, piece in pairwise(pieces):
        if "." in document.words[before.stop : piece.start]:
            runs.append([])
        runs[-1].append(piece)
    return runs


def _paragraphs(document: Document) -> list[range]:
    """A blank line or a new speaker ends a paragraph. So does any line, unless many lines end
    inside a sentence."""
    text, starts = document.text or "", set(document.sentence_starts)
    sure: list[int] = []
    lines: list[int] = []
    for index, (before, token) in enumerate(pairwise(document.tokens), 1):
        gap = text[before.chars[1] : token.chars[0]] if before.chars and token.chars else ""
        breaks = len(_LINE_BREAK.findall(gap)) if gap not in ("", " ") else 0
        if breaks > 1 or token.speaker != before.speaker:
            sure.append(index)
        elif breaks:
            lines.append(index)
    between_sentences = [index for index in lines if index in starts]
    is_wrapped = sure and len(between_sentences) < 2 / 3 * len(lines)
    bounds = sorted({0, len(document.tokens), *sure, *([] if is_wrapped else between_sentences)})
    return [range(start, stop) for start, stop in pairwise(bounds)]
