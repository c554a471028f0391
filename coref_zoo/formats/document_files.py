"""Writes a format that has a file for each document: into a new folder, or as one named file.

People correct these files where they lie, so a folder that holds anything is never replaced, and
nor is a text.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path, atomic_text, is_used
from coref_zoo.formats.decoding import decode
from coref_zoo.formats.table import Format

Add = Callable[[Document], None]
DumpOne = Callable[[Document], str]

_TEXT_EXTENSION = re.compile(r"\.(txt|md|markdown|eml)$", re.IGNORECASE)
_UNSAFE = re.compile(r"[^\w.-]+")
_LONGEST_NAME = 200  # bytes


def open_files(path: Path, format: Format, dump: DumpOne) -> AbstractContextManager[Add]:
    is_one_file = path.suffix.lower() == format.extension and not path.is_dir()
    return (_one_file if is_one_file else _folder)(path, format, dump)


@contextmanager
def _folder(path: Path, format: Format, dump: DumpOne) -> Iterator[Add]:
    if is_used(path):
        raise CorefZooError(
            f"{path} is there already, and may hold someone's corrections. {format.title} has a "
            "file for each document: name a new or empty folder."
        )
    copies: dict[str, int] = {}
    with atomic_path(path) as folder:
        folder.mkdir()

        def add(document: Document) -> None:
            name = _new_name(document.id, copies)
            (folder / f"{name}{format.extension}").write_bytes(dump(document).encode())
            if format.dump_text:
                (folder / f"{name}.txt").write_bytes(format.dump_text(document).encode())

        yield add
        for name, text in format.folder_files.items():
            (folder / name).write_bytes(text.encode())


@contextmanager
def _one_file(path: Path, format: Format, dump: DumpOne) -> Iterator[Add]:
    documents: list[Document] = []

    def add(document: Document) -> None:
        if documents:
            raise CorefZooError(
                f"{path} can hold one document, and there are more. Name a folder, without "
                f"{format.extension}, and give --format."
            )
        documents.append(document)

    with atomic_text(path) as stream:
        yield add
        for document in documents:
            stream.write(dump(document))
            if format.dump_text:
                _write_text(path.with_suffix(".txt"), format.dump_text(document))


def _write_text(path: Path, text: str) -> None:
    if not path.exists():
        with atomic_text(path) as stream:
            stream.write(text)
    elif decode(path.read_bytes()) != text:
        raise CorefZooError(f"{path} holds another text. Give the output another name.")


def _new_name(id: str, copies: dict[str, int]) -> str:
    """A file name that differs on any file system from those in `copies`, to which it is added."""
    safe = _UNSAFE.sub("_", _TEXT_EXTENSION.sub("", id)).encode()[-_LONGEST_NAME:]
    name = stem = safe.decode(errors="ignore").strip("._") or "document"
    while name.casefold() in copies:
        copies[stem.casefold()] += 1
        name = f"{stem}-{copies[stem.casefold()]}"
    copies[name.casefold()] = 1
    return name
