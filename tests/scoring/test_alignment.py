from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo.document import Mention, Node
from coref_zoo.errors import CorefZooError
from coref_zoo.scoring import score_document
from coref_zoo.scoring.extents import Extent
from coref_zoo.scoring.twins import _within
from tests.scoring.helpers import annotated, document, scores, with_empty_nodes, zero

SPANS = st.lists(st.integers(0, 9), min_size=3, max_size=3).map(sorted)
FERRY = "the very old ferry sank | it was empty"
PARENTS = [4, 3, 4, 5, 0, 3, 3, 0]


def recall(key, response, match="exact", **settings):
    return scores(key, response, match=match, **settings)["mentions"]["recall"]


@pytest.mark.parametrize(
    ("mention", "accepted"),
    [
        (Mention(1, 3, (3,)), {"exact", "partial", "head"}),
        (Mention(1, 3, (1,)), {"exact", "partial"}),
        (Mention(2, 3, (3,)), {"partial", "head"}),
        (Mention(2, 3, (2,)), {"partial"}),
        (Mention(0, 4, (3,)), {"head"}),
        (Mention(1, 2, (2,)), set()),
    ],
)
@pytest.mark.parametrize("format", ["corefud", "rucor"])
def test_match_modes(format, mention, accepted):
    key, response = document([[Mention(1, 3, (3,))]], format=format), document([[mention]])
    assert {m for m in ("exact", "partial", "head") if recall(key, response, m)} == accepted


def test_near_matches_are_assigned_optimally_and_one_to_one():
    key = document([[Mention(0, 5, (2,)), Mention(1, 4, (4,))]], format="corefud")
    assert recall(key, document([[(2, 4), 2]]), "partial") == 1
    assert recall(key, document([[(2, 4)]]), "partial") == 0.5


def test_singletons_are_dropped_on_each_side_before_alignment():
    key, response = document([[0, 1], [2]]), document([[0], [1, 2]])
    assert recall(key, response) == 1
    found = scores(key, response, singletons="drop")["mentions"]
    assert found == {"recall": 0.5, "precision": 0.5, "f1": 0.5}


@pytest.mark.parametrize(("format", "precision"), [("conll2012", 1), ("corefud", 1 / 2)])
def test_a_span_in_two_response_chains(format, precision):
    found = scores(document([[0, 1], [2]], format=format), document([[0, 1], [1, 2]]))
    assert found["muc"]["precision"] == precision


def test_a_response_without_heads_takes_them_from_the_keys_tree():
    key = document([[Mention(0, 3, (3,)), Mention(5, 5, (5,))]], FERRY, format="corefud")
    response = document([[(1, 3), 5]], FERRY)
    assert recall(key, response, "head") == 0.5
    assert recall(annotated(key, parent=PARENTS), response, "head") == 1
    assert recall(annotated(key, parent=[2, 1, 4, 3, 0, 9, 9, 9]), response, "head") == 0.5


def test_the_keys_own_words_have_the_keys_head():
    key = annotated(document([[Mention(0, 3, (2,))]], FERRY, format="corefud"), parent=PARENTS)
    assert recall(key, key.with_clusters([[(0, 3)]]), "head") == 1


def test_a_corefud_key_without_heads_uses_first_words_despite_its_tree():
    key = annotated(document([[(0, 3)]], FERRY, format="corefud"), parent=PARENTS)
    assert recall(key, key.with_clusters([[(0, 1)]]), "head") == 1
    assert recall(key, key.with_clusters([[(1, 3)]]), "head") == 0
    assert recall(replace(key, format=None), key.with_clusters([[(1, 3)]]), "head") == 1


def test_a_gap_is_part_of_a_mention():
    gapped = Mention(0, 3, (3,), nodes=(Node(0, 1), Node(0, 4)))
    key = document([[gapped]], format="corefud")
    assert recall(key, key) == recall(key, document([[3]]), "partial") == 1
    assert recall(key, document([[(0, 3)]])) == recall(key, document([[(2, 3)]]), "partial") == 0


@pytest.mark.parametrize(
    ("node", "deps", "found"),
    [
        (Node(0, 0, 1), "5:nsubj", 1),
        (Node(0, 0, 1), "5:obj", 1),
        (Node(0, 0, 1), "4:nsubj", 0),
        (Node(1, 0, 1), "5:nsubj", 0),
        (Node(0, 0, 1), None, 0),
        (Node(0, 5, 1), None, 1),
    ],
)
def test_zeros_are_aligned_by_their_dependencies_within_a_sentence(node, deps, found):
    last = Node(0, 5, 1)
    key = with_empty_nodes(document([[zero(last, 4)]], FERRY), {last: "5:nsubj"})
    response = with_empty_nodes(document([[zero(node, 0)]], FERRY), {node: deps})
    assert recall(key, response) == found


def test_an_empty_node_inside_a_span_counts_only_between_corefud_files():
    plain = document([[(0, 3)]], FERRY, format="conll2012")
    enhanced = with_empty_nodes(plain, {Node(0, 2, 1): "5:conj"})
    assert recall(enhanced, plain) == recall(plain, enhanced) == 1
    assert recall(enhanced, replace(plain, format="corefud")) == 0


@pytest.mark.parametrize("match", ["exact", "partial", "head"])
@pytest.mark.parametrize("singletons", ["keep", "drop"])
def test_clusters_score_alike_on_the_key_and_in_a_prediction_without_sentences(match, singletons):
    node = Node(0, 2, 1)
    chains = [[Mention(0, 3, (3,)), zero(node, 1), Mention(5, 5, (5,))], [Mention(6, 7, (7,))]]
    key = with_empty_nodes(annotated(document(chains, FERRY), parent=PARENTS), {node: "5:obj"})
    clusters = [[(5, 5), (0, 3)], [(7, 7), (2, 3)]]
    predicted = document(clusters, FERRY.replace(" | ", " "), format="jsonlines")
    settings = {"match": match, "singletons": singletons}
    counts = score_document(key, key.with_clusters(clusters), **settings)
    assert counts == score_document(key, predicted, **settings)
    assert 0 < counts.scores()["conll"] < 1


@pytest.mark.parametrize("settings", [{"match": "fuzzy"}, {"singletons": True}])
def test_an_unknown_setting_is_refused(settings):
    with pytest.raises(CorefZooError, match="Use one of"):
        score_document(document([]), document([]), **settings)


@given(st.lists(SPANS), st.lists(SPANS))
def test_partial_matching_finds_each_response_within_a_key_and_around_its_head(key, response):
    ks, rs = ([Extent(a, b, b - a + 1, ((a, b),), h) for a, h, b in one] for one in (key, response))
    assert sorted(_within(ks, rs)) == [
        (i, j)
        for i, k in enumerate(ks)
        for j, r in enumerate(rs)
        if k.first <= r.first <= k.head <= r.last <= k.last
    ]
