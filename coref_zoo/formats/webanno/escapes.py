"""The backslash escapes of WebAnno TSV."""

import re

_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_LETTERS = {control: letter for letter, control in _CONTROLS.items()}
_TO_ESCAPE = re.compile(r"[\\\x00-\x0a\x0c-\x1f]")
# Before version 3.2, the text has all of Java's escapes.
_ESCAPED = re.compile(r"""\\([tnrfb\\\[\]|_;*"'\x00-\x1f]|->|u[0-9A-Fa-f]{4})""")
_STACKED = re.compile(r"(?:\\.?|[^\\|])+")


def escape(text: str) -> str:
    return _TO_ESCAPE.sub(lambda match: "\\" + _LETTERS.get(match[0], match[0]), text)


def unescape(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        code = match[1]
        return chr(int(code[1:], 16)) if code[0] == "u" else _CONTROLS.get(code, code)

    if "\\" not in text:
        return text
    units = _ESCAPED.sub(character, text).encode("utf-16-le", "surrogatepass")
    return units.decode("utf-16-le", "surrogatepass")  # joins the halves of an emoji


def stacked(cell: str) -> list[str]:
    """The values of a cell, still escaped."""
    return [] if cell == "_" else _STACKED.findall(cell)
