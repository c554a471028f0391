"""The shipped models, with their real encoders."""

from functools import cache

import pytest

from coref_zoo import corpora as corpus_module
from coref_zoo import load, pretrained
from coref_zoo.scoring import Counts, score_document
from tests.helpers import run

pytestmark = pytest.mark.usefixtures("encoders")
shipped = cache(load)


@pytest.mark.parametrize(
    ("name", "text", "resolved"),
    [
        ("en", "Nora fixed the gate. She oiled it.", "Nora fixed the gate. Nora oiled the gate."),
        (
            "ru",
            "Вера купила лампу. Она поставила её на стол.",
            "Вера купила лампу. Вера поставила лампу на стол.",
        ),
    ],
)
def test_the_readmes_sentences(name, text, resolved):
    assert shipped(name).predict(text).resolved == resolved


def test_given_mentions_and_speakers():
    sentences = [["The", "old", "ferry", "sank", "."], ["It", "was", "empty", "."]]
    inputs = {"sentences": sentences, "mentions": [[0, 2], [5, 5]], "speakers": ["a", "b"]}
    assert shipped("en").predict(inputs).clusters == [[(0, 2), (5, 5)]]


@pytest.mark.parametrize(
    ("name", "data", "expected"), [("en", "ontogum:dev", 0.663), ("ru", "rucor:dev", 0.684)]
)
def test_scores_on_a_few_dev_documents_hold(name, data, expected, corpora):
    counts = Counts()
    for key in sorted(corpus_module.read(data), key=lambda document: len(document.tokens))[:3]:
        counts += score_document(key, shipped(name).predict(key).document, singletons="drop")
    assert counts.scores()["conll"] == pytest.approx(expected, abs=0.03)


def test_each_model_has_a_card_and_together_they_are_small():
    cards = run("coref-zoo", "models").stdout
    assert pretrained.shipped_names() == ["en", "ru"]
    assert "zoo://en" in cards and "zoo://ru" in cards
    assert sum(path.stat().st_size for path in pretrained.FOLDER.glob("*.tar.gz")) < 30e6
