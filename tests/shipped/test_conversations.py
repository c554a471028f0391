"""Chats, e-mails and Markdown with the shipped models."""

from pathlib import Path

import pytest
import spacy

from coref_zoo.integrations import spacy_component
from tests.shipped.helpers import chains, shipped

pytestmark = pytest.mark.usefixtures("encoders")


def text_of(name):
    return Path("fixtures/texts", name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "model, name, expected",
    [
        ("en", "chat_en.txt", ["mike mike i my", "sara sara", "raj he raj raj i"]),
        (
            "en",
            "email_en.txt",
            ["Priya Nair I I I Priya Priya you", "Tom Becker Tom you you Tom Becker I"],
        ),
        ("ru", "email_ru.txt", ["Ольга Смирнова Я Я я Ольга", "Дмитрий Козлов Дмитрий Вы"]),
        (
            "ru",
            "meeting_ru.txt",
            ["Анна Я ты Анна Анна", "Борис Борис Я мой Борис я", "Катя Она Катя я Я"],
        ),
    ],
)
def test_each_person_has_their_own_chain(model, name, expected):
    found = [" ".join(words) for kind, words in chains(model, text_of(name)) if kind == "person"]
    assert set(expected) <= set(found)


def test_turns_and_their_transcript_give_the_same_chains():
    turns = [
        {"speaker": "Pia", "text": "My laptop died."},
        {"speaker": "Raj", "text": "I can repair it."},
    ]
    found = chains("en", {"turns": turns})
    assert [words for _, words in found] == [["Pia", "My"], ["My laptop", "it"], ["Raj", "I"]]
    assert found == chains("en", "Pia: My laptop died.\nRaj: I can repair it.")


def test_markdown_keeps_its_code_links_and_markup():
    text = text_of("manual_en.md")
    resolved = shipped("en").predict({"text": text, "markup": "markdown"}).resolved
    assert "Sluice stores every message" in resolved
    assert text[text.index("```") : text.index(" write messages")] in resolved
    assert "[the admin guide](https://example.com/it/admin)" in resolved
    assert [resolved.count(mark) for mark in "*[]#|"] == [text.count(mark) for mark in "*[]#|"]


def test_spacy_finds_the_speakers(monkeypatch):
    monkeypatch.setattr(spacy_component, "load", lambda *_, **settings: shipped("en"))
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_zoo")
    doc = nlp("[10:02] <@pia> my laptop died\n[10:02] <raj> i can repair it")
    found = [[span.text for span in group] for group in doc.spans.values()]
    assert ["raj", "i"] in found and ["my laptop", "it"] in found
