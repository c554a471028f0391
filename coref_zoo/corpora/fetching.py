"""Fetches files from a fixed commit of a GitHub repository and checks them, or from a release.

`COREF_ZOO_MIRROR` names a server that stands in for GitHub, with the same layout:
`MIRROR/OWNER/REPOSITORY/COMMIT/PATH` and `MIRROR/OWNER/REPOSITORY/releases/download/TAG/NAME`.
"""

import hashlib
import os
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from urllib.parse import quote

from tqdm import tqdm

from coref_zoo.errors import CorefZooError

_GITHUB_FILES = "https://raw.githubusercontent.com"
_GITHUB_RELEASES = "https://github.com"
_WAITS = (0.0, 1.0, 4.0)  # seconds before each try
_TIMEOUT = 30  # seconds of silence
_LARGEST = 200_000_000  # bytes in one file


class DownloadError(CorefZooError):
    """A file could not be had, or is not the pinned one."""


@dataclass(frozen=True)
class Pinned:
    """Files of one folder of a repository. `sha256` is their `checksum`."""

    repository: str
    commit: str
    folder: str
    sha256: str

    def url(self, name: str) -> str:
        host = _mirror_or(_GITHUB_FILES)
        return f"{host}/{self.repository}/{self.commit}/{quote(self.folder + name)}"


def _mirror_or(host: str) -> str:
    return (os.environ.get("COREF_ZOO_MIRROR") or host).rstrip("/")


def checksum(files: dict[str, bytes]) -> str:
    """The SHA-256 of one file. Of several, it is that of `sha256sum`'s listing, sorted by name."""
    sums = {name: hashlib.sha256(files[name]).hexdigest() for name in sorted(files)}
    if len(sums) == 1:
        return next(iter(sums.values()))
    listing = "".join(f"{digest}  {name}\n" for name, digest in sums.items())
    return hashlib.sha256(listing.encode()).hexdigest()


def fetch_pinned(source: Pinned, names: Iterable[str]) -> dict[str, bytes]:
    names = sorted(set(names))
    is_single = len(names) == 1
    units = (
        {"unit": "B", "unit_scale": True} if is_single else {"unit": "file", "total": len(names)}
    )
    with tqdm(desc=names[0] if is_single else source.repository, disable=None, **units) as bar:
        if is_single:
            files = {names[0]: fetch(source.url(names[0]), bar)}
        else:
            files = _fetch_many(source, names, bar.update)
    if (found := checksum(files)) != source.sha256:
        raise DownloadError(
            f"{source.url(names[0] if is_single else '')} gave other content than the pinned one "
            f"(checksum {found[:12]}, not {source.sha256[:12]})"
        )
    return files


def fetch_release(repository: str, tag: str, name: str) -> bytes:
    url = f"{_mirror_or(_GITHUB_RELEASES)}/{repository}/releases/download/{tag}/{quote(name)}"
    with tqdm(desc=name, disable=None, unit="B", unit_scale=True) as bar:
        return fetch(url, bar)


def _fetch_many(source: Pinned, names: list[str], step: Callable[[], object]) -> dict[str, bytes]:
    files = {}
    pool = ThreadPoolExecutor(4)
    try:
        for name, content in zip(names, pool.map(fetch, map(source.url, names)), strict=True):
            files[name] = content
            step()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return files


def fetch(url: str, bar: "tqdm | None" = None) -> bytes:
    """Tries again after a broken connection or a busy server."""
    import requests  # slow to import, and only a download needs it

    for wait in _WAITS:
        time.sleep(wait)
        try:
            with requests.get(url, stream=True, timeout=_TIMEOUT) as response:
                if not response.ok:
                    problem = f"answered {response.status_code} {response.reason}"
                    if response.status_code < 500 and response.status_code != 429:
                        break
                    continue
                if bar is not None:
                    length = response.headers.get("Content-Length", "")
                    is_exact = length.isdigit() and "Content-Encoding" not in response.headers
                    bar.reset(int(length) if is_exact else None)
                return _body(url, response.iter_content(1 << 16), bar)
        except requests.RequestException as error:
            problem = f"could not be read ({type(error).__name__})"
    raise DownloadError(f"{url} {problem}")


def _body(url: str, chunks: Iterable[bytes], bar: "tqdm | None") -> bytes:
    body = bytearray()
    for chunk in chunks:
        body += chunk
        if len(body) > _LARGEST:
            raise DownloadError(f"{url} is far larger than the expected file")
        if bar is not None:
            bar.update(len(chunk))
    return bytes(body)
