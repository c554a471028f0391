"""Documents with their chains, as a fragment for notebooks or as a page."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple, Protocol, TextIO

from coref_zoo.collection import Collection
from coref_zoo.document import Document
from coref_zoo.report.layout import Layout
from coref_zoo.report.listing import Described, listing, naming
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


class _Joiner:
    """Knows each document by its place on the page, since two may have one id."""

    def __init__(self) -> None:
        self._collection = Collection()
        self._documents = 0

    def add(self, described: Described) -> Described:
        if described.answer:
            self._collection.add({**described.answer, "id": self._documents}, self._documents)
        self._documents += 1
        return described

    def rows(self) -> list[dict[str, Any]]:
        """The entities of several chains. A document on its own keeps those of its answer."""
        entities = self._collection.entities() if self._documents > 1 else ()
        return [
            naming(entity.to_json()) | {"parts": entity.clusters}
            for entity in entities
            if len(entity.clusters) > 1
        ]

    def close(self) -> None:
        self._collection.close()


def chains_html(document: Document) -> str:
    """The text with coloured, nested chains. Pointing at a mention lights up its chain."""
    return template("fragment.html").render(text=html_rows(Layout(document))[0])


def write_page(documents: Iterable[Entry], stream: TextIO, *, title: str | None = None) -> None:
    """A page of such texts, with a list of their entities. Each document is written before the
    next is asked for. The `title` is by default the first document's id, or its first words.
    The entities of several results are joined as by `coref_zoo.link`."""
    failures: list[Failure] = []
    described = _described(documents, failures)
    first = list(islice(described, 1))
    with closing(_Joiner()) as joiner:
        parts = template("chains.html").generate(
            title=title or (_title(*first[0]) if first else "no documents"),
            listings=(listing(joiner.add(_named(*one))) for one in chain(first, described)),
            failures=failures,
            joined=joiner.rows,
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


def _named(number: int, described: Described) -> Described:
    if described.document.id != _NO_ID:
        return described
    return described._replace(document=replace(described.document, id=f"{_NO_ID}-{number}"))


def _title(number: int, described: Described) -> str:
    document = described.document
    if document.id != _NO_ID:
        return document.id
    words = (document.text or " ".join(document.words)).split(maxsplit=_TITLE_WORDS)
    return f"“{' '.join(words[:_TITLE_WORDS])[:80]}{'…' * (len(words) > _TITLE_WORDS)}”"
