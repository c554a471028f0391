import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace

import pytest

from coref_zoo import corpora, formats, load
from coref_zoo.bulk import answering, executors
from coref_zoo.bulk.pipeline import annotate
from coref_zoo.errors import CorefZooError
from coref_zoo.text.detokenization import raw_text
from tests.helpers import ENGLISH, command, objects, run

TEXTS = [raw_text(document).text for document in corpora.read(ENGLISH)]


@pytest.fixture
def job(trained):
    return answering.Job.of(str(trained("biaffine")), None, 0.0)


def write_lines(path, count, bad=3):
    lines = [json.dumps({"id": n, "document": f"{TEXTS[n % 4]} Part {n}."}) for n in range(count)]
    lines[bad] = "{oops"
    path.write_text("\n".join(lines))
    return str(path)


def test_a_folder_of_mixed_inputs_keeps_its_order_and_reports_bad_files(job, tmp_path, caplog):
    (tmp_path / "a.txt").write_text(TEXTS[0] + "\n", "utf-8-sig", newline="\r\n")
    (tmp_path / "b.txt").write_text(TEXTS[0] + "\n", "utf-16", newline="\r\n")
    (tmp_path / "c.png").write_bytes(b"\x89PNG\0\xff")
    write_lines(tmp_path / "d.data", 4)
    (tmp_path / "e.conll").write_text("#begin document (x); part 0\nx 0 0 Rain (1\n#end document\n")
    for _ in range(2):  # the second run does not read the first one's output
        annotate([str(tmp_path), ENGLISH], job, tmp_path / "out.jsonl")
    answers = objects((tmp_path / "out.jsonl").read_text())
    assert [n for n, answer in enumerate(answers) if "error" in answer] == [2, 6, 7]
    assert len(answers) == 12 and "d.data, line 4" in caplog.text
    assert answers[0]["mentions"] == answers[1]["mentions"] != []
    assert answers[0]["resolved"].endswith("\r\n")


@pytest.mark.parametrize("extension", ["conll", "conllu", "jsonl"])
def test_corpus_output_reads_back_with_nested_mentions(extension, job, tmp_path):
    words = ["Her", "old", "dog", "'s", "bowl", "(", "#", ")"]
    lines = [{"sentences": [words], "mentions": [[0, 0], [0, 3], [0, 4]]}, {"document": TEXTS[0]}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, lines)))
    annotate([str(tmp_path / "in.jsonl")], job, output := tmp_path / f"out.{extension}")
    for document, result in zip(formats.read(output), load(job.model).pipe(lines), strict=True):
        assert document.words == result.words
        assert sorted(map(sorted, document.clusters())) == sorted(result.clusters)
        assert extension != "conllu" or all(m.heads for chain in document.chains for m in chain)


def test_corefud_output_keeps_the_inputs_columns(job, tmp_path):
    annotate([source := "fixtures/corpora/english.conllu"], job, tmp_path / "out.conllu")
    assert [d.tokens for d in formats.read(tmp_path / "out.conllu")] == [
        d.tokens for d in formats.read(source)
    ]


def test_text_page_and_terminal_output(job, tmp_path):
    (source := tmp_path / "in.txt").write_text(text := TEXTS[0] + " &amp;")
    for name in ("out.txt", "out.html"):
        annotate([str(source)], job, tmp_path / name)
    assert (tmp_path / "out.txt").read_text() == load(job.model).predict(text).resolved + "\n"
    assert "&amp;amp" in (tmp_path / "out.html").read_text()
    printed = run("coref-zoo", "annotate", "-", "--model", job.model, input=text)
    assert printed.stdout.count("]1") > 1 and not printed.stderr


