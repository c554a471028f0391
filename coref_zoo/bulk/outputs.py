"""Writes answers, one at a time, in any of the output formats."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from coref_zoo import formats, report
from coref_zoo.bulk.answering import Answer
from coref_zoo.bulk.inputs import Item
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.inference.answers import failure
from coref_zoo.inference.lines import dump_line
from coref_zoo.inference.requests import parse_request
from coref_zoo.text.analysis import analyse
from coref_zoo.text.heads import find_head

FORMATS = ("jsonl", "conll", "conllu", "txt", "html")
Answers = Iterable[tuple[Item, Answer]]


def choose_format(output: Path | None, format: str | None) -> str | None:
    """One of `FORMATS`, or None for coloured chains."""
    name = format or (output.suffix.lower().lstrip(".") if output else None)
    if name is not None and name not in FORMATS:
        names = ", ".join(FORMATS)
        raise CorefZooError(f"{format or output} names no output format. The formats are {names}.")
    return name


def write_answers(answers: Answers, format: str | None, stream: TextIO) -> None:
    """JSON Lines hold an error in a failed document's place. The other formats leave it out."""
    good = ((item, answer) for item, answer in answers if "error" not in answer)
    if format == "jsonl":
        stream.writelines(dump_line(_line(item, answer)) for item, answer in answers)
    elif format == "txt":
        for number, (_, answer) in enumerate(good):
            text = answer["resolved"].encode(errors="replace").decode()
            stream.write("\n" * (number > 0) + text + "\n" * (not text.endswith("\n")))
    elif format == "html":
        report.write_page(_documents(good), stream)
    elif format is None:
        colour = stream.isatty() and not os.environ.get("NO_COLOR")
        for number, document in enumerate(_documents(good)):
            print("\n" * (number > 0) + report.chains_ansi(document, colour).rstrip(), file=stream)
    else:
        writer = formats.Writer("corefud" if format == "conllu" else "conll2012")
        stream.writelines(map(writer.dump, _documents(good, heads=format == "conllu")))
        writer.log_losses()


def _line(item: Item, answer: Answer) -> Answer:
    if "error" not in answer:
        return {key: value for key, value in answer.items() if key != "language"}
    return failure(item.content, CorefZooError(answer["error"]))


def _documents(answers: Answers, heads: bool = False) -> Iterator[Document]:
    for number, (item, answer) in enumerate(answers, 1):
        document = item.content
        if not isinstance(document, Document):
            document = parse_request(item.content, answer["language"]).document
            if answer.get("id", answer.get("doc_key")) is None:
                document = replace(document, id=f"document-{number}")
        document = document.with_clusters([list(map(tuple, spans)) for spans in answer["clusters"]])
        yield _with_heads(document, answer["language"]) if heads else document


def _with_heads(document: Document, language: str) -> Document:
    tagged = analyse(document, language) if language == "ru" and document.chains else document
    chains = tuple(
        tuple(replace(m, heads=(find_head(tagged, m.start, m.end),)) for m in chain)
        for chain in document.chains
    )
    return replace(document, chains=chains)
