"""The run's folder: where it may be, how it is trained, and what it holds if nothing helped."""

import json
import logging
import os
import shutil
from pathlib import Path
from typing import Any

from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.models.archival import archive_model, get_weights_path

from coref_zoo.errors import CorefZooError
from coref_zoo.files import is_used
from coref_zoo.models.packaging import unpacked
from coref_zoo.modules.token_embedders.word_vectors import FOLDER
from coref_zoo.pretrained.saved import MANIFEST, SavedModel
from coref_zoo.training.inheritance import copy_embedders_files
from coref_zoo.training.trainer import BEST

ATTEMPT = "attempt"


def check_folder(run: Path, inputs: list[str]) -> None:
    if is_used(run):
        raise CorefZooError(f"{run} is there already. Name a new folder for the run.")
    if run.resolve() == Path.cwd():
        raise CorefZooError("The run cannot be the working folder. Name a new one inside it.")
    for path in map(os.path.expanduser, inputs):
        if os.path.isdir(path) and run.resolve().is_relative_to(Path(path).resolve()):
            raise CorefZooError(f"{run} is inside {path}, which is read. Name a folder outside it.")


def train(config: dict[str, Any], folder: Path) -> None:
    """AllenNLP takes over the log of the process. It is handed back, with `out.log` closed."""
    os.environ.setdefault("ALLENNLP_LOG_LEVEL", "WARNING")  # until our `TrainingRun` quiets it
    root = logging.getLogger()
    level, handlers = root.level, list(root.handlers)
    try:
        # Training pops the keys that it reads, and `config` shares parts with the parent's.
        train_model(Params(config).duplicate(), folder)
    finally:
        for handler in root.handlers:
            if handler not in handlers:
                handler.close()
        logging.getLogger("tqdm").handlers.clear()
        root.setLevel(level)
        root.handlers[:] = handlers


def put_back(model: SavedModel, scheme: str | None, folder: Path) -> None:
    """Makes the run a copy of `model`, with `scheme` as its default. Of the training that did not
    help, the config and the log are kept."""
    written = list(folder.iterdir())
    (folder / ATTEMPT).mkdir()
    for path in written:
        if path.name in ("config.json", "out.log", "metrics.json"):
            path.rename(folder / ATTEMPT / path.name)
        elif path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()
    with unpacked(model.name) as source:
        shutil.copyfile(get_weights_path(source), folder / BEST)
        shutil.copytree(source / "vocabulary", folder / "vocabulary")
        for name in ("meta.json", "metrics.json", MANIFEST):
            if (source / name).exists():
                shutil.copyfile(source / name, folder / name)
    copy_embedders_files(model.name, folder)
    settings = dict(model.config["model"])
    if scheme:
        settings["default_scheme"] = scheme
        settings.pop("language_schemes", None)
    text = json.dumps(model.config | {"model": settings}, indent=4)
    (folder / "config.json").write_text(text, encoding="utf-8")
    archive_model(folder, include_in_archive=[MANIFEST, FOLDER])
