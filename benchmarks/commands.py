"""Whole commands: start-up time, and Dask's workers."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.documents import corpus
from coref_zoo.bulk.answering import Job, answer_batch
from coref_zoo.bulk.pipeline import annotate
from coref_zoo.text.detokenization import raw_text

_CONFIG = Path(__file__).parent.parent / "training_config" / "biaffine.jsonnet"


def _timed(*arguments: str | Path, text: str = "") -> float:
    env = {key: value for key, value in os.environ.items() if not key.startswith("COREF_")}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, *arguments], input=text.encode(), env=env, check=True, capture_output=True
    )
    return time.perf_counter() - start


def sample_model(folder: Path) -> Path:
    """The sample's `biaffine` model, briefly trained."""
    if not (archive := folder / "sample" / "model.tar.gz").exists():
        short = '{"trainer.num_epochs": 10}'
        _timed("-m", "allennlp", "train", _CONFIG, "-s", archive.parent, "--force", "-o", short)
    return archive


def start_up(model: str, repeats: int = 7) -> dict[str, list[tuple[float, float]]]:
    """For each command, pairs of its seconds on one sentence and those of `import torch`."""
    line = '{"document": "Nora said that she had fixed the gate."}'
    commands = {
        "coref-zoo annotate": ("-m", "coref_zoo.cli.main", "annotate", "-", "--model", model),
        "allennlp predict": ("-m", "allennlp", "predict", model, "-"),
    }
    _timed(*commands["allennlp predict"], text=line)  # downloads the encoder, if need be
    return {
        name: [(_timed(*words, text=line), _timed("-c", "import torch")) for _ in range(repeats)]
        for name, words in commands.items()
    }


def dask_throughput(model: Path, data: str, workers: int, words: int, folder: Path) -> float:
    """Words per second through a running cluster whose workers have loaded the model."""
    from distributed import Client, LocalCluster

    documents = corpus(data)
    copies = max(round(words / sum(len(document.tokens) for document in documents)), 1)
    texts = [raw_text(document).text for document in documents] * copies
    source, output = folder / "dask-input.jsonl", folder / "dask-output.jsonl"
    source.write_text(
        "".join(json.dumps({"id": n, "document": t}) + "\n" for n, t in enumerate(texts))
    )
    output.with_name(f".{output.name}.progress").unlink(missing_ok=True)
    job = Job.of(str(model), "cpu", 0.0)
    settings = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=workers, **settings) as cluster, Client(cluster) as client:
        client.run(answer_batch, job, [{"document": texts[0]}])
        start = time.perf_counter()
        annotate([str(source)], job, output, scheduler=cluster.scheduler_address)
        seconds = time.perf_counter() - start
    return copies * sum(len(document.tokens) for document in documents) / seconds
