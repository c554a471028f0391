"""The page to paste a text into, and what it shows of a result."""

from collections.abc import Mapping
from typing import Any

from coref_zoo.inference.resolver import Resolver
from coref_zoo.inference.results import Result
from coref_zoo.report.listing import Described
from coref_zoo.report.pages import explorer_html, template
from coref_zoo.text.language import guess_language

EXAMPLES = {
    "en": (
        "Marta Lind kept the lighthouse for thirty years, and she knew every crack in its walls. "
        "When the storm came, Jonas Berg was still out in the ferry. Marta lit the old lamp. "
        "He saw it, and he steered the ferry past the rocks."
    ),
    "ru": (
        "Вера Соколова купила старую лампу. Она принесла её домой и показала брату. "
        "Брат долго разглядывал лампу, а потом он сказал Вере, что починит её."
    ),
}
_LANGUAGES = {"en": "English", "ru": "Russian"}


def page_html(resolvers: Mapping[str, Resolver]) -> str:
    """Only a language that a model reads gets an example."""
    models = {name: resolver.language for name, resolver in resolvers.items()}
    examples = [
        (code, _LANGUAGES[code], text)
        for code, text in EXAMPLES.items()
        if {code, "xx"} & set(models.values())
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
    found, ours = _LANGUAGES.get(guess_language(result.words[:500]) or ""), result.language
    if found and ours in _LANGUAGES and found != _LANGUAGES[ours]:
        return f"The text seems to be in {found}, and the model is for {_LANGUAGES[ours]}."
    return ""
