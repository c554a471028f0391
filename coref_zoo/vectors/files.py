"""Vector files, told apart by content: word2vec text and binary, GloVe, FastText, gensim's own."""

import struct
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from gensim.utils import SaveLoad
from gensim.utils import open as open_compressed

from coref_zoo.errors import FormatError
from coref_zoo.vectors.table import Subwords, VectorTable

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_PICKLE_MAGIC = b"\x80"
_BOM = b"\xef\xbb\xbf"


def read_file(path: Path) -> VectorTable:
    try:
        with open_compressed(str(path), "rb") as stream:
            head = stream.read(1 << 16)
        if head.startswith(_FASTTEXT_MAGIC):
            return _from_gensim(load_facebook_vectors(str(path)))
        if head.startswith(_PICKLE_MAGIC):
            saved = SaveLoad.load(str(path))
            return _from_gensim(getattr(saved, "wv", saved))
        first, _, rest = head.removeprefix(_BOM).partition(b"\n")
        second = rest.partition(b"\n")[0]
        has_header = len(first.split()) == 2 and all(part.isdigit() for part in first.split())
        if has_header and not _is_text_row(second, int(first.split()[1])):
            return _from_gensim(
                KeyedVectors.load_word2vec_format(str(path), binary=True, unicode_errors="replace")
            )
        return _read_text(path, has_header)
    except FormatError:
        raise
    except Exception as error:  # gensim's readers fail in many ways on a damaged file
        raise FormatError(
            path, None, f"this is not a whole file of word vectors ({error}). Fetch it again."
        ) from error


def _is_text_row(line: bytes, width: int) -> bool:
    return len(line.split()) > width and set(line.split()[-1]) <= set(b"0123456789+-.eE")


def _from_gensim(vectors: Any) -> VectorTable:
    table = VectorTable(
        {str(key): row for key, row in vectors.key_to_index.items()}, vectors.vectors
    )
    if getattr(vectors, "bucket", 0):
        table.subwords = Subwords(
            vectors.min_n, vectors.max_n, vectors.bucket, None, vectors.vectors_ngrams
        )
    return table


def _read_text(path: Path, has_header: bool) -> VectorTable:
    """gensim's text reader stops at a word with a space in it, and GloVe's 840B file has some."""
    rows: dict[str, int] = {}
    vectors: list[np.ndarray] = []
    with open_compressed(str(path), "rb") as stream:
        lines = enumerate(stream, 1)
        count, width = map(int, next(lines)[1].removeprefix(_BOM).split()) if has_header else (0, 0)
        for number, line in lines:
            if not line.strip():
                continue
            width = width or len(line.split()) - 1
            word, *values = line.removeprefix(_BOM).rsplit(None, width)
            try:
                vector = np.array(values, dtype=np.float32)
            except ValueError:
                vector = np.zeros(0, dtype=np.float32)
            if not width or len(vector) != width or not np.isfinite(vector).all():
                raise FormatError(
                    path, number, "expected a word and its vector. Is this a whole vector file?"
                )
            rows.setdefault(word.decode("utf-8", "replace"), len(vectors))
            vectors.append(vector)
    if not vectors or len(vectors) < count:
        raise FormatError(path, None, "the file ends before its last vector. Fetch it again.")
    return VectorTable(rows, np.stack(vectors))
