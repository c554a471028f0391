"""Documents with their chains, as a fragment for notebooks or as a page. Nothing is linked to."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TextIO

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from coref_zoo.console import visible
from coref_zoo.document import Document
from coref_zoo.report.layout import Layout
from coref_zoo.report.listing import Described, listing
from coref_zoo.report.markup import html_rows


def chains_html(document: Document) -> str:
    """The text with coloured, nested chains. Pointing at a mention lights up its chain."""
    return template("fragment.html").render(text=html_rows(Layout(document))[0])


def write_page(documents: Iterable[Document | Described], stream: TextIO) -> None:
    """A page of such texts, with a list of their entities. Each document is written before the
    next is asked for."""
    described = (one if isinstance(one, Described) else Described(one) for one in documents)
    for part in template("chains.html").generate(listings=map(listing, described)):
        stream.write(part)


def explorer_html(described: Described) -> str:
    """One text with its entities, for a page that has explorer.css and explorer.js."""
    return template("explorer.html").render(listings=[listing(described)])


def template(name: str) -> Template:
    return _environment().get_template(name)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("coref_zoo.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["percent"] = lambda fraction, digits=2: f"{100 * fraction:.{digits}f}"
    environment.filters["number"] = "{:,}".format
    return environment


def _shown(value: Any) -> Any:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value
