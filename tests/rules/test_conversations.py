"""The rules that correct a model's links in a conversation."""

import numpy as np
import pytest
import spacy

from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.resolver import Resolver
from coref_zoo.integrations import spacy_component
from coref_zoo.lang import get_language


class GreedyLinker:
    """Takes pronouns and some nouns for mentions. It links each to the one before, or none."""

    needs_mentions, genres, schemes = False, (), ()

    def __init__(self, nouns=(), links=True, language="ru"):
        self.nouns, self.links, self.language = nouns, links, language

    def link(self, requests):
        pronoun = get_language(self.language).pronoun
        for request in requests:
            words = request.document.words
            spans = [(i, i) for i, word in enumerate(words) if pronoun(word) or word in self.nouns]
            before = [None, *spans] if self.links else [None] * len(spans)
            decisions = [Decision(a, b, 1.0, False) for a, b in zip(spans, before, strict=False)]
            yield Linked(decisions, np.maximum(np.arange(len(spans)) - 1, 0)[:, None], {})

    def probabilities(self, log_odds):
        return [1 / (1 + np.exp(-odds)) for odds in log_odds]


def resolver_of(**settings):
    linker = GreedyLinker(**settings)
    return Resolver(linker, language=linker.language)


def chains(inputs, **settings):
    result = resolver_of(**settings).predict(inputs)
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


@pytest.mark.parametrize("links", [True, False])
def test_speakers_that_come_with_the_words_need_no_labels(links):
    sentences = [["I", "owe", "you", "."], ["I", "trust", "you", "."]]
    found = chains({"sentences": sentences, "speakers": ["a", "b"]}, links=links)
    assert found == ["I you", "you I"]


def test_a_capital_after_a_label_does_not_make_i_a_numeral():
    assert chains("Ann: Then I met Charles I.\nBob: Did he bow?", links=False) == ["Ann I"]


@pytest.mark.parametrize("speaker", ["Ida Berg", "Ida_Berg", "IdaBerg"])
@pytest.mark.parametrize(("call", "expected"), [("Ms. Berg", ["I you"]), ("Mr. Berg", [])])
def test_a_turn_is_for_the_one_whom_it_calls(speaker, call, expected):
    sentences = [["I", "left"], ["Why"], [*call.split(), ",", "are", "you", "sure"]]
    inputs = {"sentences": sentences, "speakers": [speaker, "Tom", "Eva"]}
    assert chains(inputs, links=False) == expected


@pytest.mark.parametrize("marks", ['""', "''", "“”", "‘’", "«»"])
def test_a_quoted_i_is_not_the_speaker(marks):
    text = f"Ann: Tom said, {marks[0]}I will not come today.{marks[1]}\nBob: I know."
    assert chains(text, links=False, language="en") == ["Bob I"]


def test_turns_are_written_out_and_an_unknown_speaker_is_no_known_one():
    turns = [
        {"speaker": "<b>he</b>:", "text": "I sold it"},
        {"text": "I left"},
        {"speaker": None, "text": ""},
        {"speaker": 7, "text": "Bob: I stayed"},
    ]
    result = resolver_of(links=False).predict({"turns": turns})
    assert result.text == "<b>he</b>:: I sold it\nI left\n\n7: Bob: I stayed"
    starts = [result.document.tokens[start] for start in result.document.sentence_starts]
    assert [token.speaker for token in starts] == ["<b>he</b>:", None, "7"]
    assert chains({"turns": turns}, links=False) == ["<b>he</b>: I", "7 I"]
    assert chains({"turns": [{"speaker": "Ida", "text": "I did"}, turns[1]]}) == ["Ida I"]
    assert chains({"turns": []}) == []


def test_details_follow_the_corrected_links():
    inputs = {"text": "Ann: I sold my bike.\nBob: I liked it.\nAnn: I did not.", "details": True}
    answer = resolver_of(nouns=["bike"]).predict(inputs).to_json()
    rows = zip(answer["antecedent_indices"], answer["predicted_antecedents"], strict=True)
    links = [answer["top_spans"][row[column]] if column >= 0 else None for row, column in rows]
    for mention in answer["mentions"]:
        assert links[answer["top_spans"].index(mention["span"])] == mention["antecedent"]


@pytest.mark.parametrize(
    "name, expected",
    [
        ("chat_en.txt", ["mike mike i my", "sara sara", "raj raj i"]),
        ("email_en.txt", ["Priya Nair I I I Priya you", "Tom Becker Tom you you Tom Becker I"]),
        ("email_ru.txt", ["Ольга Смирнова Я Я я Ольга", "Дмитрий Козлов Дмитрий Вы"]),
        ("meeting_ru.txt", ["Анна Я Анна Анна", "Борис Борис Я мой Борис я", "Катя я Я"]),
    ],
)
def test_each_person_of_a_whole_chat_or_mail_has_their_own_chain(name, expected, fixtures):
    text = (fixtures / "texts" / name).read_text(encoding="utf-8")
    assert chains(text, links=False) == expected


def test_spacy_finds_the_speakers(monkeypatch):
    monkeypatch.setattr(spacy_component, "load", lambda *_, **settings: resolver_of())
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_zoo")
    doc = nlp("[10:02] <pia> my laptop died\n[10:02] <raj> i can help")
    found = [[span.text for span in group] for group in doc.spans.values()]
    assert found == [["pia", "my"], ["raj", "i"]]
