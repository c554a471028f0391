"""Fetches files from a fixed commit of a GitHub repository and checks them, or from a release.

`COREF_ZOO_MIRROR` names a server that stands in for GitHub, with the same layout:
`MIRROR/OWNER/REPOSITORY/` and then `COMMIT/PATH`, `archive/COMMIT.zip` or
`releases/download/TAG/NAME`.
"""

import hashlib
import logging
import math
import os
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlsplit

from tqdm import tqdm

from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path, cache_folder

if TYPE_CHECKING:  # these are slow to import, and only a download needs them
    from requests import Response
    from urllib3 import BaseHTTPResponse, Retry

logger = logging.getLogger(__name__)

_GITHUB_FILES = "https://raw.githubusercontent.com"
_GITHUB = "https://github.com"
_RETRIES = 2  # after a broken connection
_BUSY_RETRIES = 5  # after an answer that says to come back
_BACKOFF = 1.0  # seconds, doubled at each retry, unless the server says how long to wait
_LONGEST_WAIT = 120  # seconds; a server that asks for more is left for a rerun
_TIMEOUT = 30  # seconds of silence
_LARGEST = 200_000_000  # bytes in one file


class DownloadError(CorefZooError):
    """A file could not be had, or is not the pinned one."""

    cure = "Check the network"


class Throttled(DownloadError):
    """`seconds` is how long the server asks to be left alone, if it says."""

    def __init__(self, url: str, status: int, seconds: float | None) -> None:
        super().__init__(f"{urlsplit(url).hostname} is limiting your requests ({status})")
        self.cure = f"Wait {math.ceil(seconds / 60)} min" if seconds else "Wait up to an hour"


@dataclass(frozen=True)
class Pinned:
    """Files of one folder of a repository. `sha256` is their `checksum`, if it is known."""

    repository: str
    commit: str
    folder: str
    sha256: str | None

    def url(self, name: str) -> str:
        host = _mirror_or(_GITHUB_FILES)
        return f"{host}/{self.repository}/{self.commit}/{quote(self.folder + name)}"

    @property
    def kept(self) -> Path:
        """Where the files that have come so far wait for a rerun."""
        return cache_folder() / "downloads" / (self.sha256 or self.commit)

    def checked(self, files: dict[str, bytes]) -> dict[str, bytes]:
        if self.sha256 and (found := checksum(files)) != self.sha256:
            self.forget()
            raise DownloadError(
                f"{self.url(next(iter(files)) if len(files) == 1 else '')} gave other content "
                f"than the pinned one (checksum {found[:12]}, not {self.sha256[:12]})"
            )
        return files

    def forget(self) -> None:
        shutil.rmtree(self.kept, ignore_errors=True)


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
    from multiprocessing.pool import ThreadPool  # whose threads, unlike futures', obey Ctrl-C

    names = sorted(set(names))
    if len(names) == 1:
        with tqdm(desc=names[0], disable=None, unit="B", unit_scale=True) as bar:
            files = {names[0]: _fetch_once(source, names[0], bar)}
    else:
        with ThreadPool(4) as pool:
            contents = pool.imap(partial(_fetch_once, source), names)
            shown = tqdm(contents, source.repository, len(names), disable=None, unit="file")
            files = dict(zip(names, shown, strict=True))
    return source.checked(files)


def _fetch_once(source: Pinned, name: str, bar: "tqdm | None" = None) -> bytes:
    kept = source.kept / quote(name, safe="")
    if os.path.isfile(kept):
        return kept.read_bytes()
    content = fetch(source.url(name), bar)
    with suppress(OSError), atomic_path(kept) as path:  # a download needs no cache to work
        path.write_bytes(content)
    return content


def fetch_zip(repository: str, path: str) -> bytes:
    """`path` is `archive/COMMIT.zip` or `releases/download/TAG/NAME`."""
    with tqdm(desc=repository, disable=None, unit="B", unit_scale=True) as bar:
        return fetch(f"{_mirror_or(_GITHUB)}/{repository}/{quote(path)}", bar)


def fetch(url: str, bar: "tqdm | None" = None) -> bytes:
    """Tries again after a broken connection, and waits as long as a busy server asks."""
    import requests
    from requests.adapters import HTTPAdapter
    from urllib3.exceptions import MaxRetryError, ProtocolError

    retry = _retry(url)
    with requests.Session() as session:
        session.mount(url.partition("://")[0] + "://", HTTPAdapter(max_retries=retry))
        try:
            while True:
                with session.get(url, stream=True, timeout=_TIMEOUT) as response:
                    try:
                        return _body(url, response, bar)
                    except requests.RequestException as error:  # the adapter sees no streamed body
                        retry = retry.increment("GET", url, error=ProtocolError(error))
                retry.sleep()
        except (requests.RequestException, MaxRetryError) as error:
            raise DownloadError(f"{url} could not be read ({type(error).__name__})") from None


def _retry(url: str) -> "Retry":
    from urllib3 import Retry

    class Announced(Retry):
        def sleep_for_retry(self, response: "BaseHTTPResponse") -> bool:
            if seconds := self.get_retry_after(response):
                if seconds > _LONGEST_WAIT:
                    raise Throttled(url, response.status, seconds)
                logger.info(f"The server is busy. Waiting {seconds:.0f} s, as it asks.")
            return super().sleep_for_retry(response)

    return Announced(
        connect=_RETRIES,
        read=_RETRIES,
        other=_RETRIES,
        status=_BUSY_RETRIES,
        status_forcelist=(429, 500, 502, 503, 504),
        backoff_factor=_BACKOFF,
        raise_on_status=False,
    )


def _body(url: str, response: "Response", bar: "tqdm | None") -> bytes:
    headers = response.headers
    is_limited = "Retry-After" in headers or headers.get("X-RateLimit-Remaining") == "0"
    if response.status_code == 429 or (response.status_code == 403 and is_limited):
        reset = headers.get("X-RateLimit-Reset", "")
        until_reset = max(int(reset) - time.time(), 1) if reset.isdecimal() else None
        seconds = _retry(url).get_retry_after(response.raw) or until_reset
        raise Throttled(url, response.status_code, seconds)
    if not response.ok:
        raise DownloadError(f"{url} answered {response.status_code} {response.reason}")
    if bar is not None:
        length = response.headers.get("Content-Length", "")
        is_exact = length.isdigit() and "Content-Encoding" not in response.headers
        bar.reset(int(length) if is_exact else None)
    body = bytearray()
    for chunk in response.iter_content(1 << 16):
        body += chunk
        if len(body) > _LARGEST:
            raise DownloadError(f"{url} is far larger than the expected file")
        if bar is not None:
            bar.update(len(chunk))
    return bytes(body)
