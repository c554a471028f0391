"""Which model and language a text gets. The models are stand-ins."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from types import MappingProxyType

import pytest
import spacy
from typer.testing import CliRunner

from coref_zoo import CorefZooError, api, load, pretrained
from coref_zoo.bulk import answering
from coref_zoo.cli.main import app
from coref_zoo.document import Document
from coref_zoo.inference.resolver import Resolver
from coref_zoo.inference.router import Router
from tests.bulk.helpers import NamesLinker

TEXTS = {
    "en": "Nora fixed the gate. She oiled it.",
    "ru": "Вера купила лампу. Она поставила её на стол.",
    "es": "Nora arregló la puerta. Después ella se fue a su casa.",
    "de": "Nora hat das Tor repariert. Danach ging sie nach Hause.",
}
TRAINED = {"zoo://en": ("en",), "zoo://ru": ("ru",), "zoo://multi": ("es", "en", "ru")}


def linker_of(*languages):
    linker = NamesLinker()
    linker.languages, linker.language = languages, "xx" if languages[1:] else languages[0]
    return linker


def open_model(model):
    return linker_of(*TRAINED[model])


@pytest.fixture(autouse=True)
def shipped(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    for name in ("en", "en-small", "multi", "ru"):
        (folder / f"{name}.tar.gz").touch()
    monkeypatch.setattr(pretrained, "FOLDER", folder)
    return folder


@pytest.fixture
def opened(monkeypatch):
    """The stand-ins that `zoo://auto` has loaded, each with its name."""
    linkers = []

    def record(model):
        linkers.append((model, open_model(model)))
        return linkers[-1][1]

    monkeypatch.setattr(api, "open_router", lambda device: Router(record))
    return linkers


def test_each_text_goes_to_its_model_in_order_and_a_model_gets_its_texts_together(opened):
    codes = ["es", "en", "ru", "de", "en"]
    results = list(load("zoo://auto").pipe(TEXTS[code] for code in codes))
    assert [(result.text, result.language) for result in results] == [(TEXTS[c], c) for c in codes]
    models = [result.to_json()["model"].removeprefix("zoo://") for result in results]
    assert models == ["multi", "en", "ru", "multi", "en"]
    assert [list(map(len, linker.batches)) for _, linker in opened] == [[2], [2], [1]]
    assert results[1].resolved == "Nora fixed the gate. Nora oiled it."


def test_only_the_needed_models_are_loaded_and_only_once(opened):
    resolver = load("auto")
    assert not opened
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(resolver.predict, [TEXTS["ru"]] * 8))
    assert [name for name, _ in opened] == ["zoo://ru"]


def test_a_long_text_is_read_in_parts_by_its_model(opened):
    short, long = load("auto").pipe([TEXTS["en"], f"{TEXTS['ru']} " * 900])
    assert (short.model, long.model) == ("zoo://en", "zoo://ru") and long.analysis.parts


def test_a_model_that_cannot_be_loaded_fails_its_own_texts_and_is_tried_once():
    tried = []

    def without_russian(model):
        tried.append(model)
        if model == "zoo://ru":
            raise CorefZooError("No network.")
        return open_model(model)

    texts = [TEXTS["ru"], TEXTS["en"], TEXTS["ru"], TEXTS["ru"]]
    results = list(Resolver(Router(without_russian)).pipe(texts, 3, errors="yield"))
    assert results.pop(1).clusters and list(map(str, results)) == ["No network."] * 3
    assert tried == ["zoo://ru", "zoo://en"]


def test_use_does_not_change_the_pickle():
    resolver = Resolver(Router(open_model))
    before = pickle.dumps(resolver)
    resolver.predict(TEXTS["ru"])
    assert pickle.dumps(resolver) == before
    assert pickle.loads(before).predict(TEXTS["ru"]).model == "zoo://ru"


@pytest.mark.parametrize(
    "text",
    [
        TEXTS["de"],
        {"sentences": [TEXTS["de"].split()]},
        {"turns": [{"speaker": "Tom", "text": TEXTS["de"]}]},
        {"text": f"{TEXTS['de']}\n\n```\n{TEXTS['en'] * 3}\n```", "markup": "markdown"},
        {"text": "Ja.", "language": "de"},
        Document.from_words([TEXTS["de"].split()]),
    ],
)
def test_a_text_in_another_language_is_refused_with_the_model_to_use(text):
    with pytest.raises(CorefZooError, match="German, and zoo://en reads English. Use zoo://multi"):
        Resolver(linker_of("en"), model="zoo://en").predict(text)


def test_no_model_is_named_that_is_not_shipped(shipped, opened):
    (shipped / "multi.tar.gz").unlink()
    for resolver in (Resolver(linker_of("en")), load("auto")):
        with pytest.raises(CorefZooError, match="German.*No shipped model reads it"):
            resolver.predict(TEXTS["de"])
    assert load("auto").predict("Sie kam.").model == "zoo://en"
    with pytest.raises(CorefZooError, match="Use zoo://ru"):
        Resolver(linker_of("en")).predict(TEXTS["ru"])


def test_a_short_or_mixed_text_is_read_with_one_warning(caplog):
    texts = ["", "42", f"{TEXTS['de']} {TEXTS['en']}", "Она ушла.", "Она пришла."]
    assert {result.language for result in Resolver(linker_of("en")).pipe(texts)} == {"en"}
    assert caplog.messages == ["A text seems to be mostly in Russian, and is read as English."]


@pytest.mark.parametrize("code", ["en", "EN", " en-GB", "en_US"])
def test_the_language_key_overrides_the_text_and_the_option(code, opened):
    given = {"text": TEXTS["ru"], "language": code}
    assert Resolver(linker_of("en")).predict(given).language == "en"
    results = load("auto", language="nb").pipe([given, TEXTS["ru"]])
    assert [(r.language, r.model) for r in results] == [("en", "zoo://en"), ("no", "zoo://multi")]


@pytest.mark.parametrize("code", ["zz", "English", "eng", "e\nn", 7, ["en"]])
def test_an_unknown_code_gets_one_line(code, opened):
    line = r"\AThe language .* is not known\. Give an ISO 639-1 code.*\Z"
    with pytest.raises(CorefZooError, match=line):
        load("auto", language=code)
    with pytest.raises(CorefZooError, match=line):
        load("auto").predict({"text": "Hi.", "language": code})


def test_a_rows_language_counts_only_if_it_is_like_a_code(opened):
    rows = [{"text": TEXTS["en"], "language": value} for value in ("de", "Python")]
    coded, other = load("auto").pipe(map(MappingProxyType, rows))
    assert (coded.language, other.language) == ("de", "en")
    assert other.passed == {"meta": {"language": "Python"}}


@pytest.mark.parametrize(
    ("trained", "expected"), [(("xx",), "xx"), (("lij",), "lij"), (("es", "ru"), "de")]
)
def test_a_model_of_an_unknown_language_or_of_several_refuses_nothing(trained, expected):
    assert Resolver(linker_of(*trained)).predict(TEXTS["de"]).language == expected


def test_what_needs_one_model_says_so():
    with pytest.raises(CorefZooError, match="name one: zoo://en or zoo://ru or zoo://multi"):
        pretrained.locate("zoo://auto")


def test_annotate_answers_a_mixed_folder_in_order(opened, tmp_path):
    (folder := tmp_path / "mixed").mkdir()
    for number, text in enumerate(TEXTS.values()):
        (folder / f"{number}.txt").write_text(text, "utf-8")

    def annotate(*options):
        output = tmp_path / "out.jsonl"
        words = ["annotate", str(folder), "--model", "zoo://auto", "-o", str(output), *options]
        assert CliRunner().invoke(app, [*words, "--device", "cpu"]).exit_code == 0
        answering._resolver.cache_clear()
        answers = map(json.loads, output.read_bytes().splitlines())
        return [(answer["language"], answer["model"]) for answer in answers]

    models = ["zoo://en", "zoo://ru", "zoo://multi", "zoo://multi"]
    assert annotate() == list(zip(TEXTS, models, strict=True))
    assert annotate("--language", "ru") == [("ru", "zoo://ru")] * 4


def test_a_spacy_pipeline_for_any_language_routes_its_texts(opened, tmp_path):
    nlp = spacy.blank("xx")
    nlp.add_pipe("coref_zoo")
    nlp.to_disk(tmp_path / "pipeline")
    docs = spacy.load(tmp_path / "pipeline").pipe([TEXTS["es"], TEXTS["en"]])
    found = [(doc._.coref_language, doc._.coref_model, len(doc.spans)) for doc in docs]
    assert found == [("es", "zoo://multi", 0), ("en", "zoo://en", 1)]
