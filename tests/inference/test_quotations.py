"""The quotations of a result."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo.inference.quotations import PRECISIONS
from coref_zoo.inference.resolver import Resolver
from tests.entities.helpers import marked_result
from tests.rules.stories import NaiveLinker

NAMES = ["Ann", "Bob"]


def quoted(inputs, names=NAMES, language="en", **options):
    result = Resolver(NaiveLinker(names, language), **options).predict(inputs)
    assert all(result.text[slice(*one.chars)] == one.text for one in result.quotations)
    return [(one.text, one.speaker, one.cue) for one in result.quotations]


def test_a_quotation_has_its_speakers_cluster_and_name():
    result = marked_result('"Go home," said {1 Ann Lund}. {2 Bob} sat. "Now," {1 she} added.')
    first, second = result.to_json()["quotations"]
    assert first == {
        "chars": [0, 10],
        "text": '"Go home,"',
        "cluster": 0,
        "speaker": "Ann Lund",
        "probability": PRECISIONS["remark"],
        "cue": "remark",
    }
    assert second == first | {"chars": [35, 41], "text": '"Now,"'}
    assert pickle.loads(pickle.dumps(result)).quotations == result.quotations


def test_the_authors_words_are_in_no_quotation():
    expected = [("“We knew,”", "Ann", "remark"), ("“that it was so.”", "Ann", "remark")]
    assert quoted("“We knew,” sighed Ann, “that it was so.”") == expected
    found = quoted("— Иди, — сказала Маша, — уже поздно.", ["Маша"], "ru")
    assert [one[:2] for one in found] == [("Иди,", "Маша"), ("уже поздно.", "Маша")]


@pytest.mark.parametrize("rules", [True, False])
def test_each_cue(rules):
    text = '"Are you in?" said Ann.\n\nBob looked up. "No, not yet."\n\n"Why not, then?"'
    found = [one[1:] for one in quoted(text, rules=rules)]
    assert found == [("Ann", "remark"), ("Bob", "action"), ("Ann", "turn")]


def test_with_no_other_cue_the_speaker_is_whom_the_model_took_for_i():
    text = 'Ann was there. It rained. "I am cold."'
    assert quoted(text) == [('"I am cold."', "Ann", "pronoun")]


def test_a_speaker_who_is_mentioned_once_has_a_cluster_only_with_names():
    for names, cluster in ((False, None), (True, 0)):
        [one] = Resolver(NaiveLinker(NAMES), names=names).predict('"Go," said Ann.').quotations
        assert (one.cluster, one.speaker) == (cluster, "Ann")


def test_an_unknown_speaker_has_no_probability_and_a_title_is_no_quotation():
    [one] = Resolver(NaiveLinker([])).predict('They read "Emma". "It is long."').quotations
    assert (one.text, one.cluster, one.speaker, one.probability) == ('"It is long."', None, None, 0)


def test_a_quotation_in_a_turn_is_not_that_speakers():
    turns = [{"speaker": "Bob", "text": 'Ann said, "It is late." Then came this: "Go to bed now."'}]
    assert [one[1] for one in quoted({"turns": turns})] == ["Ann", None]


def test_records_have_the_id_and_meta():
    inputs = {"text": '"Go," said Ann.', "id": 7, "meta": {"speaker": "x", "year": 1}}
    [row] = Resolver(NaiveLinker(NAMES)).predict(inputs).quotation_records()
    assert (row["id"], row["start"], row["end"], row["speaker"]) == (7, 0, 5, "Ann")
    assert (row["meta.speaker"], row["year"]) == ("x", 1)


PIECES = [*NAMES, "I", "you", "he", "said", *",.?:\"“”'‘’—«»「」", "\n\n", "Ann: "]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.sampled_from(["", " "]))
def test_quotations_are_in_order_and_apart(pieces, gap):
    result = Resolver(NaiveLinker(NAMES)).predict(gap.join(pieces))
    bounds = [bound for one in result.quotations for bound in one.chars]
    assert bounds == sorted(bounds)
    assert {one.cluster for one in result.quotations} <= {None, *range(len(result.clusters))}
