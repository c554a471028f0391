from itertools import product

import pytest

from coref_zoo.errors import CorefZooError
from coref_zoo.scoring import Counts, paired_bootstrap, score_document
from tests.scoring.helpers import document

KEY = document([[0, 1, 2], [3, 4, 5]])
PERFECT, FAIR, POOR = (
    score_document(KEY, document(chains))
    for chains in ([[0, 1, 2], [3, 4, 5]], [[0, 1], [2, 3, 4, 5]], [[0, 3], [1, 7]])
)
A, B = [PERFECT, POOR, FAIR, POOR], [FAIR, PERFECT, FAIR, FAIR]


def test_against_every_possible_resample():
    def f1(system, draw):
        scores = sum((system[i] for i in draw), Counts()).scores()
        return {name: value if name == "conll" else value["f1"] for name, value in scores.items()}

    draws = [(f1(A, draw), f1(B, draw)) for draw in product(range(4), repeat=4)]
    results = paired_bootstrap(A, B, resamples=40_000)
    assert results.keys() == draws[0][0].keys()
    for name, result in results.items():
        a, b = f1(A, range(4))[name], f1(B, range(4))[name]
        assert [result["a"], result["b"], result["difference"]] == pytest.approx([a, b, b - a])
        differences = sorted(y[name] - x[name] for x, y in draws)
        assert result["p"] == pytest.approx(sum(d < 1e-12 for d in differences) / 256, abs=0.01)
        low, high = result["interval"]
        assert differences[5] - 1e-9 <= low <= differences[7] + 1e-9
        assert differences[-8] - 1e-9 <= high <= differences[-6] + 1e-9


def test_the_seed_decides_the_result():
    first, again, other = (paired_bootstrap(A, B, resamples=200, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_swapping_the_systems_mirrors_the_result():
    forward, backward = paired_bootstrap(A, B)["conll"], paired_bootstrap(B, A)["conll"]
    assert backward["p"] == forward["p"]
    assert backward["interval"] == pytest.approx([-end for end in forward["interval"][::-1]])


def test_equal_systems_and_a_clear_winner():
    same = paired_bootstrap(A, A)["conll"]
    assert (same["difference"], same["interval"], same["p"]) == (0, [0, 0], 1)
    assert paired_bootstrap([POOR] * 350, [FAIR] * 350, resamples=1999)["conll"]["p"] == 1 / 2000


def test_few_documents_get_a_warning(caplog):
    paired_bootstrap(A, B, resamples=1)
    assert "only 4 documents" in caplog.text


@pytest.mark.parametrize(
    ("a", "b", "resamples", "message"),
    [
        (A, B[:3], 9, "the other 3"),
        (A[:1], B[:1], 9, "at least two"),
        (A, B, 10**9, "1 to 1,000,000"),
    ],
)
def test_what_cannot_be_resampled_is_refused(a, b, resamples, message):
    with pytest.raises(CorefZooError, match=message):
        paired_bootstrap(a, b, resamples=resamples)
