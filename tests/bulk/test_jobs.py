"""What a job writes, what it never overwrites, and where its model runs."""

import io
import logging
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from coref_zoo import formats
from coref_zoo.bulk import answering, devices, executors, pipeline
from coref_zoo.encoders.precision import VARIABLE, chosen_precision
from coref_zoo.errors import CorefZooError
from tests.bulk.helpers import lines_of
from tests.formats.helpers import save

STORY = "Nora left. She ran."


@pytest.mark.parametrize(
    "data, model, output",
    [
        ("texts/a.txt", "run", "texts/a.txt"),
        ("texts", "run", "texts/a.txt"),
        ("texts", "run", "run/vocabulary.txt"),
        ("texts", "run/model.tar.gz", "run/vocabulary.txt"),
        ("texts", "run/model.tar.gz", "run/model.tar.gz"),
    ],
)
def test_no_input_and_no_part_of_the_model_is_overwritten(annotate, tmp_path, data, model, output):
    save(tmp_path, STORY, "texts/a.txt")
    before = Path(output).read_text()
    with pytest.raises(CorefZooError, match="another name"):
        annotate(data, "--format", "txt", model=model, output=output)
    assert Path(output).read_text() == before


@pytest.mark.parametrize("output", ["texts/out.jsonl", "run/out.jsonl"])
def test_a_rerun_replaces_its_own_output_and_does_not_read_it(annotate, tmp_path, output):
    save(tmp_path, STORY, "texts/a.txt")
    annotate("texts", output=output)
    save(tmp_path, STORY, "texts/b.txt")
    assert [one["id"] for one in annotate("texts", output=output)] == ["texts/a.txt", "texts/b.txt"]


@pytest.mark.parametrize("extension", ["conll", "conllu", "csv"])
def test_half_of_a_character_fails_only_its_document(annotate, tmp_path, caplog, extension):
    caplog.set_level(logging.INFO)
    words = {"sentences": [["Nora", "She", "\ud83d"]], "meta": "\ud83d"}
    lines = lines_of(words, {"id": "\ud83d", "text": STORY}, {"id": "good", "text": STORY})
    save(tmp_path, lines, "texts/in.jsonl")
    save(tmp_path, STORY, os.fsdecode(b"texts/\xff.txt"))
    written = annotate("texts", output=f"out.{extension}")
    assert "4 document(s): 3 failed" in caplog.text
    assert "texts/\\udcff.txt" in caplog.text
    if extension == "csv":
        assert [line[:5] for line in written.splitlines()[1:]] == ["good,", "good,"]
    else:
        assert [document.id for document in formats.read(f"out.{extension}")] == ["good"]


@pytest.mark.parametrize("format", [None, "txt", "conll", "conllu", "csv", "jsonl"])
def test_escape_codes_do_not_reach_a_terminal(annotate, monkeypatch, format):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    code = "\x1b[2J\x9b2J"
    Path("in.jsonl").write_text(lines_of({"id": code, "text": f"{STORY} {code}"}))
    monkeypatch.setattr(sys, "stdout", terminal := Terminal())
    monkeypatch.setenv("NO_COLOR", "1")
    pipeline.annotate(["in.jsonl"], answering.Job.of("run", "cpu", 0.0), format=format)
    shown = terminal.getvalue()
    assert "1b[2J" in shown and "\x1b" not in shown and "\x9b" not in shown


def test_short_texts_go_to_the_model_64_at_a_time(annotate, linker):
    records = ({"text": f"{STORY} " * 5 + str(n), "meta": "x" * 999} for n in range(130))
    Path("in.jsonl").write_text(lines_of(*records))
    annotate("in.jsonl")
    assert [len(batch) for batch in linker.batches if batch] == [64, 64, 2]


