"""Python 3.11.2, which Debian 12 has, mishandles possessive quantifiers and atomic groups."""

import ast
import re
import tomllib
from pathlib import Path

import pytest


def is_unsafe(pattern):
    bare = re.sub(r"\\.|\[\^?\]?(\\.|[^]\\])*\]", "a", pattern)  # without escapes and classes
    return bool(re.search(r"[*+?]\+|\{[\d,]+\}\+|\(\?>", bare))


def strings_in(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return [string for part in parts for string in strings_in(part)]
    return [value] if isinstance(value, str) else []


@pytest.mark.parametrize("pattern", ["a*+", r"[^]]++", "(ab){1,2}+", r"\\?+", "(?>a)"])
def test_each_unsafe_form_is_seen(pattern):
    assert is_unsafe(pattern) and not is_unsafe(re.escape(pattern))


def test_the_package_has_none():
    found = {}
    for path in Path("coref_zoo").rglob("*.py"):
        if re.search(r"[*+?}]\+|\(\?>", source := path.read_text("utf-8")):
            nodes = ast.walk(ast.parse(source))
            found[path] = [node.value for node in nodes if isinstance(node, ast.Constant)]
    for path in Path("coref_zoo").rglob("*.toml"):
        found[path] = tomllib.loads(path.read_text("utf-8"))
    assert not [(path, s) for path in found for s in strings_in(found[path]) if is_unsafe(s)]
