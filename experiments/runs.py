"""Training runs and their predictions, each made once and resumed if interrupted."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text

CONFIGS = Path(__file__).parent.parent / "training_config"
_PROGRAMS = {"allennlp": "allennlp", "coref-zoo": "coref_zoo.cli.main"}
T = TypeVar("T")


def call(program: str, *arguments: object, env: dict[str, str] | None = None) -> str:
    command = [sys.executable, "-m", _PROGRAMS[program], *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | (env or {}), stdout=subprocess.PIPE, text=True)
    if done.returncode:
        raise CorefZooError(f"`{program} {arguments[0]}` failed. Mend that, and run this again.")
    return done.stdout


def at_once(jobs: int, function: Callable[[T], object], items: Iterable[T]) -> None:
    """Calls `function` on each distinct item, `jobs` at a time. One run cannot keep a GPU busy."""
    pool = ThreadPoolExecutor(jobs)
    try:
        list(pool.map(function, dict.fromkeys(items)))
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Run:
    folder: Path

    @property
    def archive(self) -> Path:
        return self.folder / "model.tar.gz"

    @property
    def model(self) -> Path:
        """A run's folder opens sooner than its archive."""
        return self.folder if (self.folder / "config.json").exists() else self.archive

    def train(self, config: Path, overrides: dict[str, Any], seed: int, corpus: str) -> "Run":
        """Refuses a folder that was trained with other settings, rather than mix results."""
        env = {"COREF_SEED": str(seed), "COREF_CORPUS": corpus}
        asked = json.dumps([config.name, overrides, sorted(_data_variables(env).items())])
        record = self.folder.with_name(f"{self.folder.name}.json")
        if self.archive.exists() and record.exists() and record.read_text() == asked:
            return self
        print(f"Training {self.folder.name}", file=sys.stderr, flush=True)
        recover = ["--recover"] * (self.folder / "config.json").exists()
        call(
            "allennlp",
            "train",
            config,
            "-s",
            self.folder,
            "-o",
            json.dumps(overrides),
            *recover,
            env=env,
        )
        record.write_text(asked)
        return self

    def metrics(self) -> dict[str, Any]:
        return json.loads((self.folder / "metrics.json").read_bytes())

    def predict(self, data: str, name: str) -> Path:
        if not (path := self.folder / f"{name}.jsonl").exists():
            call(
                "allennlp",
                "predict",
                self.model,
                data,
                "--use-dataset-reader",
                "--output-file",
                path,
            )
        return path

    def evaluate(self, data: str, name: str, reanalyse: bool = False) -> dict[str, float]:
        """With `reanalyse`, the model gets nothing of the data but its words and mentions."""
        reader = json.loads((self.folder / "config.json").read_bytes())["dataset_reader"]
        overrides = (
            {"dataset_reader.reanalyse": True} if reanalyse and not reader.get("reanalyse") else {}
        )
        if not (path := self.folder / f"{name}{'-reanalysed' * bool(overrides)}.json").exists():
            call(
                "allennlp",
                "evaluate",
                self.model,
                data,
                "--output-file",
                path,
                "-o",
                json.dumps(overrides),
            )
        return json.loads(path.read_bytes())


def _data_variables(env: dict[str, str]) -> dict[str, str]:
    found = (os.environ | env).items()
    return {k: v for k, v in found if k.startswith("COREF_") and not k.startswith("COREF_ZOO_")}


def score(data: str, response: Path, singletons: str) -> dict[str, Any]:
    return json.loads(
        call("coref-zoo", "score", data, response, "--singletons", singletons, "--json")
    )


def compare(data: str, first: Path, second: Path, singletons: str) -> dict[str, Any]:
    return json.loads(
        call("coref-zoo", "compare", data, first, second, "--singletons", singletons, "--json")
    )


def table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def publish(tables: list[str], folder: Path) -> None:
    with atomic_text(folder / "results.md") as stream:
        stream.write("\n".join(tables))
    print("\n".join(tables))
