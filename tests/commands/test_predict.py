import bz2
import gzip
import json
import shutil
from dataclasses import replace

import pytest

from coref_zoo import api, corpora, formats, pretrained
from coref_zoo.corpora.catalog import CORPORA
from coref_zoo.corpora.schemes import SCHEMES
from coref_zoo.document import Document
from coref_zoo.models.linker import ModelLinker
from coref_zoo.scoring import score_corpus
from tests.helpers import ENGLISH, RUSSIAN, metrics_of, objects, run

GOOD = '{"id": "а", "document": "Вера ушла. Nora said she won."}'


def test_each_line_gets_its_own_answer_in_order(allennlp, trained, tmp_path):
    bad = [b"{oops", b'{"document": "\xff"}', b"[1]", b'{"id": 5, "body": "x"}', b"[" * 9999]
    lines = [
        b"\xef\xbb\xbf" + GOOD.encode(),
        b"  ",
        *bad,
        b'{"document": "\\ud800 \\u2028"}',
        GOOD.encode(),
    ]
    (tmp_path / "in.jsonl").write_bytes(b"\r\n".join(lines))
    output = tmp_path / "new" / "out.jsonl"
    status, printed, notes = allennlp(
        "predict", trained("biaffine"), tmp_path / "in.jsonl", "--output-file", output
    )
    answers = objects(text := output.read_text("utf-8"))
    assert (status, printed) == (0, "") and "line 3" in notes and "Вера" in text
    assert ["error" in answer for answer in answers] == [False, *[True] * 5, False, False]
    assert answers[0] == answers[-1] and [answers[0]["id"], answers[4]["id"]] == ["а", 5]


@pytest.mark.parametrize("model", ["en", "auto"])
def test_a_named_corpus_is_answered_in_its_scheme_unless_one_is_chosen(
    model, allennlp, trained, tmp_path, monkeypatch
):
    for name in ("en", "ru", "multi"):
        shutil.copy(trained("transformer_en_mixed") / "model.tar.gz", tmp_path / f"{name}.tar.gz")
    monkeypatch.setattr(pretrained, "FOLDER", tmp_path)
    monkeypatch.setitem(CORPORA, "sample", replace(CORPORA["sample"], scheme=SCHEMES["gum"]))
    command = ("predict", model, "sample:dev", "--use-dataset-reader", "--predictor-args")
    unchosen, gum, ontonotes = (
        objects(allennlp(*command, json.dumps({"scheme": scheme}))[1])
        for scheme in (None, "gum", "ontonotes")
    )
    api._unpickled.cache_clear()
    assert unchosen == gum != ontonotes


def test_auto_answers_each_line_with_the_model_of_its_language(
    allennlp, trained, tmp_path, monkeypatch
):
    shutil.copy(trained("biaffine") / "model.tar.gz", tmp_path / "en.tar.gz")
    (tmp_path / "ru.tar.gz").write_text("never opened")
    monkeypatch.setattr(pretrained, "FOLDER", tmp_path)
    (tmp_path / "in.jsonl").write_text('{"text": "Nora said she won."}', "utf-8")
    outputs = [allennlp("predict", name, tmp_path / "in.jsonl")[1] for name in ("auto", "en")]
    api._unpickled.cache_clear()
    [answer] = objects(outputs[0])
    assert (answer["language"], answer["model"]) == ("en", "zoo://en") and outputs[0] == outputs[1]


@pytest.mark.parametrize(
    ("model", "data", "message"),
    [
        ("nowhere", "-", "no model nowhere"),
        ("zoo://xx", "-", "no model"),
        (None, "nothing", "nothing"),
        (None, ENGLISH, "--use-dataset-reader"),
    ],
)
def test_a_mistake_leaves_the_earlier_output(model, data, message, allennlp, trained, tmp_path):
    (output := tmp_path / "out.jsonl").write_text("earlier")
    status, _, notes = allennlp(
        "predict", model or trained("biaffine"), data, "--output-file", output
    )
    assert status == 1 and message in notes and len(notes.splitlines()) == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("name", "data", "singletons"),
    [
        ("biaffine", ENGLISH, "drop"),
        ("transformer_en", "fixtures/corpora/english.conllu", "drop"),
        ("rucor_model2", RUSSIAN, "keep"),
        ("rucor_model2", "fixtures/formats/rucor", "keep"),
    ],
)
def test_training_evaluate_and_score_agree(name, data, singletons, allennlp, trained, tmp_path):
    folder, response = trained(name), tmp_path / "response.jsonl"
    assert allennlp("evaluate", folder, data, "--output-file", tmp_path / "m.json")[0] == 0
    options = ["--use-dataset-reader", "--predictor-args", '{"rules": false}']
    assert allennlp("predict", folder, data, *options, "--output-file", response)[0] == 0
    evaluated = json.loads((tmp_path / "m.json").read_text())
    scored = json.loads(
        run("coref-zoo", "score", data, response, "--singletons", singletons, "--json").stdout
    )
    assert evaluated["conll_f1"] == scored["conll"]
    assert evaluated["ceafe_recall"] == scored["ceafe"]["recall"]
    if data in (ENGLISH, RUSSIAN):
        assert evaluated["conll_f1"] == metrics_of(folder)["best_validation_conll_f1"] > 0


