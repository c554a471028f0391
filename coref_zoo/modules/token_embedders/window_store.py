"""Arrays on disk, one for each window of text, within a limit on their total size."""

import hashlib
import logging
import shutil
from contextlib import suppress
from pathlib import Path

import numpy as np

from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path, cache_folder

logger = logging.getLogger(__name__)


class WindowStore:
    """The folder `key` of the cache. `gigabytes` limits it together with other models' folders.

    To make room, those go first, the longest unused before the others. After that new windows are
    not kept: epochs visit windows in turn, so replacing old ones would only lose every hit.
    """

    def __init__(self, key: str, gigabytes: float) -> None:
        self.folder = cache_folder() / "layers" / key
        self.folder.mkdir(parents=True, exist_ok=True)
        self.folder.touch()
        sizes = {path: _size(path) for path in self.folder.parent.iterdir() if path.is_dir()}
        self._room = gigabytes * 1e9 - sum(sizes.values())
        self._size_at_start = sizes.pop(self.folder)
        self._others = sorted(sizes.items(), key=lambda item: item[0].stat().st_mtime)
        self._gigabytes, self._is_full = gigabytes, False

    def check_disk(self, size: int) -> None:
        """Refuses if the disk cannot take what a run with `size` bytes of windows would add."""
        added, free = (
            min(size - self._size_at_start, self._room),
            shutil.disk_usage(self.folder).free,
        )
        if added > free:
            raise CorefZooError(
                f"The cache of the encoder's lower layers needs up to {added / 1e6:,.0f} MB in "
                f"{self.folder.parent}, where {free / 1e6:,.0f} MB are free. Make room, point "
                "XDG_CACHE_HOME to another disk, or lower the embedder's cache_gigabytes."
            )

    def get(self, ids: np.ndarray) -> np.ndarray | None:
        try:
            return np.load(self._path(ids))
        except FileNotFoundError:
            return None

    def put(self, ids: np.ndarray, states: np.ndarray) -> None:
        path = self._path(ids)
        if path.exists() or not self._make_room(states.nbytes):
            return
        with atomic_path(path) as temporary, temporary.open("wb") as stream:
            np.save(stream, states)
            self._room -= stream.tell()

    def _path(self, ids: np.ndarray) -> Path:
        return self.folder / f"{hashlib.sha256(ids.tobytes()).hexdigest()[:32]}.npy"

    def _make_room(self, size: int) -> bool:
        while self._room < size and self._others:
            folder, freed = self._others.pop(0)
            shutil.rmtree(folder, ignore_errors=True)
            self._room += freed
        if self._room < size and not self._is_full:
            self._is_full = True
            logger.info(
                "The cache has reached its %g GB, so further text is encoded anew each epoch. "
                "The embedder's `cache_gigabytes` sets that limit.",
                self._gigabytes,
            )
        return self._room >= size


def _size(folder: Path) -> int:
    total = 0
    for path in folder.glob("*.npy"):
        with suppress(FileNotFoundError):  # another run is making room
            total += path.stat().st_size
    return total
