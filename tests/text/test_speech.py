from itertools import groupby

import pytest

from coref_zoo.lang import get_language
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
    assert turns_of(text) == expected


@pytest.mark.parametrize(
    ("code", "text", "expected"),
    [
        ("no", "- Det går . Vi vant i år , sier Lunde . Hun ler .", "1 Det går Vi vant i år"),
        ("no", "Boka « Sju år i en by ved havet » kom .", ""),
        ("nl", "- Ik kom ! riep hij . Hij kwam .", "1 Ik kom"),
        ("es", '" No vendrá " , dijo Ana .', "1 No vendrá"),
        ("de", "» Geh ! « rief er . » Nein . «", "1 Geh|2 Nein"),
        ("de", "Er ging . – Dann kam sie .", ""),
    ],
)
def test_turns_in_other_languages(code, text, expected):
    assert turns_of(text, get_language(code)) == expected


def turns_of(text, language=None):
    document = document_of(text)
    pairs = zip(speech_turns(document, language), document.words, strict=True)
    turns = [
        " ".join([str(turn), *(word for _, word in group if word.isalpha())])
        for turn, group in groupby(pairs, key=lambda pair: pair[0])
        if turn
    ]
    return "|".join(turns)
