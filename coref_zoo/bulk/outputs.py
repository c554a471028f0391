"""Writes answers, one at a time, in any of the output formats."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

from coref_zoo import formats, report
from coref_zoo.bulk import spreadsheet
from coref_zoo.bulk.answering import Answer
from coref_zoo.bulk.items import Item
from coref_zoo.bulk.readings import READING, document_in
from coref_zoo.bulk.tally import Tally
from coref_zoo.console import visible
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text
from coref_zoo.formats.decoding import has_surrogate
from coref_zoo.formats.json_text import dump_line
from coref_zoo.formats.table import TABLE, TOOL_FORMATS
from coref_zoo.formats.zeros import with_zeros, zeros_in
from coref_zoo.inference.records import (
    COLUMNS,
    QUOTATION_COLUMNS,
    mention_records,
    quotation_records,
)
from coref_zoo.lang import Language, get_language

FORMATS = ("jsonl", "csv", "quotations", "conll", "conllu", "txt", "html", *TOOL_FORMATS)
Answers = Iterable[tuple[Item, Answer]]

_TITLE_NAMES = 3
_HALF_CHARACTER = (
    "Its text, id or file name has half of a character, which this format cannot hold. "
    "Mend or remove it, or write JSON Lines."
)


def choose_format(output: Path | None, format: str | None) -> str | None:
    """One of `FORMATS`, or None for coloured chains."""
    name = format or (output.suffix.lower().lstrip(".") if output else None)
    name = "brat" if name == "ann" else name
    if name in TOOL_FORMATS and TABLE[name].has_file_each and output is None:
        raise CorefZooError(f"{name} has a file for each document. Name a new folder with -o.")
    if name is not None and name not in FORMATS:
        names = ", ".join(FORMATS)
        raise CorefZooError(f"{format or output} names no output format. The formats are {names}.")
    return name


@contextmanager
def open_answers(
    output: Path | None, format: str | None, tally: Tally, title: str | None = None
) -> Iterator[Callable[[Answers], None]]:
    """A function that writes the answers. The output appears if the block succeeds."""
    if output and format in TOOL_FORMATS:
        with formats.open_output(output, format) as add:
            yield lambda answers: _add_documents(answers, add, tally)
    else:
        with atomic_text(output) if output else nullcontext(sys.stdout) as stream:
            yield lambda answers: write_answers(answers, format, stream, tally, title)


def write_answers(
    answers: Answers, format: str | None, stream: TextIO, tally: Tally, title: str | None = None
) -> None:
    """JSON Lines and the page hold a failed document's error. The other formats leave it out."""
    good = ((item, answer) for item, answer in answers if "error" not in answer)
    if format == "jsonl":
        for _, answer in answers:
            stream.write(dump_line({key: answer[key] for key in answer if key != READING}))
    elif format == "csv":
        spreadsheet.write_rows(_rows(good, mention_records, tally), COLUMNS, stream)
    elif format == "quotations":
        spreadsheet.write_rows(_rows(good, quotation_records, tally), QUOTATION_COLUMNS, stream)
    elif format == "html":
        report.write_page(_page_entries(answers), stream, title=title)
    elif format == "txt":
        texts = (answer["resolved"].encode(errors="replace").decode() for _, answer in good)
        _write_paragraphs(texts, stream)
    elif format is None:
        colour = stream.isatty() and not os.environ.get("NO_COLOR")
        for number, (_, answer, written) in enumerate(_documents(good)):
            document = _with_its_zeros(written, answer)
            gap = "\n" if number else ""
            print(gap + report.chains_ansi(document, colour).rstrip(), file=stream)
    else:
        _write_corpus(good, format, stream, tally)


def page_title(inputs: list[str]) -> str | None:
    """The inputs' names, without the folders above them. Standard input has none."""
    names = [os.path.basename(os.path.abspath(name)) for name in inputs if name != "-"]
    more = f" and {len(names) - _TITLE_NAMES:,} more" if len(names) > _TITLE_NAMES else ""
    return ", ".join(names[:_TITLE_NAMES]) + more or None


def _shown(text: str, stream: TextIO) -> str:
    return visible(text.replace("\r\n", "\n")) if stream.isatty() else text


def _write_paragraphs(texts: Iterable[str], stream: TextIO) -> None:
    for number, text in enumerate(texts):
        if number:
            stream.write("\n")
        stream.write(_shown(text if text.endswith("\n") else f"{text}\n", stream))


def _write_corpus(answers: Answers, format: str, stream: TextIO, tally: Tally) -> None:
    writer = formats.Writer(format)

    def add(document: Document) -> None:
        stream.write(_shown(writer.dump(document), stream))

    _add_documents(answers, add, tally, heads=format == "conllu")
    stream.write(writer.end())
    writer.log_losses()


def _add_documents(
    answers: Answers, add: Callable[[Document], object], tally: Tally, heads: bool = False
) -> None:
    good = ((item, answer) for item, answer in answers if "error" not in answer)
    for item, answer, document in _documents(good, heads):
        speakers = filter(None, (token.speaker for token in document.tokens))
        texts = [document.id, document.genre or "", document.text or "", *document.words, *speakers]
        if any(map(has_surrogate, texts)):
            tally.fail(item, _HALF_CHARACTER)
        else:
            add(_with_its_zeros(document, answer))


def _with_its_zeros(document: Document, answer: Answer) -> Document:
    return with_zeros(document, zeros_in(answer)) if "zeros" in answer else document


def _rows(
    answers: Answers, records: Callable[[Answer, Any], list[spreadsheet.Row]], tally: Tally
) -> Iterator[list[spreadsheet.Row]]:
    for number, (item, answer) in enumerate(answers, 1):
        rows = records(answer, _id(answer, number))
        if has_surrogate(json.dumps(rows, ensure_ascii=False)):
            tally.fail(item, _HALF_CHARACTER)
        else:
            yield rows


def _id(answer: Answer, number: int) -> Any:
    id = answer.get("id", answer.get("doc_key"))
    return f"document-{number}" if id is None else id


def _page_entries(answers: Answers) -> Iterator[report.Described | report.Failure]:
    for number, (item, answer) in enumerate(answers, 1):
        if "error" in answer:
            yield report.Failure(item.place, answer["error"].removeprefix(f"{item.place}: "))
        else:
            yield report.Described.of(_document(item, answer, number), answer)


def _document(item: Item, answer: Answer, number: int) -> Document:
    document = item.content if isinstance(item.content, Document) else document_in(answer)
    document = replace(document, id=str(_id(answer, number)))
    return document.with_clusters([list(map(tuple, spans)) for spans in answer["clusters"]])


def _documents(answers: Answers, heads: bool = False) -> Iterator[tuple[Item, Answer, Document]]:
    for number, (item, answer) in enumerate(answers, 1):
        document = _document(item, answer, number)
        if heads and document.chains:
            document = _with_heads(document, get_language(answer["language"]))
        yield item, answer, document


def _with_heads(document: Document, language: Language) -> Document:
    tagged = language.tagged(document)
    chains = tuple(
        tuple(replace(m, heads=(language.find_head(tagged, m.start, m.end),)) for m in chain)
        for chain in document.chains
    )
    return replace(document, chains=chains)
