"""Tells what kind of input a file is, by its name and its first bytes."""

import io
import re
from enum import Enum, auto
from pathlib import Path

from coref_zoo import formats
from coref_zoo.bulk.mail import MAILBOX
from coref_zoo.bulk.tables import looks_like_table
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import rucor
from coref_zoo.formats.decoding import open_text
from coref_zoo.formats.detection import format_by_name, markup_of


class Kind(Enum):
    TEXT = auto()
    MARKDOWN = auto()
    MAIL = auto()
    MAILBOX = auto()
    TABLE = auto()
    JSON = auto()  # one value, or one on each line
    CORPUS = auto()


_HEAD = 1 << 16  # bytes
_AS_TEXT = "Save its text as a .txt file."
_AS_EITHER = "Save its text as a .txt file, or its table as CSV."
_SIGNATURES = {
    b"%PDF-": f"PDF. {_AS_TEXT}",
    b"{\\rtf": f"RTF. {_AS_TEXT}",
    b"PK\x03\x04": f"a zip archive, as DOCX, XLSX, ODT and EPUB files are. {_AS_EITHER}",
    b"\xd0\xcf\x11\xe0": f"a Word, Excel or Outlook file (DOC, XLS or MSG). {_AS_EITHER}",
    b"!BDN": "an Outlook archive (PST or OST). Export its messages as .eml or .mbox files.",
    b"PAR1\x15": "Parquet. Save its table as CSV or JSON Lines.",
    b"\x1f\x8b": "a gzip archive. Unpack it.",
    b"BZh9": "a bzip2 archive. Unpack it.",
    b"\xfd7zXZ": "an xz archive. Unpack it.",
}
_MARKED_UP = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".mht", ".mhtml"), "HTML"),
    ".xml": "XML",
    ".rtf": "RTF",
    ".pdf": "PDF",
}
_JSON = re.compile(r'(\[\s*)?\{\s*"|\[\s*(\[\s*)?"([^"\\]|\\.)*"\s*[,\]]')
_KINDS_BY_NAME = {
    ".md": Kind.MARKDOWN,
    ".markdown": Kind.MARKDOWN,
    ".eml": Kind.MAIL,
    ".mbox": Kind.MAILBOX,
}
# Headers, with one that only a message's source has.
_MAIL = re.compile(r"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*)*(?:MIME-Version|Message-ID|Received):")
_JSON_NAMES = (".json", ".jsonl", ".jsonlines", ".ndjson")
_TABLE_NAMES = (".csv", ".tsv", ".tab")


def kind_of(path: Path, text_column: str | None) -> Kind:
    """Raises for a known format whose text cannot be read as it stands."""
    with path.open("rb") as stream:
        data = stream.read(_HEAD)
    for signature, what in _SIGNATURES.items():
        if data.startswith(signature):
            raise CorefZooError(f"The file is {what}")
    head, suffix = start_of(data), path.suffix.lower()
    if suffix in _KINDS_BY_NAME:  # whatever it opens with
        return _KINDS_BY_NAME[suffix]
    if name := _MARKED_UP.get(suffix) or markup_of(head):
        raise CorefZooError(f"The file is {name}. {_AS_TEXT}")
    if MAILBOX.match(head) or _MAIL.match(head):
        return Kind.MAILBOX if head.startswith("From ") else Kind.MAIL
    corpus = formats.detect(path)
    if suffix in _JSON_NAMES or _JSON.match(head):
        is_corpus = corpus in ("rucoco", "label-studio") and text_column is None
        return Kind.CORPUS if is_corpus else Kind.JSON
    if corpus == "rucor" and not rucor.find_table(path.parent, "Tokens"):
        return Kind.TABLE  # anyone's table may have the columns doc_id and path
    if corpus == "gap" and text_column is not None:
        return Kind.TABLE
    if corpus or format_by_name(path):
        return Kind.CORPUS
    if suffix in _TABLE_NAMES or looks_like_table(head, text_column):
        return Kind.TABLE
    return Kind.TEXT


def start_of(data: bytes) -> str:
    """The text of a file's first bytes, from its first character that shows."""
    with open_text(io.BytesIO(data)) as text:
        return text.read().lstrip("\ufeff \r\n")
