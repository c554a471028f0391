"""How well a mention fits the whole entity that a candidate antecedent belongs to."""

from coref_zoo.modules.entity_scorers.base import EntityScorer
from coref_zoo.modules.entity_scorers.cluster_ranking import ClusterRanking
