from itertools import cycle

import pytest

from coref_zoo.text.language import guess_language


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Olga painted the fence and then she rested .", "en"),
        ("We met Zoë at the café , and she paid .", "en"),
        ("Сторож запер ворота и ушёл домой .", "ru"),
        ("Компания Acme объявила о выпуске нового Widget .", "ru"),
        ("Сторож замкнув ворота і пішов до своєї хати .", None),
        ("Пазачът заключи вратата и си тръгна .", None),
        ("Der Wächter schloss das Tor , was in der Nacht geschah .", None),
        ("De bewaker is in het huis of in de tuin .", None),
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
