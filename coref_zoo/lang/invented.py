"""The names and phrases that variants of training documents are made with."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class InventedNames:
    """A language's `invented.toml`. In its patterns, spaces part the tokens."""

    short_forms: dict[str, dict[str, str]]  # for Masc and Fem: given names, each with a short form
    surnames: list[str]
    generations: list[str]  # patterns for a father and his son, of {given} and {surname}
    terms: dict[str, list[str]]  # by grammatical gender, or Any: what a text may call a name
    definitions: dict[str, str]  # patterns that introduce a {term}, each with that of its later use
    other_gender: dict[str, str] = field(default_factory=dict)  # by `word`, or by `word/TAG`


def read_invented_names(path: Path) -> InventedNames:
    """The file lists `gender_pairs`, which go both ways, and `other_gender`, which goes one way."""
    data = tomllib.loads(path.read_text("utf-8"))
    pairs = [pair.split(":") for pair in data.pop("gender_pairs", "").split()]
    swaps = dict(pairs) | {second: first for first, second in pairs} | data.pop("other_gender", {})
    short_forms = {
        gender: dict(pair.split(":") for pair in names.split())
        for gender, names in data.pop("short_forms").items()
    }
    surnames = data.pop("surnames").split()
    terms = {gender: words.split() for gender, words in data.pop("terms").items()}
    return InventedNames(short_forms, surnames, terms=terms, other_gender=swaps, **data)
