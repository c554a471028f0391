"""How well a mention and a candidate antecedent fit: c(i, j)."""

from coref_zoo.modules.antecedent_scorers.base import AntecedentScorer
from coref_zoo.modules.antecedent_scorers.biaffine import Biaffine, BiaffineDiagonal
from coref_zoo.modules.antecedent_scorers.pair_ffnn import PairFfnn
