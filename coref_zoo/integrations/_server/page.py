"""The page to paste a text into, and what it shows of a result."""

from collections.abc import Mapping
from typing import Any

from coref_zoo.inference.resolver import Resolver
from coref_zoo.inference.results import Result
from coref_zoo.lang import get_language, known_languages
from coref_zoo.report.listing import Described
from coref_zoo.report.pages import explorer_html, template
from coref_zoo.text.language import guess_language


def page_html(resolvers: Mapping[str, Resolver]) -> str:
    """Only a language that a model reads gets an example."""
    models = {name: resolver.language for name, resolver in resolvers.items()}
    examples = [
        (language.code, language.name, language.example)
        for language in known_languages()
        if language.example and {language.code, "xx"} & set(models.values())
    ]
    return template("playground.html").render(models=models, examples=examples)


def view(result: Result) -> dict[str, Any]:
    answer = result.to_json()
    resolved, position = [], 0
    for edit in answer["edits"]:
        start, stop = edit["chars"]
        resolved.append((result.text[position:start], result.text[start:stop], edit))
        position = stop
    return {
        "chains": explorer_html(Described(result.document, answer["entities"])),
        "resolved": template("resolved.html").render(parts=resolved, rest=result.text[position:]),
        "edits": len(resolved),
        "edit_threshold": result.edit_threshold,
        "warning": _mismatch(result),
    }


def _mismatch(result: Result) -> str:
    found = get_language(guess_language(result.words[:500]) or result.language).name
    ours = result.analysis.language.name
    if found and ours and found != ours:
        return f"The text seems to be in {found}, and the model is for {ours}."
    return ""
