"""Reads GAP's table: on each row, raw English text with one pronoun and two names.

    ID  Text  Pronoun  Pronoun-offset  A  A-offset  A-coref  B  B-offset  B-coref  URL

Offsets count the code points of `Text` from 0, and `A-coref` and `B-coref` are TRUE or FALSE.
A row is a document with two `pairs`. Its only chain is the pronoun with its true names, if any.
Nothing else in the text is annotated. Columns are found by name, and others are ignored.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from coref_zoo.document import Document, LabelledPair, Mention, Span
from coref_zoo.errors import FormatError
from coref_zoo.formats import tables
from coref_zoo.formats.offsets import Words
from coref_zoo.formats.source import Source, Unreadable, quoted
from coref_zoo.text.tokenization import tokenize

KEY_COLUMN = "pronoun-offset"
_COLUMNS = ("id", "text", "pronoun", KEY_COLUMN)
_COLUMNS_OF_NAMES = ("a", "a-offset", "a-coref", "b", "b-offset", "b-coref")
_LABELS = {"true": True, "false": False, "1": True, "0": False}

Row = dict[str, str]


def read(
    source: Source, start: int = 0, stop: int | None = None
) -> Iterator[Document | Unreadable]:
    """The rows from `start` to `stop`, counted from 0 below the header."""
    columns = _COLUMNS + _COLUMNS_OF_NAMES
    for cells in islice(tables.raw_rows(source, columns, KEY_COLUMN), start, stop):
        row = dict(zip(columns, cells, strict=True))
        try:
            document = _document(row, source)
        except FormatError as error:
            yield Unreadable(_value(row, "id"), error)
            continue
        if document.pairs:  # one that lost both to bad mentions would pass as fully annotated
            yield document


def _document(row: Row, source: Source) -> Document:
    labels = {name: _label(row, f"{name}-coref", source) for name in ("a", "b")}
    text = _text(row, source)
    id = _value(row, "id")
    document = tokenize(text, "en", id or source.made_up_id())
    source.check_size(tokens=len(document.tokens))
    placed = Words(document)
    words = {
        column: placed.around(*span, source)
        for column in ("pronoun", *labels)
        if (span := _span(row, column, text, source))
    }
    pairs = tuple(
        LabelledPair(pronoun, name, label)
        for column, label in labels.items()
        if (pronoun := words.get("pronoun")) and (name := words.get(column))
    )
    linked = {span for pair in pairs if pair.corefer for span in (pair.pronoun, pair.name)}
    chain = tuple(Mention(*span) for span in sorted(linked))
    return replace(
        document, chains=(chain,) if chain else (), pairs=pairs, format="gap", named=bool(id)
    )


def _value(row: Row, column: str) -> str:
    return tables.unquote(row[column].strip())


def _offset(row: Row, column: str, source: Source) -> int:
    return tables.number(row[f"{column}-offset"].strip(), f"{column.title()}-offset", source)


def _text(row: Row, source: Source) -> str:
    """Quotation marks or spaces around the text are its own if the pronoun's offset counts them."""
    pronoun, start = _value(row, "pronoun"), _offset(row, "pronoun", source)
    texts = (row["text"], tables.unquote(row["text"]), _value(row, "text"))
    return next((text for text in texts if text.startswith(pronoun, start)), texts[1])


def _span(row: Row, column: str, text: str, source: Source) -> Span | None:
    words, start = _value(row, column), _offset(row, column, source)
    stop = start + len(words)
    if text[start:stop].split() == words.split():
        return start, stop
    source.bad_mention(
        f"{column.title()} is {quoted(words)}, but at offset {start} "
        f"the text has {quoted(text[start:stop])}"
    )
    return None


def _label(row: Row, column: str, source: Source) -> bool:
    value = _value(row, column)
    if value.lower() not in _LABELS:
        raise source.error(
            f"{column.capitalize()} is {quoted(value)}. "
            "Write TRUE or FALSE, and keep each document on one line."
        )
    return _LABELS[value.lower()]
