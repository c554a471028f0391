import random
from itertools import combinations

import pytest

from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Document, Mention
from coref_zoo.formats.zeros import Zero
from coref_zoo.inference.decisions import Decision, clusters_of
from coref_zoo.modules.decoders.rivals import without_rivals
from tests.helpers import build, instance_of, tensors


def decided(text, rows, zeros=None):
    """Each row has a span, its antecedent, the link's log odds and the span's probability."""
    passage = Passage(Document.from_words([text.split()]), "en")
    decisions = [Decision(span, antecedent, odds, p > 0.4) for span, antecedent, odds, p in rows]
    return without_rivals(passage, decisions, [row[-1] for row in rows], zeros)


TAYLOR = "poor Miss Taylor left and she wept"


@pytest.mark.parametrize(("outer", "inner", "kept"), [(0.8, 0.6, (0, 2)), (0.6, 0.8, (1, 2))])
def test_of_two_spans_in_one_chain_the_likelier_stays(outer, inner, kept):
    for antecedent in ((0, 2), (1, 2)):
        rows = [((0, 2), None, 3, outer), ((1, 2), (0, 2), 3, inner), ((5, 5), antecedent, 2, 1)]
        decisions, _ = decided(TAYLOR, rows)
        assert clusters_of(decisions) == [[kept, (5, 5)]]
        assert decisions[2] == Decision((5, 5), kept, 2, True)


def test_a_link_past_a_lost_span_is_as_weak_as_the_weaker_of_the_two():
    rows = [((0, 0), None, 5, 1), ((2, 4), (0, 0), 1, 0.5), ((3, 4), (2, 4), 6, 0.9)]
    decisions, _ = decided("Anne , poor Miss Taylor", rows)
    assert decisions[2] == Decision((3, 4), (0, 0), 1, True)


def test_a_pronoun_inside_a_mention_of_its_chain_stays():
    rows = [((0, 5), None, 3, 0.9), ((4, 4), (0, 5), 3, 0.8)]
    decisions, _ = decided("a man who lost his hat", rows)
    assert clusters_of(decisions) == [[(0, 5), (4, 4)]]


@pytest.mark.parametrize(
    ("text", "weaker", "probability", "stays"),
    [
        ("the garden , which slopes", (0, 1), 0.6, False),
        ("the garden , which slopes", (0, 1), 0.95, True),
        ("the gate of the garden", (3, 4), 0.6, True),
    ],
)
def test_a_singleton_gives_way_only_if_it_is_unsure_and_has_the_others_head(
    text, weaker, probability, stays
):
    decisions, _ = decided(text, sorted([((0, 4), None, 3, 0.99), (weaker, None, 3, probability)]))
    assert sorted(clusters_of(decisions)) == sorted([[(0, 4)]] + [[weaker]] * stays)


def test_a_zero_goes_to_the_span_that_stays():
    rows = [((0, 2), None, 3, 0.5), ((1, 2), (0, 2), 3, 0.9)]
    _, zeros = decided(TAYLOR, rows, [Zero(6, (0, 2), 6), Zero(3, None, 3)])
    assert [zero.mention for zero in zeros] == [(1, 2), None]


@pytest.mark.parametrize("seed", range(40))
def test_chains_lose_their_rivals_and_nothing_else(seed):
    chance = random.Random(seed)
    spans = sorted(chance.sample([(s, e) for s in range(7) for e in range(s, 7)], 14))
    rows = [
        (span, chance.choice([None, *spans[:number]]), 1, chance.uniform(0.9, 1))
        for number, span in enumerate(spans)
    ]
    probability_of = {row[0]: row[-1] for row in rows}
    expected = []
    for chain in clusters_of(Decision(*row[:3], True) for row in rows):
        staying = []
        for start, end in sorted(chain, key=probability_of.get, reverse=True):
            if all(start != other[0] and end != other[1] for other in staying):
                staying.append((start, end))
        expected.append(sorted(staying))
    decisions, _ = decided(TAYLOR, rows)
    assert [one.span for one in decisions] == spans
    assert sorted(clusters_of(decisions)) == sorted(expected)


def rivals_from_an_untrained_model(drop_rivals, given=None, scheme="ontonotes"):
    settings = {"model.decoder": {"drop_rivals": drop_rivals}, "model.schemes": [scheme]}
    model, reader, _ = build("biaffine", settings)
    model.decoder._choose = lambda links: links.candidates.mask[:, 0].long()  # one long chain
    instance = instance_of(reader, Document.from_words([TAYLOR.split()] * 5), given=given)
    (chains,) = model.eval()(**tensors(model, [instance]))["clusters"]
    assert chains
    pairs = (pair for chain in chains for pair in combinations(chain, 2))
    return [(one, other) for one, other in pairs if one[0] == other[0] or one[1] == other[1]]


def test_the_decoders_option_drops_the_rivals_that_a_model_found():
    assert rivals_from_an_untrained_model(drop_rivals=False)
    assert not rivals_from_an_untrained_model(drop_rivals=True)


def test_a_scheme_that_nests_a_chains_mentions_keeps_both():
    assert rivals_from_an_untrained_model(drop_rivals=True, scheme="ancora")


def test_given_mentions_all_stay():
    given = (Mention(0, 2), Mention(1, 2))
    assert rivals_from_an_untrained_model(drop_rivals=True, given=given) == [((0, 2), (1, 2))]
