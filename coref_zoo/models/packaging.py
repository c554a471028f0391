"""Makes new saved models out of existing ones: an ensemble, or a copy that needs no network."""

import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from allennlp.common.meta import Meta
from allennlp.models.archival import archive_model, extracted_archive

from coref_zoo.encoders.hub import BUNDLED, bundled_folder, encoder_folder
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path, is_used
from coref_zoo.models.coref_model import CorefModel
from coref_zoo.models.loading import open_archive, weights_in
from coref_zoo.models.manifest import MANIFEST, write_manifest
from coref_zoo.modules.token_embedders.word_vectors import FOLDER
from coref_zoo.pretrained import locate
from coref_zoo.pretrained.saved import read_saved

_OF_A_MODEL = (
    *("config.json", "meta.json", "metrics.json", MANIFEST),
    *("vocabulary", "members", FOLDER, BUNDLED),
)


@contextmanager
def unpacked(model: str) -> Iterator[Path]:
    path = locate(model)
    if os.path.isdir(path):
        yield Path(path)
    else:
        with extracted_archive(path) as folder:
            yield Path(folder)


def make_ensemble(models: list[str], output: Path) -> None:
    if len(models) < 2:
        raise CorefZooError("An ensemble needs two models or more.")
    weights: dict[str, torch.Tensor] = {}
    members, kinds, lines = [], [], []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for number, model in enumerate(models):
            archive = open_archive(model, "cpu")
            member, config = archive.model, archive.config.as_dict(quiet=True)
            if not isinstance(member, CorefModel):
                raise CorefZooError(f"{model} is not a single coref_zoo model. Name its members.")
            kinds.append({"language": member.language, "span limit": member.max_width})
            for setting in (key for key in kinds[0] if kinds[0][key] != kinds[-1][key]):
                raise CorefZooError(
                    f"{model} and {models[0]} differ in {setting}, which they must share."
                )
            reader = config.get("validation_dataset_reader", config["dataset_reader"])
            files = _copy_member_files(model, folder)
            members.append({"folder": files, "model": config["model"], "dataset_reader": reader})
            weights |= member.state_dict(prefix=f"members.{number}.")
            if number == 0:
                own = member.state_dict().items()
                weights |= {k: w for k, w in own if k.startswith(("decoder.", "zero_linker."))}
            lines.append(member.calibration.line)
        weights["calibration.line"] = torch.stack(lines).mean(dim=0)
        torch.save(weights, folder / "best.th")
        _write_config(folder, members)
        archive_model(folder, archive_path=output, include_in_archive=[MANIFEST, "members"])


def _copy_member_files(model: str, folder: Path) -> str:
    """Members with the same vocabulary, vectors and encoders, such as seeds, share a folder."""
    with unpacked(model) as source:
        names = ("vocabulary", FOLDER, BUNDLED)
        parts = [source / name for name in names if (source / name).exists()]
        digest = hashlib.sha256()
        for path in sorted(path for part in parts for path in part.rglob("[!.]*")):
            if path.is_file():
                digest.update(path.name.encode() + path.read_bytes())
        name = f"members/{digest.hexdigest()[:12]}"
        for part in parts:
            shutil.copytree(part, folder / name / part.name, dirs_exist_ok=True)
    return name


def _write_config(folder: Path, members: list[dict[str, Any]]) -> None:
    config = {
        "dataset_reader": {
            "type": "coref_zoo",
            "language": members[0]["dataset_reader"].get("language"),
        },
        "data_loader": {"type": "simple", "batch_size": 1, "quiet": True},
        "model": {"type": "coref_zoo_ensemble", "members": members},
    }
    (folder / "config.json").write_text(json.dumps(config, indent=2), encoding="utf-8")
    shutil.copytree(folder / members[0]["folder"] / "vocabulary", folder / "vocabulary")
    write_manifest(folder)
    Meta.new().to_file(folder / "meta.json")


def fetch_encoders(model: str) -> None:
    with unpacked(model) as source:
        _missing_encoders(source)


def _missing_encoders(source: Path) -> dict[Path, Path]:
    """Downloads the encoders that a model names and does not hold. Gives their folders, by the
    place in the model where each belongs."""
    saved = read_saved(str(source))
    folders = [member["folder"] for member in saved.config["model"].get("members", [])] or ["."]
    found = {}
    for folder, member in zip(folders, saved.members, strict=True):
        for one in replace(saved, config={"model": member}).embedders:
            place = "model_name" in one and bundled_folder(one["model_name"], folder)
            if place and not (source / place).is_dir():
                found[place] = encoder_folder(one["model_name"], one.get("revision"))
    return found


def make_offline_copy(model: str, target: Path) -> None:
    """Of a run's folder, what its archive would hold, without checkpoints and logs."""
    if is_used(target):
        raise CorefZooError(f"{target} is not empty. Name a new folder for the copy.")
    with unpacked(model) as source, atomic_path(target) as partial:
        names = (weights_in(source, model).name, *_OF_A_MODEL)
        is_run = os.path.isdir(locate(model))
        parts = {Path(name): source / name for name in (names if is_run else os.listdir(source))}
        for place, part in (parts | _missing_encoders(source)).items():
            copy_files(part, partial / place)


def copy_files(source: Path, target: Path) -> None:
    """With the user's usual permissions, not a temporary folder's: a server's user must read it."""
    for path in filter(Path.is_file, [source, *source.rglob("[!.]*")]):
        (copy := target / path.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
