"""What is decided before training, and what is said after it."""

from dataclasses import replace

import pytest

from coref_zoo import corpora, formats
from coref_zoo.document import Document
from coref_zoo.finetuning import schedule
from coref_zoo.finetuning.judging import Judgement, comparison
from coref_zoo.finetuning.languages import language_of, starting_model
from coref_zoo.finetuning.material import Split, read_material
from coref_zoo.finetuning.schedule import choose_schedule
from coref_zoo.pretrained.saved import read_saved
from coref_zoo.scoring import score_document
from tests.helpers import ENGLISH

POLISH = "Strażnik zamknął bramę i poszedł do swojego domu ."
GERMAN = "Jana kauft einen Tisch , denn sie mag ihn ."


def split_of(text, times=1, documents=1):
    return Split(["data.jsonl"], None, [Document.from_words([text.split() * times])] * documents)


@pytest.mark.parametrize(
    ("text", "times", "model", "expected"),
    [
        (GERMAN, 1, "ru", "de"),
        (GERMAN, 1, "es ru", "de"),
        (POLISH, 1, "ru", "xx"),
        (POLISH, 30, "en", "xx"),
        (POLISH, 1, "es ru", "xx"),
        (GERMAN, 30, "de", "de"),
        ("Ida fed Tom .", 1, "en", "en"),
        ("She fed the cat .", 1, "ru", "en"),
        ("She fed the cat .", 1, "xx", "xx"),
        ("Вера знает , что она права .", 1, "en", "ru"),
    ],
)
def test_the_language(text, times, model, expected):
    assert language_of(split_of(text, times), tuple(model.split()), None) == expected


@pytest.mark.parametrize(
    ("model", "language", "expected"),
    [
        ("en", "en", "en"),
        ("en", "de", "zoo://multi"),
        ("en-small", "de", "zoo://multi"),
        ("en", "ru", "zoo://ru"),
        ("multi", "de", "multi"),
        ("ru-small", "de", "ru-small"),
        ("ru-news", "de", "ru-news"),
        ("ru-news", "en", "ru-news"),
    ],
)
def test_the_starting_model(model, language, expected):
    assert starting_model(read_saved(model), language).name == expected


def test_a_stray_singleton_does_not_make_a_scheme(own, tmp_path):
    first, *others = corpora.read(ENGLISH)
    stray = first.with_clusters([*first.clusters(), [(1, 3)]])
    formats.write([stray, *others], tmp_path / "stray.jsonl")
    assert not read_material(str(tmp_path / "stray.jsonl"), "sample:dev").scheme.singletons
    assert read_material(str(own / "train.jsonl"), None).scheme.singletons
    assert read_material("sample:train", None).scheme.name == "ontonotes"


def test_documents_without_words_are_passed_over(tmp_path, caplog):
    empty = [Document.from_words([], f"empty{number}") for number in range(9)]
    formats.write([*empty, *corpora.read("sample:dev")], path := tmp_path / "data.jsonl")
    material = read_material(str(path), None)
    assert (len(material.train.documents), len(material.dev.documents)) == (5, 1)
    assert material.dev.documents == corpora.hold_out(list(corpora.read(path)))[1]
    assert "passed over 9 document(s) without words" in caplog.text


def test_a_held_out_text_that_has_a_copy_is_reported(tmp_path, caplog):
    first = next(corpora.read(ENGLISH))
    formats.write([first, replace(first, id="copy")], tmp_path / "twice.jsonl")
    read_material(str(tmp_path / "twice.jsonl"), None)
    assert "dev will overstate" in caplog.text


def test_the_schedule_follows_the_data_and_the_machine(monkeypatch):
    monkeypatch.setattr(schedule, "has_bfloat16", lambda: False)
    few, some, many = (split_of(GERMAN, 200, documents) for documents in (2, 8, 300))
    on_cpu = [choose_schedule(split, on_gpu=False) for split in (few, some, many)]
    assert on_cpu[0].passes > on_cpu[1].passes > on_cpu[2].passes >= 1
    assert on_cpu[0].steps < on_cpu[1].steps < on_cpu[2].steps
    on_gpu = choose_schedule(many, on_gpu=True)
    assert on_gpu.passes > on_cpu[2].passes
    assert on_gpu.top_layers is None and on_cpu[2].top_layers
    assert choose_schedule(split_of(GERMAN, 1, 500), on_gpu=False).batch_size > 1


def test_a_pass_reads_as_many_words_as_a_long_document_has():
    plan = choose_schedule(split_of(GERMAN, 4000), on_gpu=False, passes=3)
    assert plan.steps * plan.crop == 3 * 40_000


@pytest.mark.parametrize(
    ("worse", "better", "too_small"), [(0, 3, True), (5, 7, True), (0, 12, False)]
)
def test_when_dev_is_too_small_to_tell(worse, better, too_small):
    key = next(corpora.read(ENGLISH))
    right, wrong = (score_document(key, response) for response in (key, key.with_clusters([])))
    before = Judgement(None, [right] * worse + [wrong] * better)
    after = Judgement(None, [wrong] * worse + [right] * better)
    assert ("too small to tell" in comparison(before, after, split_of("a"))) == too_small
