"""One pass over a document's mentions in text order, in which its entities grow."""

import numpy as np

from coref_zoo.discourse.traits import Role, Traits
from coref_zoo.entities.profile import COMPARISONS, EntityProfile
from coref_zoo.modules.decoders.greedy import best_chain_column
from coref_zoo.modules.entity_scorers.clauses import POSITIONS, Neighbour
from coref_zoo.modules.entity_scorers.names import NAMELESS, NameParts, compare_names

CERTAIN = 10.0  # the score of a link that a rule demands; one that a rule forbids has minus that
NOT_COMPARED, EXCLUDED = 0, 1  # the outcomes that have no features. A rule forbids the second.
_MOST_NAMES = 8  # of one entity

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
    `neighbours`, a weight for each of the clauses' `POSITIONS` follows. With `names`, the parts
    of each mention's name, a weight for each of `NAME_FEATURES` comes last.
    """

    outcomes: np.ndarray  # (K, C): for each cell, the number of its comparison's outcome
    anchors: np.ndarray  # (K,): the mention that a rule links each to, or -1

    def __init__(
        self,
        weights: np.ndarray,
        rules: bool,
        floor: float,
        neighbours: list[list[Neighbour]] | None = None,
        names: list[NameParts] | None = None,
    ) -> None:
        self._neighbours, self._names = neighbours, names
        self._first_position = len(Role) * len(FEATURES)  # places in `weights`
        self._first_name = self._first_position + (0 if neighbours is None else len(POSITIONS))
        self._weights, self._rules, self._floor = weights.tolist(), rules, floor
        self.features: list[list[int]] = []  # for each outcome after those two, places in `weights`
        self._bonuses = [0.0, 0.0]  # for each outcome, the sum of its weights
        self._numbers: dict[tuple[object, ...], int] = {}  # of each outcome
        self._profiles: dict[int, EntityProfile] = {}  # by the entity's first mention
        self._names_of: dict[int, list[NameParts]] = {}  # by the same

    def run(self, mentions: list[Traits], scores: np.ndarray, candidates: np.ndarray) -> None:
        """`scores` and `candidates` are (K, C)."""
        self.outcomes = np.full(scores.shape, NOT_COMPARED)
        self.anchors = np.full(len(mentions), -1)
        self._mentions = mentions
        self._chains = chains = np.arange(len(mentions))  # each mention's entity
        # Many mentions have equal traits, and most entities are one mention. So an entity's state
        # is a number that stands for its mentions' traits, and each state is compared only once
        # with equal traits.
        numbers: dict[object, int] = {}
        keys = mentions if self._names is None else zip(mentions, self._names, strict=True)
        self._states = [numbers.setdefault(key, len(numbers)) for key in keys]
        self._known: list[dict[int, int]] = [{} for _ in numbers]  # outcomes, by the two states
        latest: dict[str, int] = {}  # each speaker's last mention
        # Most kept spans are no mentions, and have no candidate that could be compared or chosen.
        may_link = (scores.max(axis=1) > min(self._floor, -np.log(scores.shape[1]))).tolist()
        for index, mention in enumerate(mentions):
            if self._rules and mention.speaker in latest:
                self.anchors[index] = latest[mention.speaker]
                self.outcomes[index, np.isfinite(scores[index])] = EXCLUDED
                chains[index] = chains[latest[mention.speaker]]
            elif may_link[index]:
                rivals = chains[candidates[index]]
                column = best_chain_column(self._rescore(index, scores[index], rivals), rivals)
                if column is not None:
                    chains[index] = rivals[column]
            if (entity := int(chains[index])) != index:
                self._add(index, entity)
                self._states[entity] = len(numbers) + index
            if mention.speaker:
                latest[mention.speaker] = index

    def _profile(self, entity: int) -> EntityProfile:
        """Made when it is first needed, since most spans never are a likely antecedent."""
        if entity not in self._profiles:
            self._profiles[entity], self._names_of[entity] = EntityProfile(), []
            self._add(entity, entity)
        return self._profiles[entity]

    def _add(self, index: int, entity: int) -> None:
        self._profile(entity).add(self._mentions[index])
        if self._names is not None:
            name, known = self._names[index], self._names_of[entity]
            if name != NAMELESS and name not in known and len(known) < _MOST_NAMES:
                known.append(name)

    def _rescore(self, index: int, scores: np.ndarray, rivals: np.ndarray) -> np.ndarray:
        """One row of the table, where `rivals` is the entity of each candidate."""
        known = self._known[self._states[index]]
        nearest_last = reversed(self._neighbours[index] if self._neighbours else [])
        positions = {self._chains[other]: position for other, position in nearest_last}
        likely, outcomes = (scores > self._floor).nonzero()[0], []
        for entity in rivals[likely].tolist():
            state = self._states[entity]
            if entity in positions:
                outcomes.append(self._compare(index, entity, positions[entity]))
                continue
            if state not in known:
                known[state] = self._compare(index, entity, 0)
            outcomes.append(known[state])
        self.outcomes[index, likely] = outcomes
        scores = scores.copy()
        scores[likely] += [self._bonuses[outcome] for outcome in outcomes]
        scores[self.outcomes[index] == EXCLUDED] = -CERTAIN
        return scores

    def _compare(self, index: int, entity: int, position: int) -> int:
        """The outcome's number. `position` is the entity's in the mention's clause."""
        mention, profile = self._mentions[index], self._profile(entity)
        if self._rules and profile.excludes(mention):
            return EXCLUDED
        values = profile.compare(mention)
        names = compare_names(self._names[index], self._names_of[entity]) if self._names else ()
        outcome = (mention.role, position, names, *values.values())
        if outcome not in self._numbers:
            features = [mention.role * len(FEATURES) + FEATURES[pair] for pair in values.items()]
            if self._neighbours is not None:
                features.append(self._first_position + position)
            features += [self._first_name + place for place in names]
            self._numbers[outcome] = len(self._bonuses)
            self.features.append(features)
            self._bonuses.append(sum(self._weights[feature] for feature in features))
        return self._numbers[outcome]
