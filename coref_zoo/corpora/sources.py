"""The kinds of place that a corpus comes from. Each record holds one, with its addresses."""

import io
import logging
import re
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from coref_zoo.corpora.github import DownloadError, Pinned, fetch, fetch_pinned, fetch_zip
from coref_zoo.corpora.splits import SPLITS, gum_splits, litbank_file, litbank_list

logger = logging.getLogger(__name__)

Files = dict[str, bytes]

_LARGEST_UNPACKED = 1_000_000_000  # bytes in an archive's files together


class Origin(ABC):
    @abstractmethod
    def cure(self, corpus: str) -> str:
        """What to do about a folder that is incomplete."""


@dataclass(frozen=True)
class Bundled(Origin):
    """A corpus that is installed with the package. `notice` is logged whenever it is read."""

    folder: Path
    notice: str

    def cure(self, corpus: str) -> str:
        return "Install coref_zoo again."


@dataclass(frozen=True)
class Licensed(Origin):
    """A corpus that users bring. `steps` say how to get it, and may name its `{folder}`."""

    steps: str
    contents: str  # what belongs in its folder

    def cure(self, corpus: str) -> str:
        return f"Put {self.contents} there."


class Download(Origin):
    """An open corpus."""

    @abstractmethod
    def files(self) -> Files:
        """Fetches its files, and gives them by their paths in the corpus's folder."""

    def forget(self) -> None:
        """Removes what was kept for a rerun."""
        for part in vars(self).values():
            if isinstance(part, Pinned):
                part.forget()

    def cure(self, corpus: str) -> str:
        return f"Move that folder away, then run `coref-zoo download {corpus}`."


@dataclass(frozen=True)
class PinnedFiles(Download):
    pinned: Pinned
    names: tuple[str, ...]

    def files(self) -> Files:
        return fetch_pinned(self.pinned, self.names) | _licence(self.pinned, ["LICENSE"])


@dataclass(frozen=True)
class PinnedZip(Download):
    pinned: Pinned
    name: str

    def files(self) -> Files:
        return _unzip(fetch_pinned(self.pinned, [self.name])[self.name], self.name)


@dataclass(frozen=True)
class PinnedFolder(Download):
    """The files whose paths in the folder match a pattern, out of the zip of the whole commit."""

    pinned: Pinned
    pattern: str

    def files(self) -> Files:
        pinned = self.pinned
        content = fetch_zip(pinned.repository, f"archive/{pinned.commit}.zip")
        wanted = f"[^/]+/{re.escape(pinned.folder)}{self.pattern}"
        files = {
            member.partition("/")[2].removeprefix(pinned.folder): file
            for member, file in _unzip(content, pinned.repository, wanted).items()
        }
        return pinned.checked(files) | _licence(replace(pinned, folder=""), ["LICENSE"])


@dataclass(frozen=True)
class GumFiles(Download):
    """GUM's `splits.md`, and one edition of the documents that it lists."""

    lists: Pinned
    documents: Pinned

    def files(self) -> Files:
        files = fetch_pinned(self.lists, ["splits.md"])
        splits = gum_splits(files["splits.md"].decode().splitlines())
        names = (f"{name}.conllu" for split in splits.values() for name in split)
        for name, content in fetch_pinned(self.documents, names).items():
            files[f"conllu/{name}"] = content
        return files | _licence(self.lists, ["LICENSE.txt", "LICENSE.md"])


@dataclass(frozen=True)
class LitBankFiles(Download):
    """LitBank's lists for ten folds, and the documents that they name."""

    lists: Pinned
    documents: Pinned

    def files(self) -> Files:
        lists = (litbank_list(fold, split) for fold in range(10) for split in SPLITS)
        files = fetch_pinned(self.lists, lists)
        ids = (id for content in files.values() for id in content.decode().split())
        return files | fetch_pinned(self.documents, map(litbank_file, ids))


@dataclass(frozen=True)
class ReleaseZip(Download):
    """The files with a suffix, at any depth, in a zip of a GitHub release.

    No checksum is known, so the only check is their number.
    """

    repository: str
    tag: str
    name: str
    suffix: str
    count: int

    def files(self) -> Files:
        content = fetch_zip(self.repository, f"releases/download/{self.tag}/{self.name}")
        archive = _unzip(content, self.name)
        files: Files = {}
        for member, content in archive.items():
            path = PurePosixPath(member.replace("\\", "/"))
            if path.suffix != self.suffix or path.name.startswith("."):
                continue
            if files.setdefault(path.name, content) != content:
                raise DownloadError(f"{self.name} has two different files named {path.name}")
        if not files:
            raise DownloadError(f"{self.name} has no {self.suffix} files")
        if len(files) != self.count:
            logger.warning(
                f"{self.name} has {len(files):,} {self.suffix} file(s), where {self.count:,} were "
                "expected. Scores on it do not compare with published ones."
            )
        return files


def _unzip(content: bytes, name: str, wanted: str = ".*") -> Files:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [
                member
                for member in archive.infolist()
                if not member.is_dir() and re.fullmatch(wanted, member.filename)
            ]
            if sum(member.file_size for member in members) > _LARGEST_UNPACKED:
                raise DownloadError(f"{name} unpacks to far more than the corpus's size")
            return {member.filename: archive.read(member) for member in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise DownloadError(f"{name} cannot be unpacked ({error})") from None


def _licence(pinned: Pinned, names: Iterable[str]) -> Files:
    """The first of these files that exists. It is for people to read, so it needs no checksum."""
    for name in names:
        with suppress(DownloadError):
            return {name: fetch(pinned.url(name))}
    return {}
