from itertools import cycle

import pytest

from coref_zoo.text.language import guess_language, language_shares
from coref_zoo.text.tokenization import tokenize


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Olga painted the fence and then she rested .", "en"),
        ("We met Zoë at the café , and she paid .", "en"),
        ("Сторож запер ворота и ушёл домой .", "ru"),
        ("Компания Acme объявила о выпуске нового Widget .", "ru"),
        ("Сторож замкнув ворота і пішов до своєї хати .", None),
        ("Пазачът заключи вратата и си тръгна .", None),
        ("Der Wächter schloss das Tor , was in der Nacht geschah .", "de"),
        ("De bewaker is in het huis of in de tuin .", "nl"),
        ("Vaktmannen låste porten og gjekk heim til garden sin .", "no"),
        ("Il guardiano chiuse il cancello e tornò a casa sua .", None),
        ("守卫 锁 上 了 大门 the", None),
        ("Thunder", None),
        ("12 , 13 .", None),
        ("", None),
    ],
)
def test_guess(text, language):
    assert guess_language(text.split()) == language


def test_only_the_beginning_is_read():
    assert guess_language(cycle(["the", "gate"])) == "en"


ENGLISH = "The keeper locked the gate, and then he went home to his supper. "
FRENCH = "Le gardien a fermé la porte, puis il est rentré chez lui. "


@pytest.mark.parametrize(
    ("text", "expected", "first"),
    [
        (FRENCH, "en", "fr"),
        (FRENCH.upper(), "en", "fr"),
        (FRENCH + "https://example.org/the/story/of/the/keeper/and/his/gate", "en", "fr"),
        ("A note from the editor. " + FRENCH * 200, "en", "fr"),
        (ENGLISH, "ru", "en"),
        ("Вера купила лампу. Она поставила её на стол.", "en", "ru"),
        ("Сторож замкнув ворота і пішов до своєї хати, бо було пізно.", "ru", "uk"),
        ("O guarda fechou o portão e depois foi para casa.", "en", "pt"),
        ("守卫锁上了大门，然后他就回家了。他的妻子正在等他吃晚饭。", "en", "zh"),
    ],
)
def test_a_clear_text(text, expected, first):
    shares = language_shares(text, expected)
    assert shares.first == first
    assert shares.clearly_lacks([expected]) and not shares.clearly_lacks([expected, first])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", "en"),
        ("12, 13. 🙂", "en"),
        ("C'est la vie.", "en"),
        ("Jean-Pierre Dupont met Françoise Lefèvre in Aix-en-Provence.", "en"),
        ("José María García López visited San Luis Potosí.", "en"),
        ("She left. Elle est partie très tôt ce matin.", "en"),
        (FRENCH * 150 + ENGLISH * 50, "en"),
        (FRENCH * 50 + ENGLISH * 150, "fr"),
        ("Вчера я получил ошибку connection refused by the remote host", "ru"),
        ("word " * 500, "ru"),
    ],
)
def test_a_short_or_mixed_text_is_not_clear(text, expected):
    assert not language_shares(text, expected).clearly_lacks([expected])


def test_the_greater_part_comes_first():
    assert language_shares(ENGLISH * 30 + FRENCH * 70).first == "fr"
    assert language_shares(FRENCH * 30 + ENGLISH * 70).first == "en"


def test_plain_english_and_russian_need_no_library(monkeypatch):
    monkeypatch.delattr("coref_zoo.text.language.probabilities")
    assert language_shares(ENGLISH).first == "en"
    assert language_shares("Сторож запер ворота.", "ru").first == "ru"


def test_a_language_that_spacy_lacks_gets_the_general_tokens():
    assert tokenize("Mlinzi alifunga lango.", "sw").words == ["Mlinzi", "alifunga", "lango", "."]
