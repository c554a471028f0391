"""Opens a saved model: on the best device, with one clear error, and with no side effects."""

import logging
import os
import pickle
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from allennlp.common.checks import ConfigurationError
from allennlp.models.archival import Archive, get_weights_path, load_archive

from coref_zoo.encoders.precision import building_for_prediction
from coref_zoo.errors import CorefZooError
from coref_zoo.pretrained import locate

_DAMAGE = (
    *(tarfile.TarError, zipfile.BadZipFile, zlib.error, pickle.UnpicklingError, EOFError, OSError),
    *(RuntimeError, ValueError, KeyError, TypeError, AssertionError),
)
_UNKNOWN_PART = "(If your registered class|You should either use the --include-package).*"
_NAME_THE_PLUGIN = (
    "If it is a part of your own, write its module's name in a file .allennlp_plugins in the "
    "current folder. In Python, import that module first."
)


def choose_device(device: int | str | None) -> int:
    """AllenNLP's number for a device, -1 being the CPU. With `None`, the GPU if there is one."""
    if device is None:
        return 0 if torch.cuda.is_available() else -1
    name = {"cpu": "-1", "cuda": "0"}.get(str(device), str(device).removeprefix("cuda:"))
    if name != "-1" and not (name.isdecimal() and int(name) < torch.cuda.device_count()):
        raise CorefZooError(f"There is no GPU {device} here. Leave the device out, or give -1.")
    return int(name)


@contextmanager
def _leaving_no_trace() -> Iterator[None]:
    """Building a model logs each setting, and draws weights that the saved ones then replace."""
    logger = logging.getLogger("allennlp")
    level = logger.level
    logger.setLevel(max(logger.getEffectiveLevel(), logging.WARNING))
    try:
        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        logger.setLevel(level)


def weights_in(folder: str | Path, model: str | os.PathLike[str]) -> Path:
    if not (weights := Path(get_weights_path(folder))).exists():
        raise CorefZooError(
            f"The run in {model} has no weights yet. Finish it with `allennlp train --recover`."
        )
    return weights


def open_archive(
    model: str | os.PathLike[str],
    device: int | str | None = None,
    overrides: str | dict[str, Any] = "",
    weights_file: str | None = None,
    for_prediction: bool = False,
) -> Archive:
    """A model that is opened `for_prediction` may be quicker, but cannot be trained or moved."""
    path = locate(model)
    if os.path.isdir(path) and not weights_file:
        weights_in(path, model)
    number = choose_device(device)
    try:
        with _leaving_no_trace(), building_for_prediction(for_prediction and number < 0):
            return load_archive(path, number, overrides, weights_file)
    except ConfigurationError as error:
        # AllenNLP's advice for an unknown part is a flag that only its own commands have.
        reason = re.sub(_UNKNOWN_PART, _NAME_THE_PLUGIN, " ".join(str(error).split()))
        raise CorefZooError(f"{model} cannot be built from its config: {reason}") from error
    except _DAMAGE as error:
        reason = " ".join(str(error).split())[:300]
        cure = "Check the overrides" if overrides else "Copy it again, or train it anew"
        raise CorefZooError(f"{model} is damaged or is not a model ({reason}). {cure}.") from error
