"""Cluster ranking, which Kupriianova et al. leave as future work.

Kupriianova et al., "The Implementation of the Mention-Ranking Approach to Coreference Resolution
in Russian"
"""

from dataclasses import replace

import torch
from torch import nn
from torch.nn.functional import pad

from coref_zoo.discourse.traits import Role, TraitReader, Traits
from coref_zoo.document import Span
from coref_zoo.modules.entity_scorers.base import EntityScorer
from coref_zoo.modules.entity_scorers.clauses import POSITIONS, clause_neighbours
from coref_zoo.modules.entity_scorers.names import NAME_FEATURES, name_parts
from coref_zoo.modules.entity_scorers.walk import CERTAIN, EXCLUDED, FEATURES, Walk
from coref_zoo.modules.structures import Candidates, Context, Links

_EVERY = tuple(Role)
_ME, _YOU = (Role.ME, Role.QUOTED_ME), (Role.YOU, Role.QUOTED_YOU)
_THIRD = (Role.PRONOUN, Role.NAME, Role.DESCRIPTION)

# Where the weights start. A small corpus has too few cases of some of these to teach them.
_PRIORS = (
    (_EVERY, "gender", "other", -2.0),
    (_EVERY, "gender", "mostly other", -1.0),
    (_EVERY, "number", "other", -0.5),
    (_EVERY, "name", "rival", -1.5),
    (_EVERY, "name", "other", -1.0),
    (_EVERY, "title", "other", -1.0),
    (_YOU, "speaker", "own", -4.0),
    (_YOU, "speaker", "before and after", 2.0),
    (_YOU, "speaker", "before", 1.0),
    (_YOU, "speaker", "after", 1.0),
    (_YOU, "speaker", "other", -1.0),
    (_YOU, "last me", "same turn", -3.0),
    (_ME, "last you", "same turn", -3.0),
    (_ME, "last me", "next turn", -2.0),
    (_ME, "last report", "same turn", 3.0),
    (_ME, "last report", "next turn", -1.0),
    (_THIRD, "last me", "reports it", 3.0),
    (_THIRD, "last me", "reports the next", -1.0),
    (_THIRD, "last you", "reports it", -2.0),
    ((Role.PRONOUN,), "speaker", "own", -3.0),
)
_CLAUSE_PRIORS = {
    ("object", "after a subject pronoun", "near"): -6.0,
    ("object", "after a subject pronoun", "far"): -3.0,
    ("object", "after the opening phrase", "near"): -3.0,
}
_NAME_PRIORS = {
    ("person", "short form"): 4.0,
    ("person", "other given name"): -4.0,
    ("person", "other surname"): -4.0,
    ("number", "other"): -4.0,
}
_LEAST_NAME_SCORE = -2.0  # a span that scores less is seldom a whole name: `Ida` in `Ida Berg`


@EntityScorer.register("cluster_ranking")
class ClusterRanking(EntityScorer):
    """s'(i, j) = s(i, j) + sum_f (w[f] + u[role(i), f]), over the comparisons f of i with E(j).

    E(j) is the entity that j belongs to when i is reached. Entities grow in text order as
    `best_chain` would build them from s', in training too, so the weights learn from the model's
    own mistakes. Use it with that decoder. The comparisons are of speakers, turns of speech, names,
    titles, gender and number. Candidates that score below `floor` are not compared.

    With `rules`, what is certain is not left to the weights. Outside a quotation "I" is its
    speaker, and so is a speaker's name. Two speakers are never one entity, nor a Mr. and a Mrs.

    With `clauses`, one more weight is learned for a pronoun whose own clause seems to have E(j)
    as its subject, as in `he asked him`.

    With `names`, weights are learned for a short form of a given name, for two full names that
    share only a given name or a surname, and for two names with numbers, such as `VIII` or `Jr.`
    """

    def __init__(
        self, rules: bool = True, floor: float = -12.0, clauses: bool = False, names: bool = False
    ) -> None:
        super().__init__()
        self._rules, self._floor = rules, floor
        self.shared = nn.Parameter(torch.zeros(len(FEATURES)))
        self.by_role = nn.Parameter(torch.zeros(len(Role), len(FEATURES)))
        for roles, comparison, value, weight in _PRIORS:
            self.by_role.data[list(roles), FEATURES[comparison, value]] = weight
        priors = [_CLAUSE_PRIORS.get(position, 0.0) for position in POSITIONS]
        self.in_clause = nn.Parameter(torch.tensor(priors)) if clauses else None
        priors = [_NAME_PRIORS.get(feature, 0.0) for feature in NAME_FEATURES]
        self.name_weights = nn.Parameter(torch.tensor(priors)) if names else None

    def forward(self, context: Context, links: Links) -> Links:
        weights = (self.shared + self.by_role).flatten()
        spans, reader = context.passage_spans(links.mentions.spans), context.passage.trait_reader
        neighbours = names = None
        if self.in_clause is not None:
            weights = torch.cat([weights, self.in_clause])
            neighbours = clause_neighbours(reader.document, spans, reader.language)
        if self.name_weights is not None:
            weights = torch.cat([weights, self.name_weights])
            names = [name_parts(reader, span) for span in spans]
        candidates, scores = links.candidates, links.scores[:, 1:]
        walk = Walk(weights.detach().cpu().numpy(), self._rules, self._floor, neighbours, names)
        traits = _traits(reader, spans, links.mentions.scores.tolist())
        walk.run(traits, scores.detach().cpu().numpy(), candidates.indices.cpu().numpy())
        # The same sums again, this time with their gradient. Every weight has one, if only of 0.
        features, outcomes = context.tensor(walk.features).long(), context.tensor(walk.outcomes)
        bonuses = pad(weights[features].sum(dim=-1).flatten(), (EXCLUDED + 1, 0))
        scores = scores + bonuses.index_select(0, outcomes.flatten()).view_as(scores)
        scores = scores.masked_fill(outcomes == EXCLUDED, -CERTAIN)

        # One more column: the last mention of the same speaker, however far back that is.
        anchors = context.tensor(walk.anchors)[:, None]
        places = torch.arange(len(anchors), device=anchors.device)[:, None]
        is_anchored = anchors >= 0
        with_anchors = Candidates(
            torch.cat([candidates.indices, torch.where(is_anchored, anchors, places)], dim=1),
            torch.cat([candidates.mask, is_anchored], dim=1),
            reach=len(anchors),
        )
        certain = torch.full_like(anchors, CERTAIN, dtype=scores.dtype)
        scores = torch.cat([scores, certain.masked_fill(~is_anchored, -torch.inf)], dim=1)
        return replace(links, candidates=with_anchors, scores=pad(scores, (1, 0)))


def _traits(reader: TraitReader, spans: list[Span], scores: list[float]) -> list[Traits]:
    """Of overlapping spans with a speaker's name, as `Ida` and `Ida 's`, only the best counts."""
    found = [reader.read(span) for span in spans]
    last = None  # the latest span that names a speaker
    for index, traits in enumerate(found):
        if not traits.speaker or traits.role == Role.ME:
            continue
        if scores[index] < _LEAST_NAME_SCORE:
            found[index] = replace(traits, speaker=None)
        elif last is not None and spans[index][0] <= spans[last][1]:
            worse, last = sorted((last, index), key=scores.__getitem__)
            found[worse] = replace(found[worse], speaker=None)
        else:
            last = index
    return found
