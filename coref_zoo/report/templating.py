"""The templates of all pages, and the scripts that go into them. A page links to nothing."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup

from coref_zoo.report.markup import readable

_SCRIPTS = Path(__file__).parent / "scripts"
_IMPORT = re.compile(r'^import (?:\{[^}]*\} from )?"\./(.+)";\n', re.MULTILINE)


def template(name: str) -> Template:
    return _environment().get_template(name)


@cache
def script(name: str) -> Markup:
    """The module after all that it imports, as one module. So their top names must all differ."""
    sources: dict[str, str] = {}

    def add(name: str) -> None:
        source = (_SCRIPTS / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            add(imported)
        sources.setdefault(name, _IMPORT.sub("", source))

    add(name)
    return Markup("\n".join(sources.values()))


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
    environment.globals["script"] = script
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["percent"] = lambda fraction, digits=2: f"{100 * fraction:.{digits}f}"
    environment.filters["number"] = "{:,}".format
    return environment


def _shown(value: Any) -> Any:
    return readable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
