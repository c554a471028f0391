"""The shipped models, with their real encoders."""

from pathlib import Path

import pytest

from benchmarks.documents import joined
from coref_zoo import corpora as corpus_module
from coref_zoo import pretrained
from coref_zoo.pretrained.cards import card, training_corpora
from coref_zoo.pretrained.saved import read_saved
from coref_zoo.recipes.stages import Training, read_recipe
from coref_zoo.scoring import Counts, score_document
from coref_zoo.text.detokenization import raw_text
from tests.helpers import ROOT, run
from tests.shipped.helpers import chains, shipped

pytestmark = pytest.mark.usefixtures("encoders")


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
@pytest.mark.parametrize("size", ["", "-small"])
def test_the_readmes_sentences(name, size, text, resolved):
    assert shipped(name + size).predict(text).resolved == resolved


def test_given_mentions_and_speakers():
    sentences = [["The", "old", "ferry", "sank", "."], ["It", "was", "empty", "."]]
    inputs = {"sentences": sentences, "mentions": [[0, 2], [5, 5]], "speakers": ["a", "b"]}
    assert shipped("en").predict(inputs).clusters == [[(0, 2), (5, 5)]]


@pytest.mark.parametrize(
    ("name", "data", "expected"), [("en", "ontogum:dev", 0.698), ("ru", "rucor:dev", 0.767)]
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


RECIPES = ROOT / "training_config" / "recipes"


@pytest.mark.parametrize("name", pretrained.shipped_names())
def test_a_stage_of_its_recipe_made_each_archive_and_the_card_lists_the_stages(name):
    stages = read_recipe(RECIPES / f"{name}.jsonnet", Path("runs"))
    trainings = [stage for stage in stages if isinstance(stage, Training)]
    (last,) = [number for number, stage in enumerate(trainings) if stage.made(name)]
    (row,) = [line for line in card(name).splitlines() if line.startswith("| Stages |")]
    listed = [stage.name for stage in trainings if f"`{stage.name}`" in row]
    assert listed == [stage.name for stage in trainings[: last + 1]]
    (revision,) = [one["revision"] for one in read_saved(name).embedders if "revision" in one]
    assert revision in card(name)
    assert "was not found" not in card(name)


def test_each_model_has_a_card_and_together_they_are_small():
    cards = run("coref-zoo", "models").stdout
    assert all(f"# zoo://{name}\n" in cards for name in pretrained.shipped_names())
    assert sum(path.stat().st_size for path in pretrained.FOLDER.glob("*.tar.gz")) < 60e6


def test_the_cards_say_which_models_have_seen_rucoco_and_what_follows():
    assert training_corpora("ru") == ["rucor"]
    assert "CC BY-NC" not in card("ru")
    assert training_corpora("ru-news") == ["rucoco", "rucor"]
    assert training_corpora("ru-small") == ["rucoco", "rucor", "ru_labels.jsonl"]
    for name in ("ru-news", "ru-small"):
        assert "CC BY-NC 4.0" in card(name) and "Not for commercial use" in card(name)


def test_the_multilingual_model_has_seen_only_data_that_allows_commercial_use():
    assert set(training_corpora("multi")) == {
        *("ancora", "narc", "gerdracor", "openboek", "rucor"),
        *("litbank", "gap", "ontogum-open", "gum-open"),
    }
    assert "model-labelled by" not in card("multi")


def test_the_multilingual_model_looks_for_zeros_in_spanish_and_rewrites_nothing():
    spanish = "La ministra llegó ayer a Sevilla. Dijo que su Gobierno ayudará a la ciudad."
    french = "Marie a acheté une lampe au marché. Elle la pose sur la table de son frère."
    first, second = shipped("multi").pipe([spanish, french])
    assert (first.language, second.language) == ("es", "fr")
    assert first.zeros is not None and second.zeros is None
    assert (first.resolved, second.resolved) == (spanish, french)


@pytest.mark.parametrize(
    ("student", "teacher"), [("en", "en-large"), ("en-small", "en-large"), ("ru-small", "ru-news")]
)
def test_a_students_card_names_its_teacher_and_the_teachers_data(student, teacher):
    assert f"model-labelled by zoo://{teacher}" in card(student)
    assert set(training_corpora(teacher)) < set(training_corpora(student))


@pytest.mark.parametrize(
    ("name", "lines", "expected"),
    [
        ("en", ["I am tired .", "I am hungry .", "Help me ."], ["I", "me"]),
        ("ru", ["Я устал .", "А я нет .", "Помоги мне ."], ["Я", "мне"]),
    ],
)
def test_two_speakers_are_two_people(name, lines, expected):
    inputs = {"sentences": [line.split() for line in lines], "speakers": ["A", "B", "A"]}
    assert chains(name, inputs) == [("person", expected)]


def test_a_mr_and_a_mrs_are_two_people():
    english = chains("en", "Mrs. Lund waited for Mr. Lund. He was late and she was cross.")
    assert english == [("person", ["Mrs. Lund", "she"]), ("person", ["Mr. Lund", "He"])]
    russian = chains("ru", "Госпожа Лунд ждала господина Лунда. Он опоздал, и она сердилась.")
    assert russian == [("person", ["Госпожа Лунд", "она"]), ("person", ["господина Лунда", "Он"])]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("en", '"I am tired," said Ann. "I am not," said Bob.', ["I Ann", "I Bob"]),
        ("ru", "— Я устал, — сказал Пётр.\n— А я нет, — ответила Маша.", ["Я Пётр", "я Маша"]),
        ("en", "James Ford loves Emma. She loves Luke. She fears James.", ["Emma She She"]),
        ("en", "I gave Tom the key and when he lost it he wept.", ["Tom he he", "the key it"]),
    ],
)
def test_chains_that_once_went_wrong(name, text, expected):
    found = [" ".join(mentions) for _, mentions in chains(name, text)]
    assert [chain for chain in found if not chain.startswith("James")] == expected


@pytest.mark.parametrize("name", ["en", "en-small"])
def test_entities_have_types(name):
    text = (
        "Harbour Freight said that it would close a depot in Leeds. Leeds will lose jobs, "
        "said Maria Okafor. She blamed fuel prices."
    )
    assert [kind for kind, _ in chains(name, text)] == ["organization", "place", "person"]


def test_the_large_model_links_and_types_entities():
    assert chains("en-large", "Nora moved to Leeds in May. The city suited her.") == [
        ("person", ["Nora", "her"]),
        ("place", ["Leeds", "The city"]),
    ]


def test_en_books_follows_the_scheme_of_fiction():
    text = "The king locked her in a tower by the river. He kept the key."
    found = chains("en-books", text)
    assert ("person", ["The king", "He"]) in found and ("place", ["the river"]) in found
    assert not any("the key" in mentions for _, mentions in found)
