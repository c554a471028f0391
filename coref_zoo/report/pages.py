"""Documents with their chains, as a fragment for notebooks or as a page."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol, TextIO

from coref_zoo.document import Document
from coref_zoo.report.layout import Layout
from coref_zoo.report.listing import Described, Listing, listing
from coref_zoo.report.markup import html_rows
from coref_zoo.report.templating import template

_NO_ID = "document"  # what a text is called if its input has no id
_TITLE_WORDS = 6


class Failure(NamedTuple):
    """An input that gave no document."""

    id: str
    error: str


class Resolved(Protocol):
    """A resolver's result."""

    @property
    def document(self) -> Document: ...

    def to_json(self) -> dict[str, Any]: ...


Entry = Resolved | Described | Document | Failure | Exception


def chains_html(document: Document) -> str:
    """The text with coloured, nested chains. Pointing at a mention lights up its chain."""
    return template("fragment.html").render(text=html_rows(Layout(document))[0])


def write_page(documents: Iterable[Entry], stream: TextIO, *, title: str | None = None) -> None:
    """A page of such texts, with a list of their entities. Each document is written before the
    next is asked for. The `title` is by default the first document's id, or its first words."""
    failures: list[Failure] = []
    described = _described(documents, failures)
    first = list(islice(described, 1))
    parts = template("chains.html").generate(
        title=title or (_title(*first[0]) if first else "no documents"),
        listings=_listings(chain(first, described)),
        failures=failures,
        joined=list,
        addressed=True,
    )
    for part in parts:
        stream.write(part)


def explorer_html(described: Described) -> str:
    """One text with its entities, for a page that has explorer.css and explorer.js."""
    return template("explorer.html").render(
        listings=[listing(described)], failures=(), joined=list, addressed=False
    )


def _described(
    entries: Iterable[Entry], failures: list[Failure]
) -> Iterator[tuple[int, Described]]:
    """Each document with its number. Failures are numbered too, and go to `failures`."""
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, Exception):
            failures.append(Failure(f"{_NO_ID}-{number}", str(entry)))
        elif isinstance(entry, Failure):
            failures.append(entry)
        elif isinstance(entry, Described):
            yield number, entry
        elif isinstance(entry, Document):
            yield number, Described(entry)
        else:
            yield number, Described.of(entry.document, entry.to_json())


def _listings(numbered: Iterable[tuple[int, Described]]) -> Iterator[Listing]:
    for number, described in numbered:
        if described.document.id == _NO_ID:
            document = replace(described.document, id=f"{_NO_ID}-{number}")
            described = described._replace(document=document)
        yield listing(described)


def _title(number: int, described: Described) -> str:
    document = described.document
    if document.id != _NO_ID:
        return document.id
    words = (document.text or " ".join(document.words)).split(maxsplit=_TITLE_WORDS)
    return f"“{' '.join(words[:_TITLE_WORDS])[:80]}{'…' * (len(words) > _TITLE_WORDS)}”"
