"""Puts each zero, in text order, into its likeliest chain. Written mentions stay as they are."""

import math

import numpy as np

from coref_zoo.document import Span
from coref_zoo.formats.zeros import Zero
from coref_zoo.inference.decisions import Decision
from coref_zoo.modules.decoders.greedy import best_chain_column
from coref_zoo.modules.structures import Context, Mentions
from coref_zoo.modules.zero_linkers.base import ZeroLinker

_MARGIN = 1e-6  # keeps log odds finite


def decide_zeros(
    linker: ZeroLinker, context: Context, mentions: Mentions, decisions: list[Decision]
) -> list[Zero]:
    """`decisions` has one for each of `mentions`."""
    logits = linker.detect(context).detach()
    words = (logits > 0).nonzero()[:, 0]
    if not len(words):
        return []
    links = linker.link(context, mentions, words)
    table, candidates = links.scores.detach().cpu(), links.indices.cpu().numpy()
    scores, shares = table[:, 1:].numpy(), table.softmax(dim=1).numpy()
    chains = np.array([*_chains(decisions), *range(len(decisions), len(decisions) + len(words))])
    found = zip((words + context.offset).tolist(), logits[words].sigmoid().tolist(), strict=True)
    zeros: list[Zero] = []
    for row, (word, is_there) in enumerate(found):
        rivals = chains[candidates[row]]
        column = best_chain_column(scores[row], rivals)
        mention, first, share = None, word, 1.0
        if column is not None:
            chains[len(decisions) + row] = rivals[column]
            share = shares[row, 1:][rivals == rivals[column]].sum()
            if (chosen := candidates[row, column]) < len(decisions):
                mention = decisions[chosen].span
            else:
                earlier = zeros[chosen - len(decisions)]
                mention, first = earlier.mention, earlier.first
        right = min(max(is_there * float(share), _MARGIN), 1 - _MARGIN)
        log_odds = math.log(right / (1 - right))
        zeros.append(Zero(word, mention, first, log_odds=log_odds))
    fitted = linker.calibration.probabilities([zero.log_odds for zero in zeros])
    return [zero._replace(probability=p) for zero, p in zip(zeros, fitted, strict=True)]


def _chains(decisions: list[Decision]) -> list[int]:
    """For each mention, the number of its chain's first."""
    chain_of: dict[Span | None, int] = {}
    for number, decision in enumerate(decisions):
        chain_of[decision.span] = chain_of.get(decision.antecedent, number)
    return list(chain_of.values())
