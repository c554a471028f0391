"""The one-to-one pairing of rows and columns with the greatest total of sparse, positive weights.

Connected components are solved apart, so the cost follows the overlaps and not rows × columns.
SciPy takes half a second to import, and is imported only when there is a real choice to make.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

Pair = tuple[int, int]
Weights = Mapping[Pair, float]

OFFICIAL_CELLS = 4_000_000  # the largest matrix that is built to settle ties: 32 MB
DENSE_CELLS = 100_000  # the sparse solver is faster on a larger component


def best_pairs(weights: Weights) -> list[Pair]:
    """A best pairing; which one is not said, if there are several."""
    by_weight = sorted(weights, key=weights.__getitem__)
    for side in (0, 1):  # if no two rows, or no two columns, want the same partner, each gets it
        favourites = {pair[side]: pair for pair in by_weight}.values()
        if len({pair[1 - side] for pair in favourites}) == len(favourites):
            return list(favourites)
    return [pair for component in _components(weights) for pair in _solve(component)]


def best_pairs_with_official_ties(weights: Weights, rows: int, columns: int) -> list[Pair]:
    """The pairing that `linear_sum_assignment` finds in the whole matrix, if that is not huge."""
    if len({row for row, _ in weights}) == len({column for _, column in weights}) == len(weights):
        return list(weights)
    if rows * columns > OFFICIAL_CELLS:
        return best_pairs(weights)
    return _dense(weights, rows, columns)


def _components(weights: Weights) -> Iterable[Weights]:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    # The graph's vertices are the rows that have a weight, and after them such columns.
    rows, columns = (np.unique(side, return_inverse=True)[1] for side in np.array(list(weights)).T)
    columns = columns + rows.max() + 1
    size = columns.max() + 1
    graph = coo_array((np.ones(len(weights)), (rows, columns)), shape=(size, size))
    _, labels = connected_components(graph, directed=False)
    components: defaultdict[int, dict[Pair, float]] = defaultdict(dict)
    for label, (pair, weight) in zip(labels[rows].tolist(), weights.items(), strict=True):
        components[label][pair] = weight
    return components.values()


def _solve(weights: Weights) -> list[Pair]:
    rows = sorted({row for row, _ in weights})
    columns = sorted({column for _, column in weights})
    if len(rows) == 1 or len(columns) == 1:
        return [max(weights, key=weights.__getitem__)]
    row_index = {row: index for index, row in enumerate(rows)}
    column_index = {column: index for index, column in enumerate(columns)}
    packed = {(row_index[r], column_index[c]): weight for (r, c), weight in weights.items()}
    solver = _dense if len(rows) * len(columns) <= DENSE_CELLS else _sparse
    return [(rows[r], columns[c]) for r, c in solver(packed, len(rows), len(columns))]


def _dense(weights: Weights, rows: int, columns: int) -> list[Pair]:
    from scipy.optimize import linear_sum_assignment

    matrix = np.zeros((rows, columns))
    matrix[tuple(np.array(list(weights)).T)] = list(weights.values())
    pairs = zip(*(side.tolist() for side in linear_sum_assignment(-matrix)), strict=True)
    return [pair for pair in pairs if pair in weights]


def _sparse(weights: Weights, rows: int, columns: int) -> list[Pair]:
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    # The solver pairs every row, so each row gets a column of its own that is worth nothing.
    edges = {**weights, **{(row, columns + row): 0.0 for row in range(rows)}}
    costs = max(weights.values()) + 1 - np.array(list(edges.values()))
    graph = csr_array((costs, tuple(np.array(list(edges), dtype=np.int32).T)))
    pairs = zip(*(side.tolist() for side in min_weight_full_bipartite_matching(graph)), strict=True)
    return [pair for pair in pairs if pair in weights]
