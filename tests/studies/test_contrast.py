import pytest

from benchmarks.contrast import is_right, read_case

CASE = read_case("pairs\t[Old Tom]1 met [Ida]2. [He]1 waved.")
TOM, IDA, HE = (0, 7), (12, 15), (17, 19)


def test_marks_become_offsets_in_the_plain_text():
    assert CASE == ("pairs", "Old Tom met Ida. He waved.", {TOM: 1, IDA: 2, HE: 1})


@pytest.mark.parametrize(
    ("clusters", "expected"),
    [
        ({TOM: 0, HE: 0}, True),
        ({(4, 7): 0, HE: 0, IDA: 1}, True),
        ({TOM: 0, (4, 7): 1, HE: 1}, False),
        ({(0, 15): 0, HE: 0}, False),
        ({TOM: 0, IDA: 0, HE: 0}, False),
        ({}, False),
    ],
)
def test_a_text_is_right_if_every_pair_of_marks_is(clusters, expected):
    assert is_right(CASE, clusters) == expected
