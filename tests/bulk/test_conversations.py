"""Markdown files and chats in cells, through `annotate`."""

from pathlib import Path

import pytest

from coref_zoo import formats
from coref_zoo.discourse import reading


def chains(answer):
    return [
        [mention["text"] for mention in answer["mentions"] if mention["cluster"] == number]
        for number in range(len(answer["clusters"]))
    ]


@pytest.mark.parametrize("name", ["a.md", "A.MD", "a.markdown"])
def test_a_markdown_file_is_read_as_markdown_and_its_answer_reads_back(annotate, name):
    text = "<p>Nora left</p>\n\n```\nShe\n```\n**She** ran"
    Path(name).write_text(text)
    [answer] = annotate(name)
    assert answer["document"] == ["Nora", "left", "She", "ran"]
    assert answer["mentions"][1]["chars"] == [32, 35]
    [document] = formats.read("out.jsonl")
    assert (document.text, document.tokens[2].chars) == (text, (32, 35))


def test_a_cell_may_hold_a_chat_and_a_record_may_say_that_it_does_not(annotate):
    Path("a.csv").write_text('id,text\n1,"Ann: I left\nBob: Why did you\nAnn: Guess"\n')
    Path("b.json").write_text(
        '[{"text": "Ann: I left\\nBob: Why did you\\nAnn: Guess", "conversation": false}]'
    )
    assert list(map(chains, annotate("a.csv", "b.json"))) == [[["Ann", "Ann"]], []]


def test_a_text_is_cut_once_and_written_with_its_speakers(annotate, tmp_path, monkeypatch):
    calls, tokenize = [], reading.tokenize
    monkeypatch.setattr(reading, "tokenize", lambda *a, **k: calls.append(a) or tokenize(*a, **k))
    (tmp_path / "in.txt").write_text("Ida: I left.\nTom: Why?\nIda: I hid.")
    first, again = (annotate("in.txt", output="out.conllu") for _ in range(2))
    assert first == again and first.count("# speaker = Ida") == 2 and len(calls) == 1