def test_answers_of_another_device_are_done_again(annotate, linker, tmp_path, monkeypatch):
    save(tmp_path, STORY)
    runs = []
    for gpus, device in [(0, "cpu"), (0, None), (1, None), (1, "0"), (2, "1"), (2, "-1")]:
        monkeypatch.setattr(devices, "count_gpus", lambda gpus=gpus: gpus)
        linker.batches.clear()
        annotate("data.txt", device=device)
        runs.append(any(linker.batches))
    assert runs == [True, False, True, False, True, True]


@pytest.mark.parametrize(
    "gpus, device, expected",
    [
        (4, None, ["cuda:0", "cuda:1", "cuda:2", "cuda:3"]),
        (2, "cuda", ["cuda:0", "cuda:1", "cuda:0", "cuda:1"]),
        (4, "2", ["2"] * 4),
        (4, "cpu", ["cpu"] * 4),
        (0, None, [None] * 4),
    ],
)
def test_local_workers_take_the_gpus_in_turn(annotate, linker, monkeypatch, gpus, device, expected):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(devices, "count_gpus", lambda: gpus)
    client = SimpleNamespace(
        submit=lambda task, pure: SimpleNamespace(result=lambda timeout: task())
    )
    executor = executors.DaskExecutor(answering.Job.of("run", device, 0.0), client, is_local=True)
    for number in range(4):
        monkeypatch.setattr(distributed, "get_worker", lambda n=number: SimpleNamespace(name=n))
        answering._resolver.cache_clear()
        executor.submit([{"text": STORY}])()
    assert linker.devices == expected


def test_plugins_travel_with_the_job(annotate, tmp_path, monkeypatch, caplog):
    save(tmp_path, "my_own_parts\n\nabsent_parts\n", ".allennlp_plugins")
    save(tmp_path, "LOADED = True\n", "my_own_parts.py")
    job = answering.Job.of("run", "cpu", 0.0)
    monkeypatch.chdir("run")  # as a worker that was started elsewhere
    monkeypatch.setattr(sys, "path", list(sys.path))
    answering.answer_batch(job, [{"text": STORY}])
    assert sys.modules.pop("my_own_parts").LOADED and "absent_parts could not" in caplog.text


def test_precision_and_debugging_travel_with_the_job(annotate, monkeypatch):
    with monkeypatch.context() as client:
        client.setenv(VARIABLE, "float32")
        client.setenv("COREF_ZOO_DEBUG", "1")
        job = answering.Job.of("run", "cpu", 0.0)
    monkeypatch.setenv(VARIABLE, "bfloat16")  # the worker's own
    load, seen = answering.load, []
    monkeypatch.setattr(
        answering, "load", lambda *a, **k: seen.append(chosen_precision()) or load(*a, **k)
    )
    with pytest.raises(CorefZooError, match="one string"):
        answering.answer_batch(job, [{"text": 5}])
    assert seen == ["float32"] and chosen_precision() == "bfloat16"


def test_another_edit_threshold_redoes_the_answers(annotate, tmp_path):
    (tmp_path / "in.txt").write_text("Nora left. She ran.")
    assert annotate("in.txt")[0]["resolved"] == "Nora left. Nora ran."
    assert annotate("in.txt", "--edit-threshold", 1)[0]["resolved"] == "Nora left. She ran."


def test_names_redoes_the_answers_with_the_names_that_occur_once(annotate, tmp_path):
    (tmp_path / "in.txt").write_text("We met Nora.")
    assert annotate("in.txt")[0]["clusters"] == []
    assert annotate("in.txt", "--names")[0]["clusters"] == [[[2, 2]]]


def test_no_rules_redoes_the_answers_with_the_models_own_links(annotate, tmp_path):
    (tmp_path / "in.txt").write_text("Ida: I left.\nTom: Why?\nIda: I hid.")
    (answer,) = annotate("in.txt")
    assert [(m["text"], m["source"]) for m in answer["mentions"]] == [("Ida", "speaker")] * 2
    assert annotate("in.txt", "--no-rules")[0]["mentions"] == []
