"""One pass over a document's mentions in text order, in which its entities grow."""

import numpy as np

from coref_zoo.discourse.traits import Role, Traits
from coref_zoo.entities.profile import COMPARISONS, EntityProfile
from coref_zoo.modules.decoders.greedy import best_chain_column
from coref_zoo.modules.entity_scorers.clauses import Neighbour

CERTAIN = 10.0  # the score of a link that a rule demands; one that a rule forbids has minus that

# A number for each value of each comparison.
FEATURES = {
    pair: number
    for number, pair in enumerate(
        (comparison, value) for comparison, values in COMPARISONS.items() for value in values
    )
}


class Walk:
    """Links each mention to its best entity, and records what that choice rested on.

    `weights` has a row of `FEATURES` for each role of a mention, flattened. With
    `neighbours`, a weight for each of the clauses' `POSITIONS` follows.
    """

    excluded: np.ndarray  # (K, C): the cells that a rule forbids
    anchors: np.ndarray  # (K,): the mention that a rule links each to, or -1

    def __init__(
        self,
        weights: np.ndarray,
        rules: bool,
        floor: float,
        neighbours: list[list[Neighbour]] | None = None,
    ) -> None:
        self._neighbours = neighbours
        self._weights, self._rules, self._floor = weights.tolist(), rules, floor
        self.features: list[list[int]] = []  # for each comparison made, its places in `weights`
        self.cells: list[tuple[int, int]] = []  # a cell of the flat table, and its comparison
        self._profiles: dict[int, EntityProfile] = {}  # by the entity's first mention

    def run(self, mentions: list[Traits], scores: np.ndarray, candidates: np.ndarray) -> None:
        """`scores` and `candidates` are (K, C)."""
        self.excluded = np.zeros(scores.shape, dtype=bool)
        self.anchors = np.full(len(mentions), -1)
        self._mentions = mentions
        self._chains = chains = np.arange(len(mentions))  # each mention's entity
        latest: dict[str, int] = {}  # each speaker's last mention
        # Most kept spans are no mentions, and have no candidate that could be compared or chosen.
        may_link = (scores.max(axis=1) > min(self._floor, -np.log(scores.shape[1]))).tolist()
        for index, mention in enumerate(mentions):
            if self._rules and mention.speaker in latest:
                self.anchors[index] = latest[mention.speaker]
                self.excluded[index] = np.isfinite(scores[index])
                chains[index] = chains[latest[mention.speaker]]
            elif may_link[index]:
                rivals = chains[candidates[index]]
                column = best_chain_column(self._rescore(index, scores[index], rivals), rivals)
                if column is not None:
                    chains[index] = rivals[column]
            if chains[index] != index:
                self._profile(chains[index]).add(mention)
            if mention.speaker:
                latest[mention.speaker] = index

    def _profile(self, entity: int) -> EntityProfile:
        """Made when it is first needed, since most spans never are a likely antecedent."""
        if entity not in self._profiles:
            self._profiles[entity] = EntityProfile()
            self._profiles[entity].add(self._mentions[entity])
        return self._profiles[entity]

    def _rescore(self, index: int, scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
        """One row of the table, where `rivals` is the entity of each candidate."""
        mention, scores = self._mentions[index], scores.copy()
        columns_of: dict[int, list[int]] = {}
        likely = (scores > self._floor).nonzero()[0]
        for column, entity in zip(likely.tolist(), rivals[likely].tolist(), strict=True):
            columns_of.setdefault(entity, []).append(column)
        for entity, columns in columns_of.items():
            profile = self._profile(entity)
            if self._rules and profile.excludes(mention):
                self.excluded[index, columns] = True
                scores[columns] = -CERTAIN
                continue
            row = mention.role * len(FEATURES)
            features = [row + FEATURES[pair] for pair in profile.compare(mention).items()]
            if self._neighbours is not None:
                own = (at for other, at in self._neighbours[index] if self._chains[other] == entity)
                features.append(len(Role) * len(FEATURES) + next(own, 0))
            bonus = sum(self._weights[feature] for feature in features)
            for column in columns:
                scores[column] += bonus
                self.cells.append((index * len(scores) + column, len(self.features)))
            self.features.append(features)
        return scores
