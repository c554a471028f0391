"""Markdown files, e-mails and chats in cells, through `annotate`."""

from email.message import EmailMessage
from pathlib import Path

import pytest

from coref_zoo import formats
from coref_zoo.bulk.mail import mail_text
from coref_zoo.discourse import reading
from coref_zoo.errors import CorefZooError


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


@pytest.mark.parametrize("charset, transfer", [("koi8-r", "base64"), ("utf-8", "quoted-printable")])
def test_an_eml_file_is_decoded(annotate, charset, transfer):
    message = EmailMessage()
    message["From"], message["To"] = "Ольга Смирнова <o@x.org>", "Олег <d@x.org>"
    message["X-Mailer"] = "none"
    message.set_content("Я жду\nОльга", charset=charset, cte=transfer)
    message.add_alternative("<p>Я жду</p>", subtype="html")
    message.add_attachment(b"\0\1", maintype="image", subtype="png")
    Path("a.eml").write_bytes(message.as_bytes())
    [answer] = annotate("a.eml")
    assert answer["text"] == "From: Ольга Смирнова <o@x.org>\nTo: Олег <d@x.org>\n\nЯ жду\nОльга\n"
    assert chains(answer) == [["Ольга Смирнова", "Ольга"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_eml_file_may_be_plain_text(encoding):
    text = "From: Ольга <o@x.org>\n\nЯ жду"
    assert mail_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "data, problem",
    [
        (b"Content-Type: text/html\n\n<p>Hi</p>", "no plain text"),
        (b"Content-Type: text/plain; charset=none\n\nHi", "encoding that it declares"),
        (b"From: a@x.org\n\n\xff", "encoding that it declares"),
    ],
)
def test_an_unreadable_eml_file_says_why(data, problem):
    with pytest.raises(CorefZooError, match=problem):
        mail_text(data)


def test_a_text_is_cut_once_and_written_with_its_speakers(annotate, tmp_path, monkeypatch):
    calls, tokenize = [], reading.tokenize
    monkeypatch.setattr(reading, "tokenize", lambda *a, **k: calls.append(a) or tokenize(*a, **k))
    (tmp_path / "in.txt").write_text("Ida: I left.\nTom: Why?\nIda: I hid.")
    first, again = (annotate("in.txt", output="out.conllu") for _ in range(2))
    assert first == again and first.count("# speaker = Ida") == 2 and len(calls) == 1
