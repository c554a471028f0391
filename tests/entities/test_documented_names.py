"""What docs/rewriting.md and docs/text.md say about names."""

import re

import pytest

from tests.entities.helpers import marked_result
from tests.helpers import ROOT

PAGE = (ROOT / "docs" / "rewriting.md").read_text("utf-8")
TABLE = PAGE.partition("| Mention | Name | Why |\n|---|---|---|\n")[2].partition("\n\n")[0]
ROWS = [[cell.strip() for cell in row.split("|")[1:3]] for row in TABLE.splitlines()]


def test_the_table_is_found():
    assert len(ROWS) > 5


@pytest.mark.parametrize(("mention", "name"), ROWS)
def test_each_row_of_the_table_of_names(mention, name):
    if mention.isascii():
        kind = "organization" if "Bank" in mention else "person"
        result = marked_result(f"{{1 {mention}}} came.", types=[kind])
    else:
        result = marked_result(re.sub(r"^(о )?(.*)", r"Мы писали \1{1 \2}.", mention), "ru")
    assert result.entities[0].name == name


def aliases(*chains):
    """Of the first chain. Each chain is a dict of names with their counts."""
    marked = " ".join(
        f"Then {{{number} {name}}} left."
        for number, chain in enumerate(chains, 1)
        for name, count in chain.items()
        for _ in range(count)
    )
    return marked_result(marked, types=["person"] * len(chains)).entities[0].aliases


@pytest.mark.parametrize(
    ("chains", "expected"),
    [
        ([{"Tom Lund": 3, "Kwame": 2}], []),
        ([{"Tom Lund": 3, "Tom A. Lund": 1}], ["Tom Lund"]),
        ([{"Tom Lund": 110, "T. Lund": 1}], ["T. Lund"]),
    ],
)
def test_which_names_are_aliases(chains, expected):
    assert aliases(*chains) == expected
