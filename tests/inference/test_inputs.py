"""The keys of an input, and the document that they make."""

import re

import pytest

from coref_zoo import CorefZooError
from coref_zoo.inference.documents import document_of
from coref_zoo.inference.inputs import parse_input


def read(inputs):
    return document_of(parse_input(inputs), lambda _: "ru")[0]  # its tokenizer needs no spaCy


def test_markup_applies_to_each_turn_and_not_to_names():
    turns = [{"speaker": "*A*", "text": "```\nit"}, {"speaker": "B", "text": "**I** do"}]
    document = read({"turns": turns, "markup": "markdown"})
    assert "".join(document.words) == "*A*:B:Ido"


@pytest.mark.parametrize(
    "inputs, problem",
    [
        ({"turns": "Ida: Hi"}, "not a list"),
        ({"turns": [["Ida", "Hi"]]}, "Turn 1 is"),
        ({"turns": [{"text": "Hi"}, {"speaker": "Ida"}]}, "`text` of turn 2 is missing"),
        ({"turns": [{"text": 5}]}, "not a string"),
        ({"turns": [{"speaker": ["Ida"], "text": "Hi"}]}, "`speaker` of turn 1"),
        ({"turns": [{"speaker": True, "text": "Hi"}]}, "`speaker` of turn 1"),
        ({"turns": [], "document": "Hi"}, "Give one of them"),
        ({"turns": [], "speakers": []}, "not `turns`"),
        ({"text": "Hi", "markup": "html"}, 'Give "markdown"'),
        ({"sentences": [["Hi"]], "markup": "markdown"}, "for raw text"),
        ({"text": "Hi", "treshold": 0.9}, "'treshold' is not a key of the input"),
        ({"text": "Hi", "treshold": 0.9}, "`edit_threshold`"),
        ({"sentences": [["Hi"]], "speaker": ["A"]}, "nearest is `speakers`"),
        ({"Text": "Hi"}, "nearest is `text`"),
        ({"text": "Hi", 5: "Ida"}, "under the input's `meta`"),
        ({"sentences": [["Hi"]], "clusters": [], "Rules": False}, "nearest is `rules`"),
        ({"turns": [{"speker": "Ida", "text": "Hi"}]}, "turn 1. The nearest is `speaker`"),
        ({"text": "Hi", "document": "Bye"}, "both `text` and `document`"),
        ({"text": "Hi", "document": ["Bye"]}, "both `text` and `document`"),
        ({"text": "Hi", "sentences": [["Bye"]]}, "both `text` and `sentences`"),
        ({"document": ["Hi"], "sentences": [["Bye"]]}, "both `document` and `sentences`"),
        ({"text": ["One text.", "Another."]}, "`pipe` takes many"),
        ({"text": "Hi", "details": "yes"}, "true or false"),
        ({"sentences": [["Hi"]], "conversation": True}, "`conversation` is for raw text"),
        ({"text": "Hi", "conversation": "no"}, "true, false or null"),
        *(
            ({"text": "Hi", "edit_threshold": bad}, "from 0 to 1")
            for bad in (2, True, "0.5", float("nan"))
        ),
    ],
)
def test_bad_input_gets_one_clear_error(inputs, problem):
    with pytest.raises(CorefZooError, match=re.escape(problem)):
        read(inputs)


@pytest.mark.parametrize(
    "inputs",
    [
        {"text": "Hi.", "document": "Hi."},
        {"text": "Hi.", "document": ["Hi", "."]},
        {"text": "Hi.", "document": None, "sentences": [["Hi", "."]]},
        {"doc_key": "a", "sentences": [["Hi", "."]], "clusters": [], "ner": []},
    ],
)
def test_texts_that_agree_and_a_corpus_line_are_taken(inputs):
    assert read(inputs).words == ["Hi", "."]


def test_words_are_never_searched_for_speakers():
    sentences = [["Ann", ":", "I", "left", "."], ["Bob", ":", "I", "too", "."]]
    document = read({"sentences": sentences})
    assert not document.labels and not any(token.speaker for token in document.tokens)


@pytest.mark.parametrize("unknown", [None, "", "-", "_"])
def test_an_unknown_speaker_is_spelled_as_in_a_corpus(unknown):
    document = read({"sentences": [["I", "left"], ["Why"]], "speakers": [unknown, "Ida"]})
    assert [token.speaker for token in document.tokens] == [None, None, "Ida"]
