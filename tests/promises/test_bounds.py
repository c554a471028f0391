from importlib.metadata import metadata, requires

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet


def test_only_versions_that_were_tested_are_allowed():
    pythons = SpecifierSet(metadata("coref_zoo")["Requires-Python"])
    assert list(pythons.filter(["3.10", "3.11", "3.12", "3.13"])) == ["3.11", "3.12"]
    needed = {one.name: one.specifier for one in map(Requirement, requires("coref_zoo"))}
    assert "0.12" not in needed["typer"] and "sentencepiece" in needed
