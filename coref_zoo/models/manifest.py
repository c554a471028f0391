"""The file that says which archive format a model is saved in, and how the model came to be."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_text
from coref_zoo.pretrained.saved import MANIFEST
from coref_zoo.version import VERSION

FORMAT = 1


def write_manifest(folder: str | PathLike[str], **history: Any) -> None:
    """`history` is for the model's card: its `ancestors` and its `dev_scores`."""
    with atomic_text(Path(folder, MANIFEST)) as stream:
        json.dump({"format": FORMAT, "version": VERSION, **history}, stream)


def add_to_manifest(folder: str | PathLike[str], **history: Any) -> None:
    write_manifest(folder, **json.loads(Path(folder, MANIFEST).read_bytes()) | history)


def check_manifest(folder: str | PathLike[str]) -> None:
    """A model that AllenNLP's own functions saved has no manifest, and is of format 1."""
    path = Path(folder, MANIFEST)
    found = json.loads(path.read_bytes()) if path.exists() else {"format": 1}
    if found["format"] > FORMAT:
        raise CorefZooError(
            f"This model is in archive format {found['format']}, and coref_zoo {VERSION} "
            f"reads formats up to {FORMAT}. Upgrade coref_zoo."
        )
