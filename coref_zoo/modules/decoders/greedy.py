"""Decoders that link each mention, in text order, to its best antecedent or chain."""

import math

import numpy as np
import torch
from torch import Tensor

from coref_zoo.inference.decisions import Decision
from coref_zoo.modules.decoders.base import Decoder
from coref_zoo.modules.structures import BlockwiseTensor, Context, Links, blocks


@Decoder.register("best_antecedent")
class BestAntecedent(Decoder):
    """Links each mention to its best candidate, if that scores above 0.

    A given mention is reported even if it is unlinked. With `singletons`, so is any span whose
    mention score is above 0; the detection objective is what gives that score its meaning.

    With `drop_rivals`, a mention has one span. Of two spans that start or end together, the less
    likely is left out if both are in one chain, or if it is an unsure singleton with the other's
    head. Given mentions all stay, and so do those in the scheme `ancora`, which marks both.
    """

    def __init__(self, singletons: bool = False, drop_rivals: bool = False) -> None:
        super().__init__()
        self.singletons, self.drop_rivals = singletons, drop_rivals

    def _choose(self, links: Links) -> Tensor:
        """(K,): each mention's column of the link table."""
        return links.scores.argmax(dim=1)

    def forward(self, context: Context, links: Links) -> list[Decision]:
        columns = self._choose(links)
        chosen = links.candidates.indices.gather(1, (columns[:, None] - 1).clamp(min=0))[:, 0]
        antecedents = torch.where(columns > 0, chosen, -1).tolist()
        chains: list[int] = []
        for index, antecedent in enumerate(antecedents):
            chains.append(index if antecedent < 0 else chains[antecedent])
        log_odds = _log_odds(links, context.tensor(chains).long(), columns == 0).tolist()
        alone = ((links.mentions.scores > 0) & self.singletons) | links.proposals.given
        spans = context.passage_spans(links.mentions.spans)
        return [
            Decision(span, None if antecedent < 0 else spans[antecedent], odds, stands_alone)
            for span, antecedent, odds, stands_alone in zip(
                spans, antecedents, log_odds, alone.tolist(), strict=True
            )
        ]


@Decoder.register("best_chain")
class BestChain(BestAntecedent):
    """Links each mention to the chain A with the highest log sum_{j in A} exp s(i, j), if above 0.

    The marginal likelihood trains that sum, and not any one score: a chain's mentions may share
    the probability so that each alone loses to a rival. The antecedent is the chain's best mention.
    """

    def _choose(self, links: Links) -> Tensor:
        table = links.scores.detach()[:, 1:]
        may_link = (table.logsumexp(dim=1) > 0).cpu().numpy()
        scores, candidates = table.cpu().numpy(), links.candidates.indices.cpu().numpy()
        chains, columns = np.arange(len(scores)), np.zeros(len(scores), dtype=np.int64)
        for index in np.flatnonzero(may_link):
            rivals = chains[candidates[index]]
            if (column := best_chain_column(scores[index], rivals)) is not None:
                chains[index], columns[index] = rivals[column], 1 + column
        return torch.as_tensor(columns, device=table.device)


def best_chain_column(scores: np.ndarray, chains: np.ndarray) -> int | None:
    """The best candidate of the best chain, given each candidate's score and chain. None if even
    that chain loses to "no antecedent"."""
    top = scores.max()
    if not top + math.log(len(scores)) > 0:
        return None
    members = np.sort(chains).searchsorted(chains)  # small numbers, equal for equal chains
    masses = np.bincount(members, np.exp(scores - top))
    best = masses.argmax()
    if math.log(masses[best]) + top <= 0:
        return None
    return int(np.where(members == best, scores, -np.inf).argmax())


def _log_odds(links: Links, chains: Tensor, is_new: Tensor) -> Tensor:
    """Candidates in one chain are not rivals, so their probabilities are added."""
    odds = BlockwiseTensor(len(chains))
    for rows in blocks(len(chains), 4096):
        same = chains[links.candidates.indices[rows]] == chains[rows, None]
        agrees, scores = torch.cat([is_new[rows, None], same], dim=1), links.scores[rows].detach()
        support = scores.masked_fill(~agrees, -torch.inf).logsumexp(dim=1)
        odds[rows] = support - scores.masked_fill(agrees, -torch.inf).logsumexp(dim=1)
    return odds.tensor.clamp(-30, 30)
