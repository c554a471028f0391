"""Makes a model into a folder for the Hugging Face hub, with no path of this machine in it."""

import json
import os
import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path, PureWindowsPath
from typing import Any

from coref_zoo.corpora.mixture import ingredients_of
from coref_zoo.encoders.hub import ENCODER_FILES, bundled_folder, encoder_folder
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path, is_used
from coref_zoo.models.loading import weights_in
from coref_zoo.models.manifest import write_manifest
from coref_zoo.models.packaging import copy_files, unpacked
from coref_zoo.modules.token_embedders.word_vectors import FOLDER
from coref_zoo.pretrained import SCHEME, full_name
from coref_zoo.pretrained.cards import card, corpus_of, hub_card
from coref_zoo.pretrained.hub import HUB, strings_in
from coref_zoo.pretrained.lineage import ancestors_of
from coref_zoo.pretrained.saved import SavedModel, read_saved
from coref_zoo.vectors.sources import source_names

_ABSOLUTE = re.compile(r"[/~]|\\\\|[A-Za-z]:[/\\]|file:")
_BUILT = ("model", "dataset_reader", "validation_dataset_reader")  # when a model is opened
_OF_TRAINING_ALONE = ("files_from", "vocabulary")


def make_package(model: str, target: Path) -> None:
    if is_used(target):
        raise CorefZooError(f"{target} is not empty. Name a new folder for the package.")
    saved = read_saved(model)
    if not saved.is_ours:
        raise CorefZooError(f"{model} is not a coref_zoo model, so it cannot be packaged.")
    with unpacked(model) as source, atomic_path(target) as folder:
        copy_files(weights_in(source, model), folder / "weights.th")
        for name in ("meta.json", "vocabulary"):
            copy_files(source / name, folder / name)
        names, config = _PublicNames(), deepcopy(saved.config)
        for member in config["model"].get("members", [config]):
            place = member.get("folder", ".")
            _package_member(member, source / place, folder / place, names)
        _write_json(folder / "config.json", _public_config(config, names))
        write_manifest(folder, ancestors=_ancestors(saved, names), dev_scores=saved.dev_scores)
        public = read_saved(str(folder))
        page = card(model if full_name(model).startswith(SCHEME) else str(folder))
        (folder / "README.md").write_text(hub_card(public, page, target.resolve().name), "utf-8")


class _PublicNames:
    """A path becomes `local/` and its last part, with a number if another path has that too."""

    def __init__(self) -> None:
        self._of: dict[str, str] = {}

    def __call__(self, path: str) -> str:
        if corpus_of(path) or path.startswith((SCHEME, HUB)):
            return path
        if path not in self._of:
            last = re.sub(r"[^\w.-]", "_", PureWindowsPath(path.partition("?")[0]).name)
            name = f"local/{last}"
            is_taken = name in self._of.values()
            self._of[path] = f"local/{len(self._of)}-{last}" if is_taken else name
        return self._of[path]

    def in_data(self, data: Any) -> Any:
        if isinstance(data, list):
            return list(map(self.in_data, data))
        if isinstance(data, dict):
            return data | {"path": self.in_data(data["path"])}
        return ",".join(self(ingredient.path) for ingredient in ingredients_of(data))


def _package_member(
    member: dict[str, Any], source: Path, target: Path, names: _PublicNames
) -> None:
    """Copies the files of a model or of an ensemble's member, and makes its settings name them."""
    for name in ("vocabulary", FOLDER):
        copy_files(source / name, target / name)
    member["model"].pop("initializer", None)
    built = [member.get(key) for key in _BUILT]
    for settings in _objects_in(built):
        if settings.get("type") == "word_vectors" and "source" in settings:
            found = source_names(settings["source"], "xx")
            public = [names(one) if _is_path(one) else one for one in found]
            settings["source"] = ",".join(public) or settings["source"]
        elif "model_name" in settings:
            _package_encoder(settings, source, target, names)
    if path := next(filter(_ABSOLUTE.match, strings_in(built)), None):
        raise CorefZooError(
            f"A part of the model names {path}, which other machines will lack. Make the part "
            "keep what it needs in its weights, and take the path out of the run's config.json."
        )


def _is_path(name: str) -> bool:
    return os.path.exists(name) or PureWindowsPath(name).name != name


def _package_encoder(
    settings: dict[str, Any], source: Path, target: Path, names: _PublicNames
) -> None:
    """One from the hub is only named. One from a folder is copied."""
    name, revision = settings["model_name"], settings.get("revision")
    if revision and not os.path.isdir(name) and not _ABSOLUTE.match(name):
        return
    bundled = bundled_folder(name, source)
    folder = bundled if bundled.is_dir() else encoder_folder(name, revision)
    if folder not in (bundled, Path(name)):
        settings["revision"] = folder.name  # the commit, so that a later one cannot spoil the model
        return
    settings |= {"model_name": names(name), "revision": None}
    copy = bundled_folder(names(name), target)
    for path in {path for pattern in ENCODER_FILES for path in folder.glob(pattern)}:
        copy_files(path, copy / path.name)
        if path.name.endswith("config.json"):  # transformers notes where it read a file
            kept = json.loads(path.read_bytes()).items()
            _write_json(
                copy / path.name, {k: v for k, v in kept if not k.endswith(("_path", "_file"))}
            )


def _public_config(config: dict[str, Any], names: _PublicNames) -> dict[str, Any]:
    public = {key: value for key, value in config.items() if key not in _OF_TRAINING_ALONE}
    public |= {
        key: names.in_data(public[key])
        for key in public
        if key.endswith("_data_path") and public[key]
    }
    return _without_paths(public, names)


def _without_paths(setting: Any, names: _PublicNames) -> Any:
    if isinstance(setting, dict):
        return {key: _without_paths(value, names) for key, value in setting.items()}
    if isinstance(setting, list):
        return [_without_paths(value, names) for value in setting]
    return names(setting) if isinstance(setting, str) and _ABSOLUTE.match(setting) else setting


def _ancestors(saved: SavedModel, names: _PublicNames) -> list[dict[str, Any]]:
    return [
        {
            "model": names(full_name(one.model)),
            "data": one.data and list(map(names, one.data)),
            "labelled": one.labelled and names(one.labelled),
        }
        for one in ancestors_of(saved)
    ]


def _objects_in(setting: Any) -> Iterator[dict[str, Any]]:
    """Every object in a config's setting, at any depth."""
    if isinstance(setting, dict):
        yield setting
        setting = list(setting.values())
    for item in setting if isinstance(setting, list) else ():
        yield from _objects_in(item)


def _write_json(path: Path, content: dict[str, Any]) -> None:
    path.write_text(json.dumps(content, indent=2), encoding="utf-8")
