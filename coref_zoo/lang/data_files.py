"""Reads the data files of a language's folders."""

import csv
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from types import SimpleNamespace

_PLAIN = Path(__file__).parent / "plain"
INTERFACES = Path(__file__).parent / "interfaces"  # the words of programs, in many languages


@cache
def word_lists(*folders: Path) -> SimpleNamespace:
    """Each list of the folders' `words/*.toml` as a frozenset. Lists of one name are joined.

    The plain base's files are always read, so the lists that they declare always exist.
    """
    lists: dict[str, frozenset[str]] = {}
    for folder in (_PLAIN, *folders):
        for path in folder.glob("words/*.toml"):
            for name, words in tomllib.loads(path.read_text("utf-8")).items():
                lists[name] = lists.get(name, frozenset()).union(words.split())
    return SimpleNamespace(**lists)


@cache
def patterns(*folders: Path) -> SimpleNamespace:
    """Each list of the folders' `patterns.toml` as one regular expression, in a group.

    The plain base's file is always read. A pattern with no alternatives matches nothing.
    """
    lists: dict[str, list[str]] = {}
    for folder in (_PLAIN, *folders):
        for path in folder.glob("patterns.toml"):
            for name, alternatives in tomllib.loads(path.read_text("utf-8")).items():
                lists.setdefault(name, []).extend(alternatives)
    return SimpleNamespace(
        **{name: f"(?:{'|'.join(own) or '(?!)'})" for name, own in lists.items()}
    )


def table_rows(folders: Sequence[Path], name: str) -> Iterator[dict[str, str]]:
    """The rows of the CSV file of that name, from each folder that has one."""
    for folder in folders:
        if (path := folder / name).exists():
            yield from csv.DictReader(path.read_text("utf-8").splitlines(), restval="")