def test_an_interrupted_job_leaves_no_output_and_a_rerun_does_only_the_rest(
    job, tmp_path, monkeypatch
):
    source, output, seen = write_lines(tmp_path / "in.jsonl", 100), tmp_path / "out.jsonl", []

    def answer(job, contents):
        if len(seen) >= limit:
            raise KeyboardInterrupt
        seen.extend(content["id"] for content in contents)
        return answering.answer_batch(job, contents)

    monkeypatch.setattr(executors, "answer_batch", answer)
    limit = 20
    with pytest.raises(KeyboardInterrupt):
        annotate([source], job, output)
    assert not output.exists()
    limit = 1000
    for _ in range(2):
        annotate([source], job, output)
        assert seen == [n for n in range(100) if n != 3]
    annotate([source], replace(job, fingerprint="another model"), output)
    assert len(seen) == 2 * 99


@pytest.mark.parametrize(
    ("inputs", "output", "message"),
    [(["nothing.txt"], "out.txt", "does not exist"), ([ENGLISH], "out.docx", "no output format")],
)
def test_mistakes_stop_the_job_before_it_starts(inputs, output, message, job, tmp_path):
    with pytest.raises(CorefZooError, match=message):
        annotate(inputs, job, tmp_path / output)
    assert not list(tmp_path.iterdir())


def test_local_workers_give_the_output_of_one_process(job, tmp_path):
    pytest.importorskip("distributed")
    annotate(
        [source := write_lines(tmp_path / "in.jsonl", 40), ENGLISH], job, tmp_path / "one.conllu"
    )
    result = run(
        "coref-zoo",
        "annotate",
        source,
        ENGLISH,
        "--model",
        job.model,
        "-o",
        tmp_path / "two.conllu",
        "--workers",
        2,
    )
    assert result.returncode == 0 and "Traceback" not in result.stderr, result.stderr
    assert (tmp_path / "two.conllu").read_bytes() == (tmp_path / "one.conllu").read_bytes()


def test_workers_load_the_parts_that_the_plugins_file_names(trained, tmp_path):
    pytest.importorskip("distributed")
    model = shutil.copytree(trained("biaffine"), tmp_path / "run")
    config = json.loads((model / "config.json").read_text())
    config["model"]["type"] = "my_model"
    (model / "config.json").write_text(json.dumps(config))
    (tmp_path / ".allennlp_plugins").write_text("my_parts\n")
    (tmp_path / "my_parts.py").write_text(
        "from allennlp.models import Model\n"
        "from coref_zoo.models.coref_model import CorefModel\n"
        "Model.register('my_model', *Model.resolve_class_name('coref_zoo')[1:])(CorefModel)\n"
    )
    options = ["--model", "run", "--format", "jsonl", "--workers", 1]
    safe_path = {"PYTHONSAFEPATH": "1"}  # as the installed command, without its folder on the path
    result = run(
        "coref-zoo", "annotate", "-", *options, input=TEXTS[0], cwd=tmp_path, env=safe_path
    )
    assert result.returncode == 0, result.stderr
    assert objects(result.stdout)[0]["clusters"]


def test_a_cluster_that_loses_a_worker_gives_the_output_of_one_process(job, tmp_path):
    distributed = pytest.importorskip("distributed")
    annotate([source := write_lines(tmp_path / "in.jsonl", 512)], job, tmp_path / "one.jsonl")
    assert sum("error" in line for line in objects((tmp_path / "one.jsonl").read_text())) == 1
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(subprocess.Popen(arguments, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        dask = [sys.executable, "-m", "dask"]
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        start(*dask, "scheduler", "--port", str(port), *local)
        workers = [
            start(*dask, "worker", address, "--nthreads", "1", "--no-nanny", *local)
            for _ in range(2)
        ]
        client = stack.enter_context(distributed.Client(address, timeout=120))
        client.wait_for_workers(2, timeout=120)
        output = tmp_path / "two.jsonl"
        task = start(
            *command(
                "coref-zoo",
                "annotate",
                source,
                "--model",
                job.model,
                "-o",
                output,
                "--scheduler",
                address,
            )
        )
        while task.poll() is None and not any(
            p.stat().st_size for p in tmp_path.glob(".two*partial")
        ):
            time.sleep(0.01)
        assert all(client.processing().values()) and not output.exists()
        workers[0].kill()
        assert task.wait(timeout=240) == 0
    assert output.read_bytes() == (tmp_path / "one.jsonl").read_bytes()
