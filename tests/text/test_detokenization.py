import pytest

from coref_zoo.document import Document, Sentence, Token
from coref_zoo.text.tokenization import raw_text, tokenize
from tests.text.helpers import document_of


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ('" I ca n\'t , " Eva said ( twice ) .', '"I can\'t," Eva said (twice).'),
        ("The hens ' well - fed chicks cost $ 5 .", "The hens' well-fed chicks cost $5."),
        ("Кто - то сказал : « Я - врач » .", "Кто-то сказал: «Я - врач»."),
        ("", ""),
    ],
)
def test_usual_spacing(words, text):
    document = raw_text(document_of(words))
    assert document.text == text
    assert [text[slice(*token.chars)] for token in document.tokens] == words.split()


def test_recorded_spacing():
    tokens = tuple(map(Token, ["It", "'s", "!", "de", "el"]))
    sentences = (
        Sentence(0, 3, multiwords=((1, 2, Token("It's", misc="SpaceAfter=No")),)),
        Sentence(3, 5, comments=("# newpar",), multiwords=((1, 2, Token("del")),)),
    )
    assert raw_text(Document("d", tokens, sentences)).text == "It's!\n\nde el"


def test_raw_text_is_kept():
    document = tokenize("Odd  spacing .", "en")
    assert raw_text(document) is document
