"""Losses and decoding on one link table, worked out on paper.

mention  chain  no antecedent  the mention before  two before
0        A      0
1        none   0              0.5 (false)
2        A      0              2.0 (false)         -1.0 (true)
3        A      0              -0.5 (true)         -3.0 (false)
"""

from dataclasses import replace
from math import exp, inf, log

import pytest
import torch
from torch.nn.functional import pad

from coref_zoo.dataset_readers.passage import Gold, Passage
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.inference.decisions import clusters_of
from coref_zoo.modules import objectives
from coref_zoo.modules.candidate_selectors import Nearest
from coref_zoo.modules.decoders import BestAntecedent, BestChain
from coref_zoo.modules.objectives.targets import targets_for
from coref_zoo.modules.structures import Context, Links, Mentions, Proposals

TABLE = [[0, -inf, -inf], [0, 0.5, -inf], [0, 2.0, -1.0], [0, -0.5, -3.0]]
DOCUMENT = Document.from_words([list("abcde")]).with_clusters([[(0, 0), (2, 2), (3, 3)]])
CONTEXT = Context(Passage(DOCUMENT, "en"), 0, torch.zeros(5, 1), torch.zeros(5, 1))


def links(table=TABLE, given=False):
    spans, scores = torch.arange(5)[:, None].repeat(1, 2), torch.tensor([-1.0, -2, 0, 3, 1])
    mentions = Mentions(spans[:4], scores[:4], torch.zeros(4, 1))
    table = torch.tensor(table, requires_grad=True)
    return Links(Proposals(spans, scores, given), mentions, Nearest(2)(mentions), table)


def loss(objective, table=TABLE):
    found = links(table)
    value = objective(found, targets_for(found, Gold(DOCUMENT), CONTEXT))
    if value.requires_grad:
        assert torch.autograd.grad(value, found.scores)[0].isfinite().all()
    return value.item()


def sigmoid(x):
    return 1 / (1 + exp(-x))


def test_marginal_likelihood():
    chances = [
        1 / (1 + exp(0.5)),
        exp(-1) / (1 + exp(2) + exp(-1)),
        exp(-0.5) / (1 + exp(-0.5) + exp(-3)),
    ]
    assert loss(objectives.MarginalLikelihood()) == pytest.approx(-sum(map(log, chances)))


def test_detection_counts_the_pruned_span_too():
    chances = [sigmoid(-1), 1 - sigmoid(-2), sigmoid(0), sigmoid(3), 1 - sigmoid(1)]
    assert loss(objectives.Detection()) == pytest.approx(-sum(map(log, chances)))


def test_detection_gives_a_noun_phrase_outside_the_chains_its_own_label():
    tokens = list(DOCUMENT.tokens)
    for index in (3, 4):  # the first is in a chain, and keeps its label of 1
        tokens[index] = replace(tokens[index], upos="NOUN", parent=0, deprel="root")
    gold, found = Gold(replace(DOCUMENT, tokens=tuple(tokens))), links()
    objective = objectives.Detection(noun_phrases=0.25)
    value = objective(found, targets_for(found, gold, CONTEXT)).item()
    change = 0.25 * (log(1 - sigmoid(1)) - log(sigmoid(1)))
    assert value == pytest.approx(loss(objectives.Detection()) + change)
    assert loss(objective) == pytest.approx(loss(objectives.Detection()))  # without trees


def test_a_noun_phrase_label_is_a_probability():
    with pytest.raises(CorefZooError, match="noun_phrases is 2"):
        objectives.Detection(noun_phrases=2)


def test_pair_cross_entropy():
    chances = [1 - sigmoid(0.5), 1 - sigmoid(2), sigmoid(-1), sigmoid(-0.5), 1 - sigmoid(-3)]
    assert loss(objectives.PairCrossEntropy()) == pytest.approx(-sum(map(log, chances)))


def test_max_margin_charges_each_kind_of_error_its_cost():
    false_anaphor, wrong_link, false_new = 0.4 * (1 + 0.5), 1.0 * (1 + 2 + 1), 0.8 * (1 + 0.5)
    assert loss(objectives.MaxMargin()) == pytest.approx(false_anaphor + wrong_link + false_new)
    # At a cost of 3, mention 2's false new, 3 * (1 + 1), outweighs its wrong link.
    assert loss(objectives.MaxMargin(false_new=3)) == pytest.approx(false_anaphor + 6 + 3 * 1.5)


def test_max_margin_is_zero_only_past_the_margin():
    table = [[0, -inf, -inf], [0, -1.0, -inf], [0, 0.5, 1.5], [0, 4.0, 2.0]]
    assert loss(objectives.MaxMargin(), table) == 0
    table[3][2] = 3.25
    assert loss(objectives.MaxMargin(), table) == pytest.approx(0.25)


def test_decoding_links_only_above_zero_and_reports_singletons_when_asked():
    chain = [(0, 0), (1, 1), (2, 2)]
    decisions = BestAntecedent()(CONTEXT, links())
    assert clusters_of(decisions) == [chain]
    assert decisions[2].log_odds == pytest.approx(log(exp(2) + exp(-1)))  # both are in its chain
    assert clusters_of(BestAntecedent(singletons=True)(CONTEXT, links())) == [chain, [(3, 3)]]
    assert clusters_of(BestAntecedent()(CONTEXT, links(given=True))) == [chain, [(3, 3)]]


def test_a_chain_wins_by_the_sum_of_its_mentions():
    # Each of 0 and 1 loses to "no antecedent", but 2 exp(-0.5) is above exp(0).
    table = [[0, -inf, -inf], [0, 3.0, -inf], [0, -0.6, -0.4], [0, -0.8, -0.8]]
    assert clusters_of(BestAntecedent()(CONTEXT, links(table))) == [[(0, 0), (1, 1)]]
    decisions = BestChain()(CONTEXT, links(table))
    assert [decision.antecedent for decision in decisions] == [None, (0, 0), (0, 0), None]
    assert decisions[2].log_odds == pytest.approx(log(exp(-0.6) + exp(-0.4)))


@pytest.mark.parametrize("seed", range(5))
def test_best_chain_agrees_with_its_plain_version(seed):
    torch.manual_seed(seed)
    spans = torch.arange(60)[:, None].repeat(1, 2)
    mentions = Mentions(spans, torch.zeros(60), torch.zeros(60, 1))
    candidates = Nearest(9)(mentions)
    scores = (1.5 * torch.randn(60, 9) - 2).masked_fill(~candidates.mask, -inf)
    table = Links(
        Proposals(spans, mentions.scores, True), mentions, candidates, pad(scores, (1, 0))
    )
    context = replace(CONTEXT, passage=Passage(Document.from_words([["a"] * 60]), "en"))

    chains = []
    for i, row in enumerate(scores.tolist()):
        masses = [sum(exp(row[i - j - 1]) for j, _ in chain if i - j <= 9) for chain in chains]
        if max(masses, default=0) > 1:
            chains[masses.index(max(masses))].append((i, i))
        else:
            chains.append([(i, i)])
    assert clusters_of(BestChain()(context, table)) == chains
    assert clusters_of(BestAntecedent()(context, table)) != chains


def test_chains_that_share_a_span_are_merged_for_training():
    document = DOCUMENT.with_clusters(
        [[(0, 0), (1, 1)], [(2, 2), (3, 3)], [(3, 3), (1, 1)], [(4, 4)]]
    )
    chains = list(Gold(document).chain_of.values())
    assert len(set(chains[:4])) == 1 and chains[4] != chains[0]
