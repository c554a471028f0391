import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment

from coref_zoo.scoring import bipartite

cells = st.tuples(st.integers(0, 7), st.integers(0, 8))
graphs = st.dictionaries(cells, st.sampled_from([0.25, 1 / 3, 0.5, 1.0, 7.0]), max_size=20)


def on_the_whole_matrix(weights):
    matrix = np.zeros((8, 9))
    for pair, weight in weights.items():
        matrix[pair] = weight
    return {pair for pair in zip(*linear_sum_assignment(-matrix), strict=True) if pair in weights}


@pytest.mark.parametrize("limit", [0, 100], ids=["sparse", "dense"])
@given(weights=graphs)
def test_components_reach_the_best_total(limit, weights):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bipartite, "DENSE_CELLS", limit)
        pairs = bipartite.best_pairs(weights)
    assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == len(pairs)
    best = sum(map(weights.get, on_the_whole_matrix(weights)))
    assert sum(map(weights.get, pairs)) == pytest.approx(best)


@given(graphs)
def test_ties_fall_as_in_the_whole_matrix(weights):
    pairs = bipartite.best_pairs_with_official_ties(weights, 8, 9)
    assert set(pairs) == on_the_whole_matrix(weights)


def test_a_matrix_too_large_for_memory_is_never_built():
    weights = {(0, 0): 1.0, (0, 10**9): 2.0, (10**9, 10**9): 2.0}
    pairs = bipartite.best_pairs_with_official_ties(weights, 10**9 + 1, 10**9 + 1)
    assert sorted(pairs) == [(0, 0), (10**9, 10**9)]
