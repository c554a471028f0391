"""Features of a mention and a candidate antecedent together. The Model concatenates them."""

from coref_zoo.modules.pair_embedders.agreement import (
    AnaphorPronoun,
    AnimacyMatch,
    AntecedentPronoun,
    BothPronouns,
    BothProper,
    GenderMatch,
    NumberMatch,
)
from coref_zoo.modules.pair_embedders.base import (
    CategoricalPairEmbedder,
    PairEmbedder,
    PairFeatures,
)
from coref_zoo.modules.pair_embedders.blank import BlankPair
from coref_zoo.modules.pair_embedders.discourse import (
    DirectSpeech,
    Genre,
    MentionDistance,
    Nesting,
    SentenceDistance,
    Speaker,
)
from coref_zoo.modules.pair_embedders.strings import (
    EndpointMatch,
    ExactMatch,
    HeadCosine,
    HeadMatch,
    PartialMatch,
)
