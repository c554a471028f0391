"""Reads the column format of the CoNLL-2012 shared task.

    #begin document (nw/wsj/00/wsj_0001); part 000
    name  part  index  WORD  tag  parse  lemma  frameset  sense  speaker  entity  ...  CHAINS
    #end document

Tabs or spaces part the columns, and a blank line ends a sentence. `conll_columns` has the other
layouts. `-` and `_` mean that a column has no value. As in scorer.pl, text outside the documents
is passed over.

CHAINS holds `(7` where a mention of chain 7 starts, `7)` where it ends and `(7)` for one word,
with or without `|` between. As in scorer.pl, `(7)` is read first, then openings, then closings.
A bare `7` says only that an open mention goes on.

A document's id is `name_part`, as in Lee's JSON Lines. Our writer must give a part to an id
that has none, and marks it with `00` in the part column, so that the id reads back unchanged.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from coref_zoo.document import Document, Mention, Sentence, Token
from coref_zoo.errors import FormatError
from coref_zoo.formats import conll_columns
from coref_zoo.formats.brackets import OpenBrackets, split_brackets
from coref_zoo.formats.conll_columns import NO_CHAINS, Row, is_chains_cell, split_row
from coref_zoo.formats.ontonotes import genre_of, unescape
from coref_zoo.formats.source import Source, Unreadable, is_number, quoted

BEGIN = re.compile(r"#\s*begin\s+document\b ?(.*)", re.IGNORECASE)
NO_PART = "00"
_END = re.compile(r"#\s*end\s+document", re.IGNORECASE)
_HEADER = re.compile(r"(.*);\s*part\s+([0-9]{1,9})", re.IGNORECASE)
_NO_NAME = re.compile(r"\(_+\);\s*_+")
_ENTITY = re.compile(r"\([\w-]+(\*\)?|\))|\*\)?|[BIES]-[A-Z_]{3,}|O")
_NO_VALUE = ("-", "_")
_FIRST_ROWS = 30  # that tell a document's layout
_FIRST_LINES = 1_000  # in which the first document must begin, if there is text above it


def read(source: Source) -> Iterator[Document | Unreadable]:
    builder: _Builder | None = None
    is_faulty = False  # if so, all is passed over until the next document begins
    is_marked = any(BEGIN.match(line) for line in source.ahead(_FIRST_LINES))
    for line in source.unchecked_lines():
        row = line.strip(" \t")
        is_mark = row.startswith("#") and not (builder and builder.is_hash_word(row))
        if is_mark and (begin := BEGIN.match(line.lstrip())):
            if builder:
                yield builder.finish()
            builder, is_faulty = _Builder(source, begin[1]), False
        if is_faulty:
            continue
        try:
            source.check_line(line)
            if row.strip() and not is_mark:
                if is_marked and not builder and not _starts_a_document(row, source):
                    source.warn("text outside the documents is passed over.", source.line)
                    continue
                builder = builder or _Builder(source, None)
                builder.add(line)
            elif builder and not is_mark:
                builder.end_sentence()
            elif builder and _END.match(row):
                yield builder.finish(ended=True)
                builder = None
        except FormatError as error:
            yield Unreadable(builder.id if builder else None, error)
            builder, is_faulty = None, True
    if builder:
        yield builder.finish()


def _rows_ahead(source: Source) -> Iterator[Row]:
    """The next rows of this document."""
    for line in source.ahead(_FIRST_ROWS):
        if BEGIN.match(line) or _END.match(line):
            return
        if line and not line.startswith("#"):
            yield split_row(line)


def _starts_a_document(row: str, source: Source) -> bool:
    """Tells the rows of a document that has lost its first line from a remark."""
    rows = [split_row(row), *_rows_ahead(source)]
    return all(map(conll_columns.is_row, rows)) or (
        len(rows) > 1 and any(conll_columns.has_brackets(cells[-1]) for cells in rows)
    )


def parse_header(header: str) -> tuple[str, int | None]:
    """The name and the part in `(name); part 000`."""
    if _NO_NAME.fullmatch(header.strip()):
        return "", None
    match = _HEADER.fullmatch(header.strip())
    name = (match[1] if match else header).strip().removesuffix(";").strip()
    if name.startswith("(") and name.endswith(")"):
        name = name[1:-1]
    return name, int(match[2]) if match else None


def no_columns(length: int) -> list[tuple[str, ...]]:
    """`Token.columns` for a sentence that has none. Other tools need a parse, so it is flat."""
    if length == 1:
        return [("(TOP*)", "-", "-", "*")]
    return [("(TOP*", "-", "-", "*"), *[()] * (length - 2), ("*)", "-", "-", "*")]


class _Builder:
    """One document, row by row."""

    def __init__(self, source: Source, header: str | None) -> None:
        self.source, self.header, self.first_line = source, header, source.line
        self.tokens: list[Token] = []
        self.sentences: list[Sentence] = []
        self.chains: dict[str, list[Mention]] = {}
        self.brackets: OpenBrackets[int] = OpenBrackets(source)
        self.column = -1
        self.width = 2  # of the first row, once it is read
        self.has_part = True
        self.has_placeholders = False  # if not, a row without brackets may end at its word
        self.index = -1

    def is_hash_word(self, row: str) -> bool:
        """Tells a word that starts with `#` from a comment, where words are the first column."""
        cells, named = split_row(row), self.source.choices.columns
        is_first = named[0] == "word" and len(cells) >= len(named) if named else self.column <= 0
        return is_first and len(cells) == self.width and is_chains_cell(cells[-1])

    def add(self, line: str) -> None:
        row = line.strip(" \t")
        cells = split_row(row)
        if self.column < 0:
            self._choose_layout(cells)
        if self.source.choices.columns:
            cells = conll_columns.in_shared_task_layout(line, self.source)
        column = self.column
        if len(cells) <= column + self.has_placeholders:
            raise self.source.error(
                f"the row {quoted(row)} has too few columns: this document has its words in "
                f"column {column + 1} and its chains after them. Mend or remove the row."
            )
        if column and is_number(cells[column - 1]):
            index = int(cells[column - 1])
            if index <= 1 and index < self.index:  # the blank line between sentences is lost
                self.end_sentence()
            self.index = index
        ends_early = line.endswith("\t") and not self._is_chains(cells[-1])
        is_empty = len(cells) == column + 1 or ends_early
        cell = "" if is_empty else cells.pop()
        if cell in NO_CHAINS:
            self.has_placeholders = self.has_placeholders or bool(cell)
        else:
            self._add_brackets(cell)
        self.tokens.append(self._token(cells[column], cells[4:] if column == 3 else []))
        self.source.check_size(tokens=len(self.tokens))

    def _choose_layout(self, first: Row) -> None:
        self.width = len(first)
        if self.source.choices.columns:
            self.column = 3
        else:
            self.column = conll_columns.find_words([first, *_rows_ahead(self.source)], self.source)
            self.has_part = self.column != 3 or first[1:2] != [NO_PART]

    def _is_chains(self, cell: str) -> bool:
        """A bare number belongs to a mention that is open, or that opens in this cell."""
        if is_chains_cell(cell):
            return True
        brackets = list(split_brackets(cell))
        opened = {label for opens, label, _ in brackets if opens}
        return is_chains_cell(cell, bare_numbers=True) and all(
            opens or closes or label in opened or self.brackets.is_open(label)
            for opens, label, closes in brackets
        )

    def _token(self, word: str, rest: list[str]) -> Token:
        text, escaped = unescape(word)
        if len(rest) < 6:  # not the shared task's layout, so only the tag's place is sure
            tag = rest[0] if rest and rest[0] not in _NO_VALUE else None
            return Token(text, xpos=tag, escaped=escaped)
        tag, parse, lemma, frameset, sense, speaker, *more = rest
        return Token(
            text,
            lemma=None if lemma in _NO_VALUE else lemma,
            xpos=None if tag in _NO_VALUE else tag,
            speaker=None if speaker in _NO_VALUE else speaker,
            escaped=escaped,
            columns=_unless_empty((parse, frameset, sense, *more)),
        )

    def _add_brackets(self, cell: str) -> None:
        if not self._is_chains(cell):
            self.source.bad_mention(
                f"the last column is {quoted(cell)}, where '-' or brackets such as "
                "'(7', '7)' or '(7)' must be"
            )
            return
        word = len(self.tokens)
        brackets = sorted(split_brackets(cell), key=lambda b: (not b[0], not b[2]))
        for opens, label, closes in brackets:
            if opens:
                self.chains.setdefault(label, [])
                self.brackets.open(label, word)
            if closes and (start := self.brackets.close(label)) is not None:
                self.chains[label].append(Mention(start, word))

    def end_sentence(self) -> None:
        start = self.sentences[-1].stop if self.sentences else 0
        tokens = self.tokens[start:]
        if not tokens:
            return
        self.sentences.append(Sentence(start, len(self.tokens)))
        if tokens[0].columns and [token.columns for token in tokens] == no_columns(len(tokens)):
            for word in (start, -1):
                self.tokens[word] = replace(self.tokens[word], columns=())

    @property
    def id(self) -> str | None:
        name, part = parse_header(self.header or "")
        if name and part is not None and (self.has_part or part):
            return f"{name}_{part}"
        return name or None

    def finish(self, ended: bool = False) -> Document | Unreadable:
        try:
            return self._document(ended)
        except FormatError as error:
            return Unreadable(self.id, error)

    def _document(self, ended: bool) -> Document:
        self.end_sentence()
        if self.tokens and all(token.text == "[WORD]" for token in self.tokens):
            raise self.source.error(
                "this is a skeleton file, in which every word is [WORD]. Fill in the words "
                "with the shared task's skeleton2conll.sh, and use the *_gold_conll files.",
                self.first_line,
            )
        self.brackets.finish()
        if self.header is None:
            self.source.warn_if_huge(len(self.tokens), "#begin document (NAME); part 000")
        elif not ended:
            self.source.warn(
                "the document that starts here has no '#end document', so it may be cut short.",
                self.first_line,
            )
        speakers = {token.speaker for token in self.tokens if token.speaker}
        if speakers and all(map(_ENTITY.fullmatch, speakers)):
            self.tokens = list(map(_with_entity_column, self.tokens))
        name, _ = parse_header(self.header or "")
        return Document(
            self.id or self.source.made_up_id(),
            tuple(self.tokens),
            tuple(self.sentences),
            tuple(tuple(sorted(c, key=lambda m: m.span)) for c in self.chains.values() if c),
            genre=genre_of(name),
            format="conll2012",
            named=bool(name),
            header=self.header,
        )


def _with_entity_column(token: Token) -> Token:
    """Some corpora have no column for speakers, so their named entities stand in its place."""
    columns = token.columns or ("*", "-", "-")
    moved = (*columns[:3], token.speaker or "*", *columns[3:])
    return replace(token, speaker=None, columns=_unless_empty(moved))


def _unless_empty(columns: tuple[str, ...]) -> tuple[str, ...]:
    return () if {"-", "_", "*"}.issuperset(columns) else columns
