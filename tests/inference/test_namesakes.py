import pytest

from tests.inference.stories import NaiveLinker, chains

NAMES = ["Dr. Lund", "Mrs. Lund", "Doctor Lund", "Captain Lund"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Lund thanked Mrs. Lund. She left.", [["Mrs. Lund", "She"]]),
        (
            "Captain Lund sat with Dr. Lund. Captain Lund slept. Dr. Lund read.",
            [["Captain Lund", "Captain Lund"], ["Dr. Lund", "Dr. Lund"]],
        ),
        ("Mrs. Lund became Dr. Lund.", [["Mrs. Lund", "Dr. Lund"]]),
        ("We met Mrs. Lund (Dr. Lund).", [["Mrs. Lund", "Dr. Lund"]]),
        ("Dr. Lund came. Mrs. Lund sat.", [["Dr. Lund", "Mrs. Lund"]]),
        ("Dr. Lund signs Doctor Lund.", [["Dr. Lund", "Doctor Lund"]]),
    ],
)
def test_two_titles_in_one_clause_are_two_people(text, expected):
    assert chains(text, NaiveLinker(NAMES, log_odds=4.0)) == expected
