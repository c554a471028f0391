import json

import pytest

from coref_zoo import corpora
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
    assert (
        allennlp("predict", folder, data, "--use-dataset-reader", "--output-file", response)[0] == 0
    )
    evaluated = json.loads((tmp_path / "m.json").read_text())
    scored = json.loads(
        run("coref-zoo", "score", data, response, "--singletons", singletons, "--json").stdout
    )
    assert evaluated["conll_f1"] == scored["conll"]
    assert evaluated["ceafe_recall"] == scored["ceafe"]["recall"]
    if data in (ENGLISH, RUSSIAN):
        assert evaluated["conll_f1"] == metrics_of(folder)["best_validation_conll_f1"] > 0


def test_output_is_the_same_bytes_under_any_hash_seed_and_locale(trained):
    texts = [
        "Вера купила лампу. Она поставила её на стол.",
        " ".join(next(corpora.read(RUSSIAN)).words),
    ]
    lines = "".join(json.dumps({"document": text}, ensure_ascii=False) + "\n" for text in texts)
    settings = [
        {"PYTHONHASHSEED": str(seed), "LC_ALL": "C", "PYTHONUTF8": "0"} for seed in range(3)
    ]
    outputs = {
        run("allennlp", "predict", trained("transformer_ru"), "-", input=lines, env=env).stdout
        for env in settings
    }
    assert len(outputs) == 1
    first, second = objects(outputs.pop())
    assert first["document"][0] == "Вера" and second["clusters"]
