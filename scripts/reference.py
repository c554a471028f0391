"""Writes docs/reference.md from the code: `python -m scripts.reference`."""

import inspect
import json
import re
from itertools import groupby
from pathlib import Path

from coref_zoo.files import atomic_text
from coref_zoo.modules.cropping import Crop
from scripts.registry import config_keys, registered_parts

PAGE = Path(__file__).parent.parent / "docs" / "reference.md"

_HEAD = """\
# Reference

Every registered part, with its config keys and their defaults. `python -m scripts.reference` makes
this page from the code. A part is written as its name, or as `{ type: NAME, KEY: VALUE }`.
Sizes that the Model infers are left out, and so are the keys of AllenNLP's own base classes.
"""


def page() -> str:
    blocks = [_HEAD]
    for base, parts in groupby(registered_parts(), key=lambda part: part.base):
        blocks.append(f"## {base.__name__}\n")
        for part in parts:
            blocks += _section(part.name, part.cls, part.keys)
    blocks += ["## Other settings\n", *_section("crop", Crop, config_keys(Crop))]
    return "\n".join(blocks)


def _section(name: str, cls: type, keys: dict[str, inspect.Parameter]) -> list[str]:
    text, _, arguments = (inspect.getdoc(cls) or "").partition("\nArgs:\n")
    meanings = dict(line.strip().split(": ", 1) for line in arguments.splitlines())
    # Equations have characters that Markdown would take for emphasis.
    text = "".join(
        piece if piece.startswith("`") else re.sub(r"([*_<])", r"\\\1", piece)
        for piece in re.split(r"(`[^`]*`)", text.strip())
    )
    blocks = [f"### `{name}`\n", f"{text}\n"]
    if meanings:
        rows = (f"| `{key}` | {_default(keys[key])} | {meanings[key]} |\n" for key in keys)
        blocks.append("| Key | Default | Meaning |\n|---|---|---|\n" + "".join(rows))
    elif keys:
        rows = (f"| `{key}` | {_default(parameter)} |\n" for key, parameter in keys.items())
        blocks.append("| Key | Default |\n|---|---|\n" + "".join(rows))
    return blocks


def _default(parameter: inspect.Parameter) -> str:
    is_required = parameter.default is parameter.empty
    return "Required" if is_required else f"`{json.dumps(parameter.default)}`"


if __name__ == "__main__":
    with atomic_text(PAGE) as stream:
        stream.write(page())
