"""The page to paste a text into, and what it shows of a result."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from uuid import uuid4

from coref_zoo.formats.detection import markup_of
from coref_zoo.inference.resolver import Resolver
from coref_zoo.inference.results import Result
from coref_zoo.integrations._server.limits import Refusal
from coref_zoo.lang import get_language, known_languages
from coref_zoo.report.listing import Described
from coref_zoo.report.pages import explorer_html
from coref_zoo.report.templating import template
from coref_zoo.text.language import guess_language
from coref_zoo.version import VERSION

_CLOSING_TAG = re.compile(r"</(?:[abipu]|em|strong|span|div|li|td|h[1-6])>", re.IGNORECASE)
_PLAIN_TEXT = "Paste its text as a browser shows it."


def page_html(resolvers: Mapping[str, Resolver]) -> str:
    """A language's example comes with the numbers of the models that read it, if any do."""
    examples = []
    for language in known_languages():
        readers = [n for n, one in enumerate(resolvers.values()) if reads(one, language.code)]
        if language.example and readers:
            examples.append((language, readers))
    # A result that the page has kept from another start may be of other weights.
    return template("playground.html").render(
        models=list(resolvers), examples=examples, start=uuid4().hex, version=VERSION
    )


def reads(resolver: Resolver, language: str) -> bool:
    return resolver.repertoire.reads(language)


def check(body: Any) -> None:
    """Refuses the markup that `annotate` refuses in a file."""
    text = body.get("text") if isinstance(body, dict) else None
    if isinstance(text, str) and (markup := markup_of(text)):
        raise Refusal(422, f"The text is {markup}. {_PLAIN_TEXT}")


def view(result: Result) -> dict[str, Any]:
    """The answer has every edit, so that the page can apply any threshold by itself."""
    answer = replace(result, edit_threshold=0.0).to_json()
    return {
        "answer": answer,
        "chains": explorer_html(Described.of(result.document, answer)),
        "edit_threshold": result.edit_threshold,
        "warning": _warning(result),
        "version": VERSION,
    }


def _warning(result: Result) -> str:
    found = get_language(guess_language(result.words[:500]) or result.language).name
    ours = result.analysis.language.name
    if found and ours and found != ours:
        return f"The text seems to be in {found}, and was read as {ours}."
    if _CLOSING_TAG.search(result.text):
        return f"The text has HTML tags, which may get into names. {_PLAIN_TEXT}"
    return ""
