"""The registered parts of the Model: their base classes, and what they hand each other."""

from coref_zoo.compat.hook import activate

activate()

from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.modules import token_embedders
from coref_zoo.modules.antecedent_scorers import AntecedentScorer
from coref_zoo.modules.candidate_selectors import CandidateSelector
from coref_zoo.modules.decoders import Decision, Decoder
from coref_zoo.modules.entity_scorers import EntityScorer
from coref_zoo.modules.entity_typers import EntityTyper
from coref_zoo.modules.mention_embedders import MentionEmbedder
from coref_zoo.modules.mention_proposers import MentionProposer
from coref_zoo.modules.objectives import Objective
from coref_zoo.modules.pair_embedders import CategoricalPairEmbedder, PairEmbedder, PairFeatures
from coref_zoo.modules.structures import Candidates, Context, Links, Mentions, Proposals, Targets
from coref_zoo.modules.zero_linkers import ZeroLinker, ZeroLinks

__all__ = [
    "AntecedentScorer",
    "CandidateSelector",
    "Candidates",
    "CategoricalPairEmbedder",
    "Context",
    "Decision",
    "Decoder",
    "EntityScorer",
    "EntityTyper",
    "Links",
    "MentionEmbedder",
    "MentionProposer",
    "Mentions",
    "Objective",
    "PairEmbedder",
    "PairFeatures",
    "Passage",
    "Proposals",
    "Targets",
    "ZeroLinker",
    "ZeroLinks",
    "token_embedders",
]
