"""Training objectives. Each is a sum over one document; the Model adds them by their weights."""

from coref_zoo.modules.objectives.base import Objective
from coref_zoo.modules.objectives.links import MarginalLikelihood, MaxMargin, PairCrossEntropy
from coref_zoo.modules.objectives.mentions import Detection, EntityType
