"""The answers so far, kept beside the output so that a rerun skips finished work."""

import glob
import hashlib
import json
import secrets
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from coref_zoo.bulk.answering import Answer
from coref_zoo.bulk.executors import Executor
from coref_zoo.errors import CorefZooError


class Journal:
    """Answers by the hash of their model, device and input. With no database it keeps none."""

    def __init__(self, database: sqlite3.Connection | None, fingerprint: str) -> None:
        self._database, self._fingerprint = database, fingerprint
        self.run = secrets.randbits(62)

    def _key(self, content: object) -> bytes:
        return hashlib.sha256(ascii((self._fingerprint, content)).encode()).digest()

    def find(self, content: object) -> Answer | None:
        if self._database is None:
            return None
        key = self._key(content)
        row = self._database.execute("SELECT answer FROM answers WHERE key = ?", (key,)).fetchone()
        if row is None:
            return None
        self._database.execute("UPDATE answers SET run = ? WHERE key = ?", (self.run, key))
        return json.loads(zlib.decompress(row[0]))

    def add(self, content: object, answer: Answer) -> None:
        if self._database is not None and "error" not in answer:
            row = self._key(content), self.run, zlib.compress(json.dumps(answer).encode(), 1)
            self._database.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", row)
            self._database.commit()


@contextmanager
def open_journal(output: Path | None, executor: Executor) -> Iterator[Journal]:
    if output is None or output.exists() and not output.is_file():
        yield Journal(None, "")
        return
    fingerprint = f"{executor.job.fingerprint} on {executor.device()}"
    output.parent.mkdir(parents=True, exist_ok=True)
    path = output.with_name(f".{output.name}.progress")
    try:
        with closing(sqlite3.connect(path, timeout=1)) as database:
            database.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; "
                "PRAGMA synchronous = NORMAL; "
                "CREATE TABLE IF NOT EXISTS answers (key BLOB PRIMARY KEY, run INT, answer BLOB);"
            )
            # We hold the lock, so these are what a killed run left of the output.
            for partial in output.parent.glob(f".{glob.escape(output.name[:80])}.????????.partial"):
                if partial.is_dir():
                    shutil.rmtree(partial)
                else:
                    partial.unlink()
            journal = Journal(database, fingerprint)
            yield journal
            database.execute("DELETE FROM answers WHERE run != ?", (journal.run,))
            database.commit()
    except sqlite3.Error as error:
        raise CorefZooError(
            f"The progress file {path} cannot be used ({error}). If no other job is writing "
            f"{output}, check that its folder is writable, or delete the progress file."
        ) from error
