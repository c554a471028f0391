"""The sparse counts against each scorer's rules written out pair by pair."""

import pickle
from itertools import combinations, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo.scoring import Counts, score_document
from coref_zoo.scoring.counts import METRICS, TALLIES
from coref_zoo.scoring.metrics import count
from tests.scoring.helpers import document, scores


def chains(unique):
    return st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=5, unique=unique), max_size=4)


def last_chain(side):
    return {mention: index for index, chain in enumerate(side) for mention in chain}


def together(owner, a, b):
    return a in owner and owner[a] == owner.get(b)


def inner_pairs(side):
    return [pair for chain in side for pair in combinations(chain, 2)]


def outer_pairs(side):
    return [pair for a, b in combinations(side, 2) for pair in product(a, b)]


def muc(own, other):
    owner = last_chain(other)
    return sum(
        any(together(owner, m, later) for later in chain[i + 1 :])
        for chain in own
        for i, m in enumerate(chain)
    )


def bcub(own, other):
    owner = last_chain(other)
    return sum(together(owner, a, b) / len(c) for c in own for a, b in product(c, c))


def lea(own, other):
    owner, total = last_chain(other), 0
    for chain in own:
        if links := inner_pairs([chain]):
            total += len(chain) * sum(together(owner, *link) for link in links) / len(links)
        else:
            total += chain[0] in owner and len(other[owner[chain[0]]]) == 1
    return total


def ceaf(key, response, similarity):
    padded = response + [[]] * (len(key) - len(response))
    return max(
        sum(similarity(sum(m in r for m in k), k, r) for k, r in zip(key, order, strict=True))
        for order in permutations(padded, len(key))
    )


def common_tallies(key, response):
    n, m = sum(map(len, key)), sum(map(len, response))
    ceafm = ceaf(key, response, lambda shared, k, r: shared)
    ceafe = ceaf(key, response, lambda shared, k, r: 2 * shared / (len(k) + len(r)))
    ours, theirs = last_chain(key).keys(), last_chain(response).keys()
    return {
        "ceafm": (ceafm, n, ceafm, m),
        "ceafe": (ceafe, len(key), ceafe, len(response)),
        "lea": (lea(key, response), n, lea(response, key), m),
        "mentions": (len(ours & theirs), len(ours), len(ours & theirs), len(theirs)),
    }


def assert_tallies(counts, expected):
    for name, tally in zip(TALLIES, counts.tallies, strict=True):
        assert tuple(tally) == pytest.approx(expected[name]), name


@given(chains(unique=True), chains(unique=True))
def test_corefud_rules(key, response):
    n, m = sum(map(len, key)), sum(map(len, response))
    owner = last_chain(response)
    links = sum(together(owner, *pair) for pair in inner_pairs(key))
    apart = sum(a in owner and b in owner and owner[a] != owner[b] for a, b in outer_pairs(key))
    expected = common_tallies(key, response) | {
        "muc": (muc(key, response), n - len(key), muc(response, key), m - len(response)),
        "bcub": (bcub(key, response), n, bcub(response, key), m),
        "links": (links, len(inner_pairs(key)), links, len(inner_pairs(response))),
        "non_links": (apart, len(outer_pairs(key)), apart, len(outer_pairs(response))),
    }
    assert_tallies(count(key, response, corefud=True), expected)


@given(chains(unique=False), chains(unique=False))
def test_scorer_pl_rules_with_repeats_on_both_sides(key, repeating):
    owner, response = last_chain(key), []
    for chain in repeating:
        response.append([])
        for mention in chain:
            if mention not in owner or mention not in last_chain(response):
                response[-1].append(mention)
    response = [chain for chain in response if chain]
    n, m = sum(map(len, key)), sum(map(len, response))
    met = [(key[owner[x]], r) for r in response for x in r if x in owner]
    recalled = sum(sum(x in k for x in r) / len(k) for k, r in met)
    correct = sum(sum(x in k for x in r) / len(r) for k, r in met)
    expected = common_tallies(key, response) | {
        "muc": (muc(response, key), n - len(key), muc(response, key), m - len(response)),
        "bcub": (recalled, n, correct, m),
    }
    for name, pairs in (("links", inner_pairs), ("non_links", outer_pairs)):
        ours, theirs = ({frozenset(pair) for pair in pairs(side)} for side in (key, response))
        expected[name] = (len(ours & theirs), len(ours), len(ours & theirs), len(theirs))
    assert_tallies(score_document(document(key), document(repeating)), expected)


@pytest.mark.parametrize("format", ["conll2012", "corefud", "jsonlines", "rucor"])
@pytest.mark.parametrize("singletons", ["keep", "drop"])
def test_a_perfect_response_with_a_singleton(format, singletons):
    key = document([[0, 1], [2]], format=format)
    found = scores(key, key, singletons=singletons)
    assert found.pop("conll") == 1
    assert found == dict.fromkeys(METRICS, {"recall": 1, "precision": 1, "f1": 1})


@pytest.mark.parametrize(("format", "recall"), [("conll2012", 1 / 3), ("corefud", 1 / 6)])
def test_blanc_when_only_the_response_has_non_coreference_links(format, recall):
    found = scores(document([[0, 1, 2]], format=format), document([[0, 1], [2]]))
    assert found["blanc"]["recall"] == pytest.approx(recall)


def test_counts_pool_before_dividing_and_pickle():
    found = score_document(document([[0, 1]]), document([[0, 1]]))
    missed = score_document(document([[0, 1, 2, 3]]), document([]))
    invented = score_document(document([]), document([[0, 1]]))
    total = pickle.loads(pickle.dumps(Counts() + found + missed + invented))
    assert total.scores()["muc"] == pytest.approx(
        {"recall": 1 / 4, "precision": 1 / 2, "f1": 1 / 3}
    )
    assert type(total.scores()["conll"]) is type(total.scores()["lea"]["f1"]) is float
    assert Counts().scores()["blanc"] == {"recall": 0, "precision": 0, "f1": 0}


def test_links_of_a_huge_chain_are_counted_exactly():
    halves = [list(range(50_000)), list(range(50_000, 100_000))]
    counts = count([list(range(100_000))], halves, corefud=False)
    assert counts.scores()["blanc"]["recall"] == 49_999 / 99_999
