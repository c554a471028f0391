"""The folder of `allennlp train`: which may be used, and how an earlier run is replaced."""

import json
import logging
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from allennlp.common import Params
from allennlp.common.util import SigTermReceived

from coref_zoo.errors import CorefZooError
from coref_zoo.files import contents, is_used

logger = logging.getLogger(__name__)

# All that training writes. Anything else in a run's folder is the user's.
_WRITTEN = (
    *("config.json", "meta.json", "coref_zoo.json", "model.tar.gz"),
    *("best.th", "model_state_e*.th", "training_state_e*.th"),
    *("metrics.json", "metrics_epoch_*.json", "out.log", "out_worker*.log"),
    *("vocabulary", "vectors", "log", "stage_[0-9]*"),
)


def is_run(folder: Path) -> bool:
    """A `config.json` alone proves nothing: many programs have one, and so has a model's copy."""
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except (OSError, ValueError):
        return False
    is_training = isinstance(config, dict) and {"model", "trainer"} <= config.keys()
    return is_training and any(folder.glob("out*.log"))


def is_finished(folder: Path) -> bool:
    return all((folder / name).exists() for name in ("best.th", "metrics.json", "model.tar.gz"))


def check_folder(folder: Path, params: Params, *, recover: bool, force: bool) -> None:
    if recover and force:
        raise CorefZooError("Give --recover or --force, not both.")
    if recover:
        _check_same_config(folder, params)
    elif is_used(folder) and not is_run(folder):
        raise CorefZooError(
            f"{folder} holds files that are not a run. Give another folder with -s."
        )
    elif is_used(folder) and not force:
        raise CorefZooError(
            f"{folder} holds an earlier run. Give another folder with -s, resume that run with "
            f"--recover, or replace it with --force."
        )


def _check_same_config(folder: Path, params: Params) -> None:
    if not (folder / "config.json").exists():
        raise CorefZooError(f"{folder} holds no run to recover. Leave out --recover, or give -s.")
    then, now = Params.from_file(folder / "config.json").as_flat_dict(), params.as_flat_dict()
    if changed := sorted(key for key in then | now if then.get(key) != now.get(key)):
        raise CorefZooError(
            f"The run in {folder} had {changed[0]} = {then.get(changed[0])!r}, and now it is "
            f"{now.get(changed[0])!r}. Recover with the same config and COREF_ variables."
        )


@contextmanager
def replacing_earlier_run(folder: Path) -> Iterator[None]:
    """A new run that fails before its first checkpoint leaves the folder as it was.

    The earlier run waits inside the folder, which cannot be renamed if it is mounted.
    """
    earlier, is_new = folder / f".replaced-{secrets.token_hex(4)}", not folder.exists()
    if is_used(folder):
        _move(contents(folder), earlier)
    try:
        yield
    except BaseException as error:
        is_stopped = isinstance(error, KeyboardInterrupt | SigTermReceived)
        has_weights = any(earlier not in path.parents for path in folder.rglob("*.th"))
        if not has_weights and (earlier.exists() or not is_stopped):
            _move([path for path in contents(folder) if path != earlier], folder / ".failed")
            _move(contents(earlier), folder)
            for path in [folder] if is_new else [folder / ".failed", earlier]:
                shutil.rmtree(path, ignore_errors=True)
        elif earlier.exists():
            logger.info("The run that was to be replaced is kept in %s.", earlier)
        raise
    _discard(earlier, folder)


def _move(paths: list[Path], folder: Path) -> None:
    for path in paths:
        folder.mkdir(exist_ok=True)
        path.rename(folder / path.name)


def _discard(earlier: Path, folder: Path) -> None:
    """Deletes what training wrote, and moves the user's own files to the new run."""
    own = [path for path in contents(earlier) if not any(map(path.match, _WRITTEN))]
    if any((folder / path.name).exists() for path in own):
        logger.info("The replaced run has files of yours, so it is kept in %s.", earlier)
        return
    for path in own:
        logger.info("%s is not training's own, so it is kept from the replaced run.", path.name)
    _move(own, folder)
    shutil.rmtree(earlier, ignore_errors=True)
