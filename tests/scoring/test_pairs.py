import pytest

from coref_zoo.document import LabelledPair
from coref_zoo.scoring import PairCounts, score_pairs

PRONOUN = (9, 9)
PAIRS = [LabelledPair(PRONOUN, (1, 2), True), LabelledPair(PRONOUN, (5, 5), False)]


@pytest.mark.parametrize(
    "clusters, expected",
    [
        ([[(1, 2), PRONOUN]], (1, 0, 0)),
        ([[(0, 3), PRONOUN]], (1, 0, 0)),  # contains the name
        ([[(2, 2), PRONOUN]], (1, 0, 0)),  # lies within it
        ([[(2, 3), PRONOUN]], (0, 0, 1)),  # only overlaps it
        ([[(1, 5), PRONOUN]], (1, 1, 0)),
        ([[(1, 2)], [(5, 5), PRONOUN]], (0, 1, 1)),
        ([[(1, 2), (9, 10)]], (0, 0, 1)),  # the pronoun itself must be a mention
        ([], (0, 0, 1)),
    ],
)
def test_when_a_pair_is_predicted(clusters, expected):
    assert score_pairs(PAIRS, clusters) == PairCounts(*expected)


def test_the_pronoun_is_not_its_own_antecedent():
    pair = LabelledPair(PRONOUN, (8, 10), True)
    assert score_pairs([pair], [[PRONOUN]]) == PairCounts(false_negatives=1)


def test_counts_are_pooled_and_then_divided():
    total = PairCounts(2, 1, 0) + PairCounts(1, 0, 3)
    assert total.scores() == {"precision": 0.75, "recall": 0.5, "f1": 0.6}
    assert PairCounts().scores() == {"precision": 0, "recall": 0, "f1": 0}
