"""Reads the header, the text and the words of WebAnno TSV.

Each word is looked up in its sentence's `#Text`, since programs that write the format differ in
what they count. The file does not hold what lay between sentences: as in INCEpTION, that becomes
a line break and spaces.
"""

import re
from collections.abc import Iterator
from itertools import dropwhile

from coref_zoo.document import Document, Sentence, Span, Token
from coref_zoo.formats import standoff
from coref_zoo.formats.counting import code_points, utf16_length
from coref_zoo.formats.relations import linked
from coref_zoo.formats.source import Source, quoted
from coref_zoo.formats.tables import SPREADSHEET_CURE, unquote
from coref_zoo.formats.webanno import project
from coref_zoo.formats.webanno.escapes import unescape
from coref_zoo.formats.webanno.layers import Layer, Unit, annotation
from coref_zoo.text.tokenization import normalized

_FORMAT = re.compile(r"#FORMAT=WebAnno TSV 3", re.IGNORECASE)
_LAYER = re.compile(r"#T_(SP|CH|RL)=(.+)")
_UNIT = re.compile(r"([0-9]{1,9})-[0-9]{1,9}(\.[0-9]{1,9})?")
_OFFSETS = re.compile(r"([0-9]{1,18})-([0-9]{1,18})")
_LONGEST_GAP = 10_000  # characters between sentences


def is_start(first_line: str) -> bool:
    return bool(_FORMAT.match(first_line.removeprefix('"')))


def read(source: Source) -> Iterator[Document]:
    builder = _Builder(source)
    for line in dropwhile(lambda line: not is_start(line.lstrip()), source.lines()):
        bare = unquote(line.rstrip("\t"))  # a spreadsheet fills each row with tabs
        if is_start(bare) and builder.tokens:  # files that were joined
            yield builder.finish()
            builder = _Builder(source)
        elif layer := _LAYER.fullmatch(bare.strip()):
            builder.add_layer(layer[1], layer[2])
        elif bare.startswith("#Text="):
            builder.next_text.append(unescape(bare.removeprefix("#Text=")))
            source.check_unescaped(builder.next_text[-1])
        elif bare.strip() and not bare.startswith("#"):
            builder.add_row(line.split("\t"))
    yield builder.finish()


