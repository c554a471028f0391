"""Conversations and Markdown with the shipped models, whichever links they choose."""

import pytest

from tests.shipped.helpers import chains, shipped

pytestmark = pytest.mark.usefixtures("encoders")


@pytest.mark.parametrize(
    ("model", "lines"),
    [
        ("en", ["Pia: My laptop died.", "Raj: I can repair it."]),
        ("ru", ["Аня: Мой ноутбук сломался.", "Олег: Я могу его починить."]),
    ],
)
def test_turns_and_their_transcript_give_the_same_chains(model, lines):
    turns = [dict(zip(("speaker", "text"), line.split(": "), strict=True)) for line in lines]
    found = chains(model, {"turns": turns})
    assert found == chains(model, "\n".join(lines))
    assert {turn["speaker"] for turn in turns} <= {words[0] for _, words in found}


def test_markdown_keeps_its_code_links_and_markup(fixtures):
    text = (fixtures / "texts" / "manual_en.md").read_text(encoding="utf-8")
    inputs = {"text": text, "markup": "markdown", "edit_threshold": 0}
    resolved = shipped("en").predict(inputs).resolved
    assert resolved != text
    assert text[text.index("```") : text.rindex("```")] in resolved
    assert "[the admin guide](https://example.com/it/admin)" in resolved
    assert [resolved.count(mark) for mark in "*[]#|"] == [text.count(mark) for mark in "*[]#|"]
