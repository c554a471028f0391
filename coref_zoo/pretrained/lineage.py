"""The models that a model started from or learned from, and their data, whose terms it inherits.

Training writes this into the manifest, so that it outlasts the parents' files. For a model whose
manifest lacks it, it is traced through the parents that can still be found.
"""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from coref_zoo.errors import CorefZooError
from coref_zoo.formats.folders import corpus_files
from coref_zoo.pretrained import full_name
from coref_zoo.pretrained.saved import SavedModel, read_saved

TEACHER_KEY = "model_labelled_by"  # on each line that `coref-zoo label` writes

_TEACHER = re.compile(rb'"%s"\s*:\s*("(?:[^"\\]|\\.)*")' % TEACHER_KEY.encode())


class Ancestor(NamedTuple):
    model: str
    data: list[str] | None  # what it was trained on; None if the model was not found
    labelled: str | None = None  # the data that it, or a model after it, labelled as a teacher


def ancestors_of_config(config: dict[str, Any], training_paths: list[str]) -> list[Ancestor]:
    """Of a run that is about to start: its parents' line, then its teachers'."""
    found = trace(parents_of(config.get("model", {})))
    for path in training_paths:
        line = trace(teachers_of(Path(path).expanduser()))
        teachers = [one._replace(labelled=one.labelled or path) for one in line]
        found += [one for one in teachers if one not in found]  # a parent may have had them too
    return found


def teachers_of(data: Path) -> list[str]:
    """The models that a file's lines, or those of a folder's files, name as their labellers."""
    names = []
    for path in corpus_files(data) if data.is_dir() else [data]:
        if path.suffix.lower() == ".jsonl" and path.is_file():
            with path.open("rb") as lines:
                names += [json.loads(found[1]) for found in map(_TEACHER.search, lines) if found]
    return list(dict.fromkeys(names))


def parents_of(settings: dict[str, Any]) -> list[str]:
    """The models that the `model` settings of a config take weights from."""
    match settings:
        case {"initializer": {"regexes": list(regexes)}}:
            names = [name for name in map(_source_of, regexes) if name]
            return list(dict.fromkeys(map(full_name, names)))
    return []


def _source_of(regex: Any) -> str | None:
    """The config may not have been checked yet."""
    match regex:
        case [_, {"type": "from_model", "model": str(model)}]:
            return model
    return None


def ancestors_of(saved: SavedModel, seen: frozenset[str] = frozenset()) -> list[Ancestor]:
    """Each parent, followed by its own ancestors."""
    if "ancestors" in saved.manifest:
        listed = saved.manifest["ancestors"]
        return [Ancestor(one["model"], one["data"], one.get("labelled")) for one in listed]
    parents = [parent for member in saved.members for parent in parents_of(member)]
    return trace(parents, seen)


def trace(models: list[str], seen: frozenset[str] = frozenset()) -> list[Ancestor]:
    """Each of `models`, followed by its ancestors. A path may name a model that replaced its own
    parent, so those in `seen` are not followed again."""
    found = []
    for model in dict.fromkeys(models):
        try:
            saved = None if model in seen else read_saved(model)
        except (CorefZooError, OSError):
            saved = None
        if saved is None:
            found.append(Ancestor(model, None))
        else:
            found.append(Ancestor(model, saved.data("train_data_path") or None))
            found += ancestors_of(saved, seen | {model})
    return found