class _Builder:
    """One document, row by row."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.layers: list[Layer] = []
        self.width = 0  # of the annotation columns
        self.tokens: list[Token] = []
        self.units: list[Unit] = []
        self.sentence_starts: list[int] = []
        self.next_text: list[str] = []  # the lines of a sentence whose words are still to come
        self.earlier_text: list[str] = []
        self.text = ""  # of this sentence
        self.base = 0  # where `text` starts in the document's
        self.done = 0  # the end of the last word in `text`
        self.first_offset = 0  # of this sentence, as the file counts
        self.offsets: Span = (0, 0)  # of the last word, as the file counts

    def add_layer(self, kind: str, declaration: str) -> None:
        name, *features = declaration.split("|")
        features = [feature for feature in features if feature] or [""]
        self.layers.append(Layer(kind, name, features, self.width))
        self.width += len(features)
        if self.units:
            raise self.source.error("a layer is declared below the words. Move it to the top.")

    def add_row(self, cells: list[str]) -> None:
        id, numbers, word = (unquote(cell.strip(" ")) for cell in [*cells, "", ""][:3])
        unit, offsets = _UNIT.fullmatch(id), _OFFSETS.fullmatch(numbers)
        if not unit or not offsets or not (word or unit[2] or offsets[1] == offsets[2]):
            raise self.source.error(
                f"the row starts with {quoted(cells[:3])}, where a word's number, its offsets and "
                "the word must be, as in '1-2', '4-8', 'said', with tabs between. "
                + SPREADSHEET_CURE
            )
        values = [unquote(cell.strip()) for cell in cells[3:]]
        if len(values) < self.width or any(values[self.width :]):
            raise self.source.error(
                f"the row has {sum(map(bool, values))} annotation column(s), and the #T_ lines "
                f"declare {self.width}. Export the file again."
            )
        span = int(offsets[1]), int(offsets[2])
        if span[0] == span[1] or not word:  # it has no words, so its exact place does not matter
            chars = (self.base + self.done,) * 2
        elif unit[2]:
            chars = self._part(span)
        else:
            chars = self._word(span, [cells[2], word, unescape(word)])
        self.units.append(Unit(id, chars, values, self.source.line))

    def _word(self, offsets: Span, spellings: list[str]) -> Span:
        start, stop = offsets
        if self.next_text:
            self._start_sentence(start)
        elif not self.tokens:
            raise self.source.error("the word has no #Text= line above it. Export the file again.")
        # No way of counting makes a character more than two.
        if not self.offsets[0] <= start <= stop <= self.first_offset + 2 * len(self.text):
            raise self.source.error(
                f"the offsets {start}-{stop} are out of order, or are not within the sentence's "
                f"{len(self.text):,} characters from {self.first_offset}. Export the file again."
            )
        self.offsets = offsets
        # Writers differ on escapes in this column, so the spelling of the stated length is first.
        for word in sorted(spellings, key=lambda word: utf16_length(word) != stop - start):
            if (place := self._place_of(word, start)) >= 0:
                self.done = place + len(word)
                chars = self.base + place, self.base + self.done
                self.tokens.append(Token(normalized(word) or word, chars=chars))
                self.source.check_size(tokens=len(self.tokens))
                return chars
        raise self.source.error(
            f"the word {quoted(spellings[0])} is not in what is left of its #Text, "
            f"{quoted(self.text[self.done :])}. {SPREADSHEET_CURE}"
        )

    def _place_of(self, word: str, offset: int) -> int:
        """The word's next place, unless that is within text that has no row, such as markup."""
        place = self.text.find(word, self.done)
        if place > self.done and not self.text[self.done : place].isspace():
            stated = code_points(self.text, offset - self.first_offset)
            if stated > place and self.text.startswith(word, stated):
                return stated
        return place

    def _start_sentence(self, offset: int) -> None:
        gap = min(offset - self.offsets[1], _LONGEST_GAP)
        between = ("\n" if self.tokens else " ").ljust(gap) if gap > 0 else ""
        self.earlier_text += [self.text, between]
        self.base += len(self.text) + len(between)
        self.text, self.next_text = "\n".join(self.next_text).rstrip(" "), []
        self.done, self.first_offset = 0, offset
        self.offsets = (offset, offset)
        self.sentence_starts.append(len(self.tokens))

    def _part(self, offsets: Span) -> Span:
        start, stop = self.offsets
        if not self.tokens or not start <= offsets[0] <= offsets[1] <= stop:
            raise self.source.error(
                f"the offsets {offsets[0]}-{offsets[1]} are not within the word above, "
                f"at {start}-{stop}. Export the file again."
            )
        first, last = self.tokens[-1].chars or (0, 0)
        word = self.text[first - self.base : last - self.base]
        begin, end = (first + code_points(word, offset - start) for offset in offsets)
        return begin, end

    def finish(self) -> Document:
        source = self.source
        if rest := (self.text[self.done :] + "".join(self.next_text)).strip():
            raise source.error(
                f"the last #Text has no rows for {quoted(rest)}, so the file is cut short."
            )
        stops = [*self.sentence_starts[1:], len(self.tokens)]
        text = "".join([*self.earlier_text, self.text])
        document = Document(
            project.document_of(source.path) or source.made_up_id(),
            tuple(self.tokens),
            tuple(map(Sentence, self.sentence_starts, stops)),
            format="webanno",
            text=text,
        )
        marks, relations = annotation(self.layers, self.units, source)
        spans = {id: standoff.trimmed(text, mark.parts) for id, mark in marks.items()}
        document = standoff.split_words(document, spans, source)
        return standoff.with_chains(document, spans, linked(marks, relations, source), source)
