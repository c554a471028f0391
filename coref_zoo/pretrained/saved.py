"""What a saved model's small files say of it. No weights are read."""

import json
import os
import tarfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from coref_zoo.corpora.mixture import ingredients_of
from coref_zoo.corpora.schemes import OWN, Scheme, parse_scheme
from coref_zoo.errors import CorefZooError
from coref_zoo.pretrained import locate

MANIFEST = "coref_zoo.json"

_LANGUAGES = "vocabulary/language_labels.txt"
_SCHEMES = "vocabulary/scheme_labels.txt"
_SINGLETON_SCHEMES = "vocabulary/singleton_scheme_labels.txt"
_FILES = ("config.json", MANIFEST, "metrics.json", _LANGUAGES, _SCHEMES, _SINGLETON_SCHEMES)


@dataclass(frozen=True)
class SavedModel:
    name: str  # as the user or a config gave it
    config: dict[str, Any]
    manifest: dict[str, Any]
    languages: tuple[str, ...]  # of its training data. `xx` is one that was not known.
    schemes: list[Scheme]  # in the model's order
    dev_scores: dict[str, float]  # of the best epoch; empty if they were not saved

    @property
    def language(self) -> str:
        """Its one language, or `xx` if it reads any."""
        return self.languages[0] if len(self.languages) == 1 else "xx"

    @property
    def is_ours(self) -> bool:
        return str(self.config["model"].get("type")).startswith("coref_zoo")

    @property
    def members(self) -> list[dict[str, Any]]:
        """The `model` settings of each member of an ensemble, or else of the model itself."""
        return [member["model"] for member in self.config["model"].get("members", [self.config])]

    @property
    def embedders(self) -> list[dict[str, Any]]:
        found = (m.get("text_field_embedder", {}).get("token_embedders", {}) for m in self.members)
        return [as_settings(embedder) for named in found for embedder in named.values()]

    @property
    def encoders(self) -> list[str]:
        return list(dict.fromkeys(e["model_name"] for e in self.embedders if "model_name" in e))

    def data(self, key: str) -> list[str]:
        """The paths and corpora under a key of the config, such as `train_data_path`."""
        named = self.config.get(key)
        return [ingredient.path for ingredient in ingredients_of(named)] if named else []


def as_settings(part: str | dict[str, Any]) -> dict[str, Any]:
    """A config gives a part as its name, or as an object with that `type`."""
    return {"type": part} if isinstance(part, str) else dict(part)


def best_dev_scores(metrics: dict[str, Any]) -> dict[str, float]:
    """Those among a run's metrics."""
    prefix = "best_validation_"
    return {key.removeprefix(prefix): v for key, v in metrics.items() if key.startswith(prefix)}


def read_saved(model: str) -> SavedModel:
    path = locate(model)
    if not os.path.exists(path):
        raise CorefZooError(f"{model} is not on this machine. Download it, and name the file.")
    try:
        files = _read_files(path)
        config = json.loads(files["config.json"])
        manifest = json.loads(files.get(MANIFEST, "{}"))
        metrics = json.loads(files.get("metrics.json", "{}"))
        return SavedModel(
            model,
            config,
            manifest,
            languages=tuple(files.get(_LANGUAGES, "").split() or ["xx"]),
            schemes=_schemes(config["model"], files),
            dev_scores=manifest.get("dev_scores") or best_dev_scores(metrics),
        )
    except (tarfile.TarError, zlib.error, EOFError, ValueError, LookupError, TypeError) as error:
        raise CorefZooError(
            f"{model} is damaged or is not a model. Name an archive or a run's folder."
        ) from error


def _read_files(path: str) -> dict[str, str]:
    if os.path.isdir(path):
        present = [name for name in _FILES if Path(path, name).is_file()]
        return {name: Path(path, name).read_text("utf-8") for name in present}
    files = {}
    with tarfile.open(path) as archive:
        for item in archive:
            name = item.name.removeprefix("./")
            if name in _FILES and (stream := archive.extractfile(item)):
                files[name] = stream.read().decode("utf-8")
    return files


def _schemes(settings: dict[str, Any], files: dict[str, str]) -> list[Scheme]:
    """Those that the config lists, then any others of the training data."""
    if "members" in settings:
        settings = settings["members"][0]["model"]
    listed = [parse_scheme(setting) for setting in settings.get("schemes") or ()]
    schemes = {scheme.name: scheme for scheme in listed}
    for name in files.get(_SCHEMES, "").split():
        scheme = Scheme(name, singletons=name in files.get(_SINGLETON_SCHEMES, "").split())
        if not (listed and scheme == OWN):
            schemes.setdefault(name, scheme)
    return list(schemes.values())
