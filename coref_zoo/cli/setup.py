"""`coref-zoo init`."""

import logging
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

import coref_zoo
from coref_zoo.compat import installer
from coref_zoo.files import atomic_path

logger = logging.getLogger(__name__)


def _configs() -> Path:
    """Inside the installed package, or beside it in a clone."""
    package = Path(coref_zoo.__file__).parent
    inside = package / "training_config"
    return inside if inside.is_dir() else package.parent / "training_config"


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")] = Path()) -> None:
    """Complete the install, and write training_config/ into DIR. Your own edits are kept."""
    installer.complete()
    target = folder / "training_config"
    for config in sorted(_configs().rglob("*sonnet")):
        copy = target / config.relative_to(_configs())
        if not copy.exists():
            with atomic_path(copy) as partial:
                shutil.copyfile(config, partial)
        elif copy.read_bytes() != config.read_bytes():
            logger.warning("%s differs from ours and is kept. Delete it to get ours.", copy)
    logger.info("Ready. Next: allennlp train %s", target / "biaffine.jsonnet")


COMMANDS: list[Callable[..., None]] = [init]
