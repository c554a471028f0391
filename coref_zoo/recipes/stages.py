"""A recipe's file, and the two kinds of stage that it lists."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import _jsonnet

from coref_zoo.errors import CorefZooError
from coref_zoo.integrations.commands.common import jsonnet_error, read_config
from coref_zoo.integrations.commands.run_folder import is_run
from coref_zoo.pretrained.saved import read_saved

ARCHIVE = "model.tar.gz"


@dataclass(frozen=True)
class Training:
    """A run of `allennlp train`, which starts from the training stage before it."""

    config: Path
    folder: Path
    start: Path | None

    @property
    def name(self) -> str:
        return self.config.stem

    @property
    def archive(self) -> Path:
        return self.folder / ARCHIVE

    def is_finished(self) -> bool:
        return self.archive.exists()

    def settings(self) -> dict[str, Any]:
        return read_config(str(self.config), "").as_dict(quiet=True)

    def made(self, model: str) -> bool:
        """Whether `model` was trained with this stage's settings, whatever it started from."""
        return _without_start(read_saved(model).config) == _without_start(self.settings())

    def run(self) -> None:
        recover = ["--recover"] if is_run(self.folder) else []
        start = {"COREF_START": str(self.start or "")}
        _run(["allennlp", "train", str(self.config), "-s", str(self.folder), *recover], start)


@dataclass(frozen=True)
class Labelling:
    """A run of `coref-zoo label`, whose output later stages train on."""

    texts: list[str]
    teacher: str
    output: str
    options: list[str]  # any others of that command

    @property
    def name(self) -> str:
        return self.output

    def is_finished(self) -> bool:
        return os.path.exists(self.output)

    def run(self) -> None:
        options = ["--model", self.teacher, "-o", self.output, *self.options]
        _run(["coref_zoo.cli.main", "label", *self.texts, *options], {})


Stage = Training | Labelling


def read_recipe(recipe: Path, runs: Path) -> list[Stage]:
    """Each training stage gets a folder in `runs`, named after its config."""
    stages: list[Stage] = []
    trainings: list[Training] = []
    for item in _items(recipe):
        match item:
            case str():
                config = Path(os.path.normpath(recipe.parent / item))
                if any(config.stem == earlier.name for earlier in trainings):
                    raise CorefZooError(
                        f"{recipe} has two stages named {config.stem}. Give each a config's "
                        "name of its own."
                    )
                start = trainings[-1].archive if trainings else None
                trainings.append(Training(config, runs / config.stem, start))
                stages.append(trainings[-1])
            case {"label": [*texts], "teacher": str(teacher), "output": str(output), **others} if (
                others.keys() <= {"scheme", "passage_tokens"}
            ):
                options = [
                    f"--{str(key).replace('_', '-')}={value}" for key, value in others.items()
                ]
                stages.append(Labelling(list(map(str, texts)), teacher, output, options))
            case _:
                raise CorefZooError(
                    f"{recipe} has the stage {json.dumps(item)}. Give a config's path, or an "
                    "object with a list `label`, a `teacher`, an `output`, and perhaps a `scheme` "
                    "and `passage_tokens`."
                )
    if not stages or isinstance(stages[-1], Labelling):
        raise CorefZooError(f"{recipe} does not end in a stage that trains. Add a config's path.")
    return stages


def _items(recipe: Path) -> list[Any]:
    if not recipe.is_file():
        raise CorefZooError(
            f"There is no recipe {recipe}. `coref-zoo init .` writes ours to "
            "training_config/recipes/."
        )
    try:
        text = recipe.read_text("utf-8-sig", errors="replace")
        items = json.loads(_jsonnet.evaluate_snippet(str(recipe), text))
    except RuntimeError as error:
        if "undefined external variable" not in str(error).lower():
            raise jsonnet_error(str(recipe), error) from error
        items = None  # our configs read variables, and recipes do not
    if not isinstance(items, list):
        raise CorefZooError(
            f"{recipe} is not a list of stages. Train a single config with `allennlp train`."
        )
    return items


def _without_start(config: dict[str, Any]) -> dict[str, Any]:
    """`allennlp train` adds to `include_in_archive`, so that is left out too."""
    return config | {"include_in_archive": None, "model": config["model"] | {"initializer": None}}


def _run(module_and_arguments: list[str], variables: dict[str, str]) -> None:
    """In a process of its own, which gives its memory back. It reports its own errors."""
    command = [sys.executable, "-m", *module_and_arguments]
    with subprocess.Popen(command, env=os.environ | variables) as process:
        try:
            status = process.wait()
        finally:
            process.terminate()  # if this process is stopped, the stage must not train on alone
    if status < 0:
        raise CorefZooError(
            f"The stage was killed by signal {-status}, perhaps for lack of memory. Run the same "
            "command to go on."
        )
    if status:
        raise SystemExit(status)
