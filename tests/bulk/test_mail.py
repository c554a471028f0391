"""E-mails and mailboxes are read whole, and a fault costs only its own header or message."""

import base64
from contextlib import suppress
from email.message import EmailMessage
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo.bulk import inputs
from coref_zoo.bulk.mail import mail_text
from coref_zoo.discourse.reading import layout_of
from coref_zoo.errors import CorefZooError

IDA = "From: Ida Berg <ida@example.org>\n"
NORA = "From: Nora Vik <nora@example.org>\n\nI oiled the hinges.\n"


def text_of(source):
    return mail_text(source.encode("utf-8", "surrogateescape"), "a.eml")


def multipart(kind, *parts):
    body = "".join(f"--{kind}\n{part}\n" for part in parts)
    return f"Content-Type: multipart/{kind}; boundary={kind}\n\n{body}--{kind}--\n"


@pytest.mark.parametrize("charset, transfer", [("koi8-r", "base64"), ("utf-8", "quoted-printable")])
@pytest.mark.parametrize("name", ["a.eml", "1715000000.M1P2.host"])
def test_a_message_is_decoded(annotate, charset, transfer, name):
    message = EmailMessage()
    message["From"], message["To"] = "Ольга Смирнова <o@x.org>", "Олег <d@x.org>"
    message.set_content("Я жду\nОльга", charset=charset, cte=transfer)
    message.add_alternative("<p>Я жду</p>", subtype="html")
    message.add_attachment(b"\0\1", maintype="image", subtype="png")
    Path(name).write_bytes(message.as_bytes())
    [answer] = annotate(name)
    assert answer["text"] == "From: Ольга Смирнова <o@x.org>\nTo: Олег <d@x.org>\n\nЯ жду\nОльга\n"
    assert [mention["text"] for mention in answer["mentions"]] == ["Ольга Смирнова", "Ольга"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_eml_file_may_be_plain_text(encoding):
    text = "From: Ольга <o@x.org>\n\nЯ жду"
    assert mail_text(text.replace("\n", "\r\n").encode(encoding), "a.eml") == text


@pytest.mark.parametrize(
    "header, shown",
    [
        ("To: tom@", "To: tom@\n"),
        ("To: Tom <t@x.org>;\n Eva <e@x.org>", "To: Tom <t@x.org>; Eva <e@x.org>\n"),
        ("To: Tom\nto: Eva", "To: Tom\nTo: Eva\n"),
        ("Subject: =?iso-8859-1?q?Nora=92s?= gate", "Subject: Nora’s gate\n"),
        ("Subject: =?utf-8?b?A?=", "Subject: =?utf-8?b?A?=\n"),
        ("Subject: Caf\udce9", "Subject: Caf\ufffd\n"),
        ("Date: never", "Date: never\n"),
        ("this is no header", ""),
        ("Content-Type: text/plain; charset=none; name*=a; name*1=b", ""),
        ("Content-Type: multipart/mixed", ""),
    ],
)
def test_an_odd_header_costs_no_more_than_itself(header, shown):
    source = f"{IDA}{header}\nContent-Transfer-Encoding: quoted-printable\n\nI=20left."
    assert text_of(source) == f"{IDA}{shown}\nI left."


@pytest.mark.parametrize(
    "label, codec, text",
    [("iso-8859-1", "cp1252", "Nora’s"), ("gb2312", "gbk", "镕"), ("us-ascii", "utf-8", "é")],
)
def test_a_charset_means_what_it_does_in_mail_programs(label, codec, text):
    head = f"Content-Type: text/plain; charset={label}\n\n"
    assert mail_text(head.encode() + text.encode(codec), "a.eml") == text


def test_every_text_is_read_once(caplog):
    both = multipart("alternative", "\n ", "Content-Type: text/html\n\n<p>She oiled it.</p>")
    attached = "Content-Disposition: attachment\n\n"
    parts = ["\nNora fixed it.", "Content-Type: image/png\n\nx", both, f"{attached}Notes"]
    source = multipart("mixed", *parts, f"{attached}\udcff")
    assert text_of(source) == "Nora fixed it.\n\nShe oiled it.\n\nNotes"
    assert "a.eml: an attached text" in caplog.text


@pytest.mark.parametrize(
    "inner",
    [
        f"\n{NORA}",
        f"Content-Transfer-Encoding: base64\n\n{base64.b64encode(NORA.encode()).decode()}",
    ],
)
def test_a_forwarded_message_has_its_own_writer(inner):
    parts = ["\nSee below.", f"Content-Type: message/rfc822\n{inner}", "\nI agree."]
    text = text_of(IDA + multipart("mixed", *parts))
    writers = {text[turn.start : turn.stop]: turn.speaker for turn in layout_of(text).turns}
    assert writers["See below."] == writers["I agree."] == "Ida Berg"
    assert writers["I oiled the hinges."] == "Nora Vik"


def test_html_is_read_as_it_is_shown():
    html = (
        "<html><head><title>x</title><style>p {}</style></head><![if !vml]>Hi&nbsp;<b>T</b>om,<br>"
        "I\nagree.<![endif]><div>Ida</div><blockquote><p>Why &amp; when?</p></blockquote><![ odd>"
    )
    expected = "Hi Tom,\nI agree.\nIda\n\n> Why & when?\n"
    assert text_of(f"Content-Type: text/html\n\n{html}") == expected


@pytest.mark.parametrize(
    "source, problem",
    [
        ("Content-Type: image/png\n\nx", "no text"),
        (f"{IDA}\n\udcff", "encoding that it declares"),
        (f"{IDA}Content-Type: application/pkcs7-mime\n\nx", "encrypted"),
        ("Content-Type: text/plain; charset*=a; charset*1=b\n\nx", "damaged"),
    ],
)
def test_an_unreadable_message_says_why(source, problem):
    with pytest.raises(CorefZooError, match=problem):
        text_of(source)


@pytest.mark.parametrize(
    "name, envelope, encoding, line_end",
    [
        ("a.mbox", "From ida@example.org Mon May  6 09:00:00 2024", "utf-8", "\r"),
        ("a.mbox", "From 17@xxx Mon May 06 09:00:00 +0000 2024", "utf-16", "\n"),
        ("Inbox", "From ", "utf-8-sig", "\r\n"),
    ],
)
def test_a_mailbox_is_many_documents(annotate, name, envelope, encoding, line_end):
    bodies = ["Hi.\n\nFrom now on\nNote: I stay.\n>From here.", "Bad", "Bye."]
    box = "".join(f"{envelope}\n{IDA}\n{body}\n\n" for body in bodies)
    box = box.replace("\nBad", "Content-Type: application/pkcs7-mime\n\nx")
    Path(name).write_text(box, encoding, newline=line_end)
    first, second, third = annotate(name)
    assert [one["id"] for one in (first, second, third)] == [f"{name}:{n}" for n in (1, 2, 3)]
    assert first["text"].split("\n\n")[1:] == ["Hi.", "From now on\nNote: I stay.\nFrom here.\n"]
    assert "encrypted" in second["error"] and "Bye." in third["text"]


def test_any_failure_of_a_reader_costs_only_its_file(annotate, monkeypatch):
    monkeypatch.setattr(inputs, "read_table", lambda *_: [][0])
    Path("a.csv").write_text("text\nNora left.")
    Path("b.txt").write_text("Nora left.")
    failed, answered = annotate("a.csv", "b.txt")
    assert "IndexError" in failed["error"] and answered["text"] == "Nora left."


WORDS = st.text("abéЯ’=?<& ", min_size=1, max_size=120).map(lambda text: f"a{text}z")


@given(st.lists(WORDS, min_size=1, max_size=3), st.sampled_from(["base64", "quoted-printable"]))
def test_the_texts_of_a_written_message_are_read_back(texts, transfer):
    message = EmailMessage()
    message.set_content(texts[0], cte=transfer)
    for text in texts[1:]:
        message.add_attachment(text, cte=transfer, disposition="inline")
    assert mail_text(message.as_bytes(), "a.eml") == "\n\n".join(texts) + "\n"


PIECES = ["To: ", "Content-Type: ", "text/html", "message/rfc822", "multipart/mixed; boundary=b"]
PIECES += ["\n", "\n\n", "--b\n", "; charset", "*", "=", "=?utf-8?b?", "?=", "\udcff", "\0", "<!["]


@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join))
def test_any_bytes_give_a_text_or_one_clear_error(source):
    with suppress(CorefZooError):
        assert text_of(source).strip()
