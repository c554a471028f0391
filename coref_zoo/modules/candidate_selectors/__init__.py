"""Which earlier mentions a mention may link to."""

from coref_zoo.modules.candidate_selectors.base import CandidateSelector
from coref_zoo.modules.candidate_selectors.nearest import Nearest, NearestAndBest
from coref_zoo.modules.candidate_selectors.similar import NearestBestAndSimilar
