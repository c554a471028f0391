"""Input keys for conversations, and the rules that correct a model's links in them."""

import re

import numpy as np
import pytest

from coref_zoo import CorefZooError
from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.requests import parse_request
from coref_zoo.inference.resolver import Resolver
from coref_zoo.text.pronouns import pronoun


class GreedyLinker:
    """Takes pronouns and some nouns for mentions. It links each to the one before, or none."""

    language, needs_mentions, genres, schemes = "ru", False, (), ()

    def __init__(self, nouns=(), links=True):
        self.nouns, self.links = nouns, links

    def link(self, requests):
        for request in requests:
            words = request.document.words
            spans = [(i, i) for i, word in enumerate(words) if pronoun(word) or word in self.nouns]
            before = [None, *spans] if self.links else [None] * len(spans)
            decisions = [Decision(a, b, 1.0, False) for a, b in zip(spans, before, strict=False)]
            yield Linked(decisions, np.maximum(np.arange(len(spans)) - 1, 0)[:, None], {})

    def probabilities(self, log_odds):
        return [1 / (1 + np.exp(-odds)) for odds in log_odds]


def chains(inputs, **settings):
    result = Resolver(GreedyLinker(**settings)).predict(inputs)
    return [
        " ".join(m.text for m in result.mentions if m.cluster == number)
        for number in range(len(result.clusters))
    ]


@pytest.mark.parametrize("links", [True, False])
@pytest.mark.parametrize(
    "text, expected",
    [
        ("pia: my laptop died\nraj: i can help you", ["pia my you", "raj i"]),
        ("Аня: Я жду тебя.\nОлег: А я нет.", ["Аня Я", "тебя Олег я"]),
        ("Hi Tom,\nI owe you my life.\nBest,\nIda", ["Tom you", "I my Ida"]),
        ("A: I left.\nBob: I too.\nCy: Bob, did you? I did.", ["A I", "Bob I you", "Cy I"]),
    ],
)
def test_people_are_together_and_apart_whatever_the_model_says(text, expected, links):
    assert chains(text, links=links) == expected


def test_a_name_in_the_talk_is_its_speaker_but_a_longer_name_is_not():
    text = "Катя: Я тут.\nОлег: Скажу Кате, и Катя Ильина узнает.\nИра: Хорошо."
    assert chains(text, nouns=["Кате", "Катя"], links=False) == ["Катя Я Кате"]


def test_a_quoted_i_is_not_the_speaker():
    text = 'Ann: Tom said, "I will not come today."\nBob: I know.'
    assert chains(text, links=False) == ["Bob I"]


def test_she_does_not_follow_a_label():
    text = "Ann: Where is Jen? Find her.\nBob: Gone.\nAnn: Call her."
    assert chains(text, nouns=["Jen", "Bob"]) == ["Ann Ann", "Jen her her"]


def test_turns_are_written_out_and_an_unknown_speaker_is_no_known_one():
    turns = [
        {"speaker": "<b>he</b>:", "text": "I sold it"},
        {"text": "I left"},
        {"speaker": None, "text": ""},
        {"speaker": 7, "text": "Bob: I stayed"},
    ]
    result = Resolver(GreedyLinker(links=False)).predict({"turns": turns})
    assert result.text == "<b>he</b>:: I sold it\nI left\n\n7: Bob: I stayed"
    starts = [result.document.tokens[start] for start in result.document.sentence_starts]
    assert [token.speaker for token in starts] == ["<b>he</b>:", None, "7"]
    assert chains({"turns": turns}, links=False) == ["<b>he</b>: I", "7 I"]
    assert chains({"turns": [{"speaker": "Ida", "text": "I did"}, turns[1]]}) == ["Ida I"]
    assert chains({"turns": []}) == []


def test_markup_applies_to_each_turn_and_not_to_names():
    turns = [{"speaker": "*A*", "text": "```\nit"}, {"speaker": "B", "text": "**I** do"}]
    document = parse_request({"turns": turns, "markup": "markdown"}, "ru").document
    assert "".join(document.words) == "*A*:B:Ido"


def test_details_follow_the_corrected_links():
    inputs = {"text": "Ann: I sold my bike.\nBob: I liked it.\nAnn: I did not.", "details": True}
    answer = Resolver(GreedyLinker(["bike"])).predict(inputs).to_json()
    rows = zip(answer["antecedent_indices"], answer["predicted_antecedents"], strict=True)
    links = [answer["top_spans"][row[column]] if column >= 0 else None for row, column in rows]
    for mention in answer["mentions"]:
        assert links[answer["top_spans"].index(mention["span"])] == mention["antecedent"]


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
        ({"text": "Hi", "conversation": "no"}, "true, false or null"),
        *(({"text": "Hi", "edit_threshold": bad}, "from 0 to 1") for bad in (2, True, "0.5")),
    ],
)
def test_bad_input_gets_one_clear_error(inputs, problem):
    with pytest.raises(CorefZooError, match=re.escape(problem)):
        parse_request(inputs, "ru")


def test_words_are_never_searched_for_speakers():
    sentences = [["Ann", ":", "I", "left", "."], ["Bob", ":", "I", "too", "."]]
    document = parse_request({"sentences": sentences}, "ru").document
    assert not document.labels and not any(token.speaker for token in document.tokens)
