import pytest

from coref_zoo import corpora as named
from coref_zoo.document import Document, Sentence, Token
from coref_zoo.text.analysis import analyse
from coref_zoo.text.heads import find_head
from tests.text.helpers import document_of


def head(document):
    return document.words[find_head(document, 0, len(document.tokens) - 1)]


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("the old mayor of Ashby", "mayor"),
        ("Eva 's", "Eva"),
        ("a state - of - the - art lab , now shut", "lab"),
        ("его старый дом у реки", "дом"),
        ("« »", "«"),
    ],
)
def test_from_words(phrase, expected):
    assert head(document_of(phrase)) == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("директор завода", "директор"),
        ("губернатор Олег Громов", "Олег"),
        ("сестра Олега", "сестра"),
    ],
)
def test_from_tags(phrase, expected):
    assert head(analyse(document_of(phrase), "ru")) == expected


@pytest.mark.parametrize(
    ("parents", "expected"), [((0, 1, 1), "a"), ((2, 0, 2), "b"), ((2, 3, 1), "a")]
)
def test_from_a_tree_even_with_a_cycle(parents, expected):
    tokens = tuple(Token(word, parent=parent) for word, parent in zip("abc", parents, strict=True))
    assert head(Document("d", tokens, (Sentence(0, 3),))) == expected


def test_agreement_with_rucor(corpora):
    hits = [
        find_head(document, *mention.span) in mention.heads
        for document in named.read("rucor:dev")
        for chain in document.chains
        for mention in chain
        if mention.heads and mention.end > mention.start
    ]
    assert sum(hits) > 0.85 * len(hits)