def test_output_is_the_same_bytes_under_any_hash_seed_and_locale(allennlp, trained, tmp_path):
    texts = [
        "Вера купила лампу. Она поставила её на стол.",
        " ".join(next(corpora.read(RUSSIAN)).words),
    ]
    lines = "".join(json.dumps({"document": text}, ensure_ascii=False) + "\n" for text in texts)
    (source := tmp_path / "in.jsonl").write_text(lines, "utf-8")
    model, plain = trained("transformer_ru"), {"LC_ALL": "C", "PYTHONUTF8": "0"}
    outputs = {allennlp("predict", model, source)[1]}  # under this process's random seed
    for env in (plain | {"PYTHONHASHSEED": seed} for seed in "01"):
        outputs.add(run("allennlp", "predict", model, "-", input=lines, env=env).stdout)
    assert len(outputs) == 1
    first, second = objects(outputs.pop())
    assert first["document"][0] == "Вера" and second["clusters"]


@pytest.mark.parametrize(("options", "sizes"), [((), [5]), (("--batch-size", 2), [2, 2, 1])])
def test_the_batch_size_and_friendly_logging_are_honoured(
    options, sizes, allennlp, trained, tmp_path, monkeypatch
):
    seen, link = [], ModelLinker.link
    monkeypatch.setattr(
        ModelLinker, "link", lambda self, batch: seen.append(len(batch)) or link(self, batch)
    )
    (source := tmp_path / "in.jsonl").write_text(f"{GOOD}\n" * 5, "utf-8")
    _, output, notes = allennlp(
        "predict", trained("biaffine"), source, "--file-friendly-logging", *options
    )
    assert [size for size in seen if size] == sizes and len(objects(output)) == 5
    assert "5 documents in all" in notes


@pytest.mark.parametrize("module", [gzip, bz2])
def test_a_truncated_compressed_input_gets_one_line(module, allennlp, trained, tmp_path):
    source = tmp_path / f"in.jsonl.{'gz' if module is gzip else module.__name__}"
    source.write_bytes(module.compress(f"{GOOD}\n".encode() * 3)[:-12])
    output = tmp_path / "out.jsonl"
    status, _, notes = allennlp("predict", trained("biaffine"), source, "--output-file", output)
    assert status == 1 and "cut short" in notes.splitlines()[-1] and not output.exists()


def test_evaluate_says_when_the_model_was_trained_on_the_documents(allennlp, trained, tmp_path):
    known, new = next(corpora.read(ENGLISH)), next(corpora.read("sample:dev"))
    formats.write([new, replace(known, id="renamed")], path := tmp_path / "mixed.jsonl")
    status, output, notes = allennlp("evaluate", trained("biaffine"), path)
    assert status == 0 and "conll_f1" in json.loads(output)
    assert "was trained on 1 of these 2 documents, such as 'renamed'" in notes
    assert "was trained on" not in allennlp("evaluate", trained("biaffine"), "sample:dev")[2]


def test_an_empty_document_changes_no_score(allennlp, trained, tmp_path):
    document = next(corpora.read("sample:dev"))
    formats.write([document], alone := tmp_path / "alone.jsonl")
    formats.write([document, Document.from_words([], "empty")], both := tmp_path / "both.jsonl")
    outputs = (allennlp("evaluate", trained("biaffine"), path)[1] for path in (alone, both))
    first, second = (json.loads(output)["conll_f1"] for output in outputs)
    assert first == second


def test_evaluate_writes_the_chains_that_it_scored_under_automatic_names(
    allennlp, trained, tmp_path
):
    first, second = (shutil.copy(ENGLISH, tmp_path / name) for name in ("a.conll", "b.conll"))
    status, output, _ = allennlp(
        "evaluate", trained("biaffine"), f"{first},{second}", "--auto-names", "ALL"
    )
    assert status == 0
    scored = score_corpus(
        corpora.read(first), corpora.read(tmp_path / "b.preds"), singletons="drop"
    )
    saved = json.loads((tmp_path / "a.outputs").read_text())
    assert scored.scores()["conll"] == saved["conll_f1"] == json.loads(output)["b_conll_f1"] > 0


@pytest.mark.parametrize(
    ("command", "flag"),
    [
        ("evaluate", "--output-file"),
        ("evaluate", "--predictions-output-file"),
        ("predict", "--output-file"),
    ],
)
@pytest.mark.parametrize("victim", ["data/a.conll", "run/best.th", "run/config.json"])
def test_no_output_replaces_the_data_or_the_model(
    command, flag, victim, allennlp, trained, tmp_path
):
    shutil.copytree(trained("biaffine"), tmp_path / "run")
    (tmp_path / "data").mkdir()
    shutil.copy(ENGLISH, tmp_path / "data" / "a.conll")
    before = (tmp_path / victim).read_bytes()
    reader = ["--use-dataset-reader"] if command == "predict" else []
    arguments = (command, tmp_path / "run", tmp_path / "data", *reader, flag, tmp_path / victim)
    assert allennlp(*arguments)[0] == 1
    assert (tmp_path / victim).read_bytes() == before
