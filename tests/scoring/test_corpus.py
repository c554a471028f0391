from dataclasses import replace

import pytest

from coref_zoo.document import Mention
from coref_zoo.errors import CorefZooError
from coref_zoo.scoring import score_corpus, score_document
from coref_zoo.scoring.responses import pair_documents
from tests.scoring.helpers import annotated, document


def corpus(format, **fields):
    return [
        document([[0, 1]], "Ida she | left", "a", format=format, **fields),
        document([[1, 2]], "so Tom he", "b", format=format, **fields),
    ]


def recall(key, response, **settings):
    return score_corpus(key, response, **settings).scores()["muc"]["recall"]


@pytest.mark.parametrize("format", ["conll2012", "corefud"])
def test_documents_are_paired_by_id_or_else_by_position(format, caplog):
    key = corpus(format)
    assert recall(key, key[::-1]) == 1
    assert recall(key + key, key[::-1] + key) == 1
    unnamed = [replace(d, id="made up", named=False) for d in corpus("jsonlines")]
    assert recall(key, unnamed) == recall(unnamed, key) == recall(key, [key[0], unnamed[1]]) == 1
    parts = [replace(d, id=f"{d.id}_0") for d in corpus("jsonlines")]
    assert recall(key, parts) == recall(parts, key) == 1
    assert not caplog.messages


def test_files_in_the_same_order_are_read_in_step():
    response = iter(corpus("jsonlines"))
    next(pair_documents(corpus("conll2012"), response, "key", "response", []))
    assert [d.id for d in response] == ["b"]


DIFFERENCES = [
    (lambda d: d[:1], "lacks the key's document 'b'", 0.5),
    (lambda d: [*d, replace(d[0], id="c")], "document 'c' that the key lacks", 1),
    (
        lambda d: [annotated(d[0], text=["Ida", "she", "came"]), d[1]],
        "document 'a': word 1 of the key's sentence 2 is 'left', but the response has 'came'",
        1,
    ),
    (lambda d: [document([[0, 1]], "Ida she", "a"), d[1]], "ends after 2 words", 1),
    (lambda d: [d[0], document([[1, 3]], "so Tom he too", "b")], "goes on with 'too'", 0.5),
]


@pytest.mark.parametrize(("change", "message", "expected"), DIFFERENCES)
def test_the_first_difference_is_a_warning_or_with_a_corefud_key_an_error(
    change, message, expected, caplog
):
    response = change(corpus("jsonlines"))
    assert recall(corpus("conll2012"), response) == expected
    assert [message in logged for logged in caplog.messages] == [True]
    with pytest.raises(CorefZooError, match=message):
        score_corpus(corpus("corefud"), response)


def test_sentences_must_agree_only_between_corefud_files():
    def named(base, id):
        return replace(base, sentences=tuple(replace(s, id=id) for s in base.sentences))

    key = named(corpus("corefud")[0], "s1")
    flat = document([[0, 1]], "Ida she left", "a", format="jsonlines")
    assert recall([key], [flat]) == 1
    with pytest.raises(CorefZooError, match="sentence 1 has 2 words in the key, but 3"):
        score_corpus([key], [replace(flat, format="corefud")])
    with pytest.raises(CorefZooError, match="sentence 1 is 's1' in the key, but 'x'"):
        score_corpus([key], [named(key, "x")])


def test_a_word_spelled_as_columns_need_is_the_same_word():
    key = annotated(corpus("corefud")[0], text=["New York", "it", "left"])
    assert recall([key], [annotated(key, text=["New_York", "it", "left"])]) == 1


def test_nothing_to_score_is_an_error_and_not_zero():
    full = corpus("conll2012")
    bare = [replace(d, chains=()) for d in full]
    for key, response, message in [
        ([], full, "the key holds no documents"),
        (full, [], "the response holds no documents"),
        (bare, full, "the key has no mentions"),
    ]:
        with pytest.raises(CorefZooError, match=message):
            score_corpus(key, response)


def test_a_zero_that_has_a_plain_cause_is_explained(caplog):
    score_corpus([document([[0], [1]])], [document([])], singletons="drop")
    assert "only singletons" in caplog.text
    assert "the response has no mentions" in caplog.text


@pytest.mark.parametrize(
    ("format", "rule"), [("conll2012", "Only the first copy"), ("corefud", "Every copy")]
)
def test_a_repeated_span_is_named_by_the_corpus_but_not_by_a_document(format, rule, caplog):
    key = corpus(format)[0]
    response = key.with_clusters([[(0, 0), (1, 1)], [(1, 1), (2, 2)]])
    counts = score_document(key, response)
    assert not caplog.messages
    assert score_corpus([key], [response]) == counts
    assert f"the response repeats the span [1, 1] 'she' in document 'a'. {rule}" in caplog.text


def test_the_eleventh_removal_over_all_documents_is_refused_as_by_scorer_pl():
    key, response = document([[0, 1]], format="conll2012"), document([[0, 1], [1]])
    assert recall([key] * 10, [response] * 10) == 1
    with pytest.raises(CorefZooError, match="more than 10 times"):
        score_corpus([key] * 11, [response] * 11)
    assert recall([replace(key, format="jsonlines")] * 11, [response] * 11) == 1
    repeating_key = document([[1], [0, 1]], format="conll2012")
    assert recall([repeating_key] * 11, [response] * 11) == 1


@pytest.mark.parametrize(
    ("format", "heads", "parents", "message"),
    [
        ("corefud", (1,), [2, 3, 0], "they come from the key"),
        ("corefud", (1,), [None] * 3, "no dependency tree to take them from"),
        ("corefud", (), [2, 3, 0], "as in corefud-scorer"),
        ("conll2012", (), [None] * 3, "neither heads nor a dependency tree"),
    ],
)
def test_missing_heads_are_reported_when_they_matter(format, heads, parents, message, caplog):
    key = document([[Mention(0, 1, heads)]], "the ferry sank", format=format)
    key = annotated(key, parent=parents)
    response = key.with_clusters([[(1, 2)]])
    score_corpus([key], [response])
    assert not caplog.messages
    score_corpus([key], [response], match="head")
    assert message in caplog.text
