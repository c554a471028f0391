"""`coref-zoo label`, and a student of its labels."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from coref_zoo import corpora
from coref_zoo.bulk import answering
from coref_zoo.cli.main import app
from coref_zoo.distillation.passages import passages_of
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.inference.resolver import Resolver
from coref_zoo.pretrained.cards import card, training_corpora
from coref_zoo.pretrained.lineage import ancestors_of_config
from tests.bulk.helpers import NamesLinker, lines_of
from tests.helpers import ENGLISH, objects, train

STORY = "Nora fixed the gate. She oiled it. " * 20  # 180 tokens


@pytest.fixture
def teacher(monkeypatch):
    """Takes the place of any model."""
    linker = NamesLinker()
    monkeypatch.setattr(answering, "load", lambda model, device, **options: Resolver(linker))
    answering._resolver.cache_clear()
    yield linker
    answering._resolver.cache_clear()


def label(*arguments, output, model="en"):
    words = ["label", *map(str, arguments), "--model", str(model), "-o", str(output)]
    result = CliRunner().invoke(app, [*words, "--device", "cpu"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return objects(Path(output).read_text("utf-8"))


@given(st.lists(st.integers(1, 30), max_size=40), st.integers(50, 200))
def test_passages_hold_every_sentence_once_and_whole(lengths, tokens):
    sentences = [[f"w{number}"] * length for number, length in enumerate(lengths)]
    passages = [one["sentences"] for one in passages_of(Document.from_words(sentences), tokens)]
    assert [sentence for passage in passages for sentence in passage] == sentences
    assert all(0 < sum(map(len, passage)) <= tokens + 30 for passage in passages)


def test_labels_are_a_corpus_that_names_its_teacher(teacher, tmp_path):
    (tmp_path / "story.txt").write_text(STORY)
    (tmp_path / "rows.csv").write_text("id;body\r\n1;Nora won. She left.\r\n1;It rained.\r\n")
    inputs = [tmp_path / "story.txt", tmp_path / "rows.csv", "--text-column", "body"]
    lines = label(*inputs, "--passage-tokens", 100, output=tmp_path / "labels.jsonl")
    documents = list(corpora.read(str(tmp_path / "labels.jsonl")))
    assert {line["model_labelled_by"] for line in lines} == {"zoo://en"}
    assert [len(document.tokens) for document in documents] == [90, 90, 6, 3]
    assert len({document.id for document in documents}) == 4
    assert documents[2].clusters() == [[(0, 0), (3, 3)]] and not documents[3].chains


def test_speakers_stay_and_gold_chains_do_not(teacher, tmp_path):
    record = {"sentences": [["Nora", "won"], ["She", "did"]], "speakers": ["A", "B"]}
    (tmp_path / "gold.jsonl").write_text(lines_of(record | {"clusters": [[[1, 1], [3, 3]]]}))
    (line,) = label(tmp_path / "gold.jsonl", output=tmp_path / "labels.jsonl")
    assert line["speakers"] == [["A", "A"], ["B", "B"]] and line["clusters"] == [[[0, 0], [2, 2]]]


def test_a_bad_text_costs_only_itself_and_a_rerun_skips_what_is_done(teacher, tmp_path, caplog):
    texts = lines_of({"text": "Nora won."}, {"text": 3}, {"sentences": [["a\ud800"]]}, {"text": ""})
    (tmp_path / "texts.jsonl").write_text(texts)
    for _ in range(2):
        assert len(label(tmp_path / "texts.jsonl", output=tmp_path / "labels.jsonl")) == 1
    assert "line 2" in caplog.text and "line 3" in caplog.text
    assert sum(map(len, teacher.batches)) == 1


@pytest.mark.parametrize(
    ("output", "problem"), [("texts.jsonl", "also an input"), ("labels.conll", "name a .jsonl")]
)
def test_a_wrong_output_is_refused(output, problem, teacher, tmp_path):
    (tmp_path / "texts.jsonl").write_text(text := lines_of({"text": STORY}))
    with pytest.raises(CorefZooError, match=problem):
        label(tmp_path / "texts.jsonl", output=tmp_path / output)
    assert (tmp_path / "texts.jsonl").read_text() == text and not teacher.batches


def test_a_student_learns_from_labels_then_gold_and_inherits_its_teachers_terms(trained, tmp_path):
    master = shutil.copytree(trained("transformer_en"), tmp_path / "teacher")
    config = json.loads((master / "config.json").read_text()) | {"train_data_path": "rucoco:train"}
    (master / "config.json").write_text(json.dumps(config))
    labels = tmp_path / "labels.jsonl"
    assert any(line["clusters"] for line in label(ENGLISH, output=labels, model=master))

    data = {"train_data_path": str(labels), "validation_data_path": "sample:dev"}
    first = train("transformer_en_small_labels", tmp_path / "first", data)
    shutil.rmtree(master)
    start = {"regexes": [[".", {"type": "from_model", "model": str(first)}]]}
    second = str(train("transformer_en_small", tmp_path / "second", {"model.initializer": start}))

    text = card(second)
    assert f"| Parent | {first} |" in text and f"| Teacher | {master}, of {labels} |" in text
    assert f"| {labels}, model-labelled by {master} |" in text
    assert "rucoco" in training_corpora(second) and "CC BY-NC 4.0" in text


def test_a_later_stage_on_the_same_labels_lists_their_teacher_once(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("labels.jsonl").write_text(lines_of({"model_labelled_by": "zoo://en-large"}))
    start = {"regexes": [[".", {"type": "from_model", "model": "zoo://en-small"}]]}
    found = ancestors_of_config({"model": {"initializer": start}}, ["labels.jsonl"])
    assert [one.labelled for one in found if one.model == "en_large_2"] == ["labels.jsonl"]
