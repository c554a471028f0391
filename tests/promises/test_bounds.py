import re
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet


def test_only_versions_that_were_tested_are_allowed():
    pythons = SpecifierSet(re.search('python_requires="(.+)"', Path("setup.py").read_text())[1])
    assert list(pythons.filter(["3.10", "3.11", "3.13", "3.14"])) == ["3.11", "3.13"]
    needed = {one.name: one.specifier for one in map(Requirement, requires("coref_zoo"))}
    assert "0.12" not in needed["typer"] and "sentencepiece" in needed
