from itertools import groupby

import pytest

from coref_zoo.text.speech import speech_turns
from tests.text.helpers import document_of


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("— Иди , — сказал он , — я догоню . — Ладно . Она ушла .", "1 Иди|1 я догоню|2 Ладно"),
        ("Он спросил : - - Ты кто ? - - Я сосед .", "1 Ты кто|2 Я сосед"),
        ("- Стой ! - крикнул он . - Куда ты ?", "1 Стой|1 Куда ты"),
        ("- Кто там ? - спросил он . - Я , - сказала она .", "1 Кто там|2 Я"),
        ("« Я устал , — сказал он , — и уйду » .", "1 Я устал|1 и уйду"),
        ("Он сказал : « Я читаю « Новый мир » давно » .", "1 Я читаю Новый мир давно"),
        ('" Go , " she said , " now . " He sat . " Why ? "', "1 Go|1 now|2 Why"),
        ("Завод « Рассвет » — это кое - что .", ""),
        ('Труба в 5 " лопнула .', ""),
        ("", ""),
    ],
)
def test_turns(text, expected):
    document = document_of(text)
    pairs = zip(speech_turns(document), document.words, strict=True)
    turns = [
        " ".join([str(turn), *(word for _, word in group if word.isalpha())])
        for turn, group in groupby(pairs, key=lambda pair: pair[0])
        if turn
    ]
    assert "|".join(turns) == expected
