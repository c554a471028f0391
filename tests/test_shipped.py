"""The shipped models, with their real encoders."""

from functools import cache

import pytest
from allennlp.common import Params

from benchmarks.documents import joined
from coref_zoo import corpora as corpus_module
from coref_zoo import load, pretrained
from coref_zoo.models.packaging import unpacked
from coref_zoo.scoring import Counts, score_document
from coref_zoo.text.detokenization import raw_text
from tests.helpers import ROOT, run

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
    ("name", "data", "expected"), [("en", "ontogum:dev", 0.693), ("ru", "rucor:dev", 0.767)]
)
def test_scores_on_a_few_dev_documents_hold(name, data, expected, corpora):
    counts = Counts()
    for key in sorted(corpus_module.read(data), key=lambda document: len(document.tokens))[:3]:
        counts += score_document(key, shipped(name).predict(key).document, singletons="drop")
    assert counts.scores()["conll"] == pytest.approx(expected, abs=0.03)


def test_a_name_keeps_its_chain_across_many_other_mentions():
    first = "Nora Quill mended a gate, and she was proud."
    last = "At last Nora Quill came back, and she looked tired."
    text = " ".join([first, raw_text(joined("sample:train", 1500)).text, last])
    found = [m.cluster for m in shipped("en").predict(text).mentions if m.text == "Nora Quill"]
    assert len(found) == 2 and found[0] == found[1]


@pytest.mark.parametrize("name", ["en", "ru"])
def test_an_archive_has_the_settings_of_its_config(name):
    with unpacked(name) as folder:
        saved = Params.from_file(folder / "config.json").as_flat_dict()
    config = ROOT / "training_config" / f"transformer_{name}.jsonnet"
    assert saved == Params.from_file(config).as_flat_dict()


def test_each_model_has_a_card_and_together_they_are_small():
    cards = run("coref-zoo", "models").stdout
    assert pretrained.shipped_names() == ["en", "ru"]
    assert "zoo://en" in cards and "zoo://ru" in cards
    assert sum(path.stat().st_size for path in pretrained.FOLDER.glob("*.tar.gz")) < 30e6
