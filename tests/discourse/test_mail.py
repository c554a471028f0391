"""Who writes each message of an e-mail, and to whom."""

from itertools import groupby
from pathlib import Path

import pytest

from coref_zoo.discourse.reading import layout_of, read_text


def read(text):
    return read_text(text, "ru", layout_of(text))


def parties(text):
    return [pair for pair, _ in groupby((t.speaker, t.addressee) for t in read(text).tokens)]


@pytest.mark.parametrize(
    "text, sender, addressee",
    [
        ("From: Ida\nTo: Tom\n\nI sent it to you.", "Ida", "Tom"),
        ("FROM: IDA BERG\r\nTO: TOM\r\nSUBJECT: X\r\n\r\nSee this.", "IDA BERG", "TOM"),
        ("From: Ida Berg\n\nTo: Tom\n\nSubject: X\n\nSee this.", "Ida Berg", "Tom"),
        ('From: "Berg, Ida" <i@x.org>\nTo: Tom <t@x.org>, Ann\n\nSee.', "Berg, Ida", None),
        ("From: Ida <i@x.org>\nTo: Tom Lund,\n Ann Roe\n\nHi Ann,\nSee.", "Ida", "Ann Roe"),
        ("From: Ida <i@x.org>\nTo: Tom\nCc: Ann\n\nHi all,\nSee.", "Ida", None),
        ("From: ib@x.org\nTo: tl@x.org\n\nhi tom,\nsee this.\nthanks\nida", "ida", "tom"),
        ("From: Ida <i@x.org>\nTo: Tom\n\nI got it.\nThanks, Tom", "Ida", "Tom"),
        ("Dear Ms. Roe,\n\nI agree.\n\nKind regards,\nIda Berg\nAnalyst", "Ida Berg", "Ms. Roe"),
        ("Subject: X\n\nHi Tom,\nI agree.\n\n-Ida", "Ida", "Tom"),
        ("12 High St\n3 May 2025\n\nDear Tom,\n\nI agree.\n\nYours,\nIda", "Ida", "Tom"),
        ("Hi Tom, I agree. Do you? Thanks, Ida", "Ida", "Tom"),
        ("Hi Tom,\nI agree.", None, "Tom"),
        ("Can you sign it?\n\nBest,\nIda", "Ida", None),
        (
            "Уважаемый Олег Ильич!\n\nЯ жду.\n\nС уважением,\nНина Громова",
            "Нина Громова",
            "Олег Ильич",
        ),
        ("Коллеги, добрый день!\nЯ жду.\nСпасибо,\nОля", "Оля", None),
        ("Привет, Дима!\nЯ жду тебя.\nОля", "Оля", "Дима"),
    ],
)
def test_one_message(text, sender, addressee):
    assert parties(text) == [(sender, addressee)]


@pytest.mark.parametrize(
    "earlier",
    [
        "On Mon, 3 Mar 2025, Tom Lund wrote:\n> Ida, I need it.",
        "On Mon, Mar 3, 2025 at 9:12 AM Tom Lund <t@x.org>\nwrote:\n\n> I need it.",
        "On 3/3/25 09:12, Tom Lund wrote:\nI need it.",
        "пн, 3 мар. 2025 г. в 10:02, Tom Lund <t@x.org>:\n> I need it.",
        "3 марта 2025 г., в 10:02, Tom Lund <t@x.org> написал(а):\n\n> I need it.",
        "-----Original Message-----\nFrom: Tom Lund [mailto:t@x.org]\nSent: Monday\nTo: Ida\n\nHm.",
        "Am Mo., 6. Mai 2024 um 09:02 Uhr schrieb Tom Lund <\nt@x.org>:\n> I need it.",
        "Tom Lund <t@x.org> schrieb am Mo., 6. Mai 2024, 09:02:\n> I need it.",
        "Le 06/05/2024 à 09:02, Tom Lund a écrit\xa0:\n> I need it.",
        "El lun, 6 may 2024 a las 9:02, Tom Lund (<t@x.org>) escribió:\nI need it.",
        "Op 6 mei 2024 om 09:02 heeft Tom Lund het volgende geschreven:\n> I need it.",
        "Den 6. mai 2024 kl. 09.02 skrev Tom Lund:\nI need it.",
        "Tom Lund <t@x.org>, 6 May 2024 Pzt, 09:02 tarihinde şunu yazdı:\n> I need it.",
        "On Monday, May 6, 2024 at 09:02:11 AM GMT+2, Tom Lund <t@x.org> wrote:\nI need it.",
        "Von: Tom Lund\nGesendet: Montag, 6. Mai 2024 09:02\nAn: Ida\nBetreff: Gate\n\nI need it.",
        "De\xa0: Tom Lund\nEnvoyé\xa0: lundi 6 mai 2024\nÀ\xa0: Ida\nObjet\xa0: Gate\n\nI need it.",
        "Da: Tom Lund\nInviato: lunedì\nA: 'Ida' <i@x.org<mailto:i@x.org>>\nOggetto: X\n\nHm.",
        "发件人：Tom Lund <t@x.org>\n收件人：Ida\n主题：Gate\n\nI need it.",
        "From: l@x.org [mailto:l@x.org] On Behalf Of Tom Lund\nFoo: bar\nTo: Ida\n\nI need it.",
    ],
)
def test_a_reply_goes_to_the_writer_of_what_it_quotes(earlier):
    text = f"I sent it.\n\nBest,\nIda\n\n{earlier}"
    assert parties(text) == [("Ida", "Tom Lund"), ("Tom Lund", "Ida")]
    assert not {">", "t@x.org"} & set(read(text).words)


@pytest.mark.parametrize(
    "readers, names",
    [
        ("Hale, Tom; Lund, Eva", ["Hale, Tom", "Lund, Eva"]),
        ("Tom Hale, Eva Lund <e@x.org>", ["Tom Hale", "Eva Lund"]),
        ("Tom Hale (Sales) <t@x.org>", ["Tom Hale"]),
        ("undisclosed-recipients:;", []),
        ("tom@", []),
    ],
)
def test_the_readers_of_a_message(readers, names):
    document = read(f"From: Ida <i@x.org>\nTo: {readers}\n\nDate: I am free on Monday.")
    assert [name for _, name in document.labels] == ["Ida", *names]
    assert "Monday" in document.words


def test_answers_between_quotations_and_a_quotation_of_nobody_known():
    text = "From: Ida <i@x.org>\nTo: Tom\n\nTom wrote:\n> Why?\n> > I quit.\nI was bored.\n> Sure?"
    ida, tom = ("Ida", "Tom"), ("Tom", "Ida")
    assert parties(text) == [ida, tom, (None, None), ida, tom]


def test_a_forwarded_message_is_not_answered():
    text = "I agree.\n\n--- Forwarded message ---\nFrom: Greg <g@x.org>\nTo: Ida\n\nI want more."
    assert parties(text) == [(None, None), ("Greg", "Ida")]


def test_headers_greeting_and_signature_are_labels():
    document = read(Path("fixtures/texts/email_ru.txt").read_text(encoding="utf-8"))
    assert [(" ".join(document.words[a : b + 1]), who) for (a, b), who in document.labels] == [
        ("Ольга Смирнова", "Ольга Смирнова"),
        ("Дмитрий Козлов", "Дмитрий Козлов"),
        ("Дмитрий", "Дмитрий Козлов"),
        ("Ольга", "Ольга Смирнова"),
    ]
