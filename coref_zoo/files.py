"""Where we keep files, and how we write them so that nothing of the user's is lost."""

import errno
import hashlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from coref_zoo.errors import CorefZooError

_Identity = tuple[int, int]  # a device and an inode, which all names of one file share

# Outputs that `check_output` has let into an input folder, until `atomic_path` has written them.
_outputs_among_inputs: set[Path] = set()


def cache_folder() -> Path:
    """The user's cache folder for this package. It may not exist yet."""
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "coref_zoo"


def check_output(
    output: str | os.PathLike[str], inputs: Iterable[str | os.PathLike[str] | None]
) -> None:
    """Refuses an output that would replace one of the `inputs`, or a file inside one of them.

    An input is a file, a folder, a model or `-`. Whatever is not on this machine is passed over.
    A new output may lie in an input folder. `atomic_path` then leaves a receipt beside it, by
    which a rerun knows it for its own for as long as nobody changes it.
    """
    target = Path(os.path.realpath(output))
    if os.path.exists(output) and not os.path.isfile(output):
        return  # a device or a pipe holds nothing, and a folder is never replaced by a file
    paths = [os.path.expanduser(path) for path in inputs if path]
    if target.exists() and _identity(target) in map(_identity, paths):
        raise CorefZooError(f"{output} is also an input. Give the output another name.")
    for folder in filter(None, map(_guarded_folder, paths)):
        if _holds(folder, target):
            if target.exists() and not _has_receipt(target):
                raise CorefZooError(
                    f"{output} is one of the files in {folder}, which this command reads. "
                    "Give the output another name."
                )
            _outputs_among_inputs.add(target)


def is_being_written(path: Path) -> bool:
    """Whether a file in an input folder is this command's own output, and so not an input."""
    return bool(_outputs_among_inputs) and Path(os.path.realpath(path)) in _outputs_among_inputs


def _identity(path: str | Path) -> _Identity | None:
    try:
        status = os.fstat(0) if path == "-" else os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def _guarded_folder(path: str) -> Path | None:
    """A folder itself, and for the archive of a run the folder of that run."""
    if os.path.isdir(path):
        return Path(path)
    folder = Path(path).parent
    is_in_run = Path(path).name == "model.tar.gz" and os.path.exists(folder / "config.json")
    return folder if is_in_run else None


def _holds(folder: Path, target: Path) -> bool:
    """Whether a walk of `folder` that follows links would come upon `target`."""
    wanted = {_identity(path) for path in (target, *target.parents)} - {None}
    seen = set()
    for root, folders, names in os.walk(folder, followlinks=True):
        if (identity := _identity(Path(root))) in seen:
            folders.clear()
        elif identity in wanted or any(_identity(Path(root, name)) in wanted for name in names):
            return True
        seen.add(identity)
    return False


def _receipt(target: Path) -> Path:
    return target.with_name(f".{target.name[:80]}.written")


def _digest(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest().encode()


def _has_receipt(target: Path) -> bool:
    return _receipt(target).is_file() and _receipt(target).read_bytes() == _digest(target)


def contents(folder: Path) -> list[Path]:
    """But for a volume's `lost+found`, and for what a killed command left half written."""
    paths = folder.iterdir() if folder.is_dir() else []
    return [path for path in paths if path.name != "lost+found" and not path.match(".*.partial")]


def is_used(path: Path) -> bool:
    """Whether a new folder of this name would replace anything."""
    return bool(contents(path)) if path.is_dir() else path.exists()


@contextmanager
def atomic_path(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A hidden name for a new file or folder, which becomes `path` if the block succeeds.

    A folder that is there is filled, not replaced: it may be mounted, or its parent read-only.
    """
    target = Path(os.path.realpath(path))
    home = target if target.is_dir() else target.parent
    partial = home / f".{target.name[:80]}.{secrets.token_hex(4)}.partial"
    try:
        home.mkdir(parents=True, exist_ok=True)
        yield partial
        _put_in_place(partial, target)
        if target in _outputs_among_inputs and target.is_file():
            _receipt(target).write_bytes(_digest(target))
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):  # a failed write names no file
            error.filename = os.fspath(path)
        raise
    finally:
        _outputs_among_inputs.discard(target)
        if os.path.isdir(partial):
            shutil.rmtree(partial, ignore_errors=True)
        elif os.path.exists(partial):
            partial.unlink()


def _put_in_place(partial: Path, target: Path) -> None:
    if partial.parent != target:
        try:
            os.replace(partial, target)
        except OSError as error:
            if error.errno != errno.EBUSY:
                raise
            shutil.copyfile(partial, target)  # a mounted file can only be written over
    elif partial.is_dir() and not is_used(target):
        with ExitStack() as undo:
            for path in contents(partial):
                undo.callback(os.rename, path.rename(target / path.name), path)
            undo.pop_all()
    else:
        raise FileExistsError(errno.EEXIST, "This folder is there already", str(target))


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
