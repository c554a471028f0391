"""Where we keep files, and how we write them so that an interruption loses nothing."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from coref_zoo.errors import CorefZooError


def cache_folder() -> Path:
    """The user's cache folder for this package. It may not exist yet."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "coref_zoo"


def check_output(
    output: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str] | None]
) -> None:
    """Refuses an output that would replace one of the `inputs`, or a file inside one of them."""
    if not os.path.isfile(output):
        return
    for path in filter(None, inputs):
        if os.path.isfile(path) and os.path.samefile(path, output):
            raise CorefZooError(f"{output} is also an input. Give the output another name.")


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A hidden name for a new file or folder, which becomes `path` if the block succeeds."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:80]}.{secrets.token_hex(4)}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        os.replace(partial, target)
    finally:
        if os.path.isdir(partial):
            shutil.rmtree(partial, ignore_errors=True)
        elif os.path.exists(partial):
            partial.unlink()


@contextmanager
def atomic_text(path: str | os.PathLike[str]) -> Iterator[TextIO]:
    """A UTF-8 file that appears whole or not at all. Devices and pipes are written directly."""
    target = Path(path)
    if target.is_dir():
        raise CorefZooError(f"{path} is a folder. Name a file to write.")
    if target.exists() and not target.is_file():
        with target.open("w", encoding="utf-8", newline="") as stream:
            yield stream
        return
    with atomic_path(path) as partial, partial.open("w", encoding="utf-8", newline="") as stream:
        yield stream
