"""The part of a set of word vectors that a model keeps."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from coref_zoo.files import atomic_path


@dataclass
class Subwords:
    """FastText's character n-grams, which give a vector to any word."""

    min_n: int
    max_n: int
    buckets: int
    rows: dict[int, int] | None  # bucket -> row of `vectors`; None if every bucket is there
    vectors: np.ndarray

    def hashes(self, word: str) -> list[int]:
        from gensim.models.fasttext import ft_ngram_hashes

        return ft_ngram_hashes(word, self.min_n, self.max_n, self.buckets)

    def vector(self, word: str) -> np.ndarray | None:
        rows = self.hashes(word)
        if self.rows is not None:
            rows = [self.rows[bucket] for bucket in rows if bucket in self.rows]
        return self.vectors[rows].mean(axis=0, dtype=np.float32) if rows else None

    def capped(self, max_rows: int, common: Iterable[str], needed: Iterable[str]) -> "Subwords":
        """The n-grams of `needed`, and the `max_rows` that are most frequent among `common`."""
        counts = Counter(bucket for word in common for bucket in self.hashes(word))
        kept = {bucket for bucket, _ in counts.most_common(max_rows)}
        buckets = sorted(kept.union(*map(self.hashes, needed)))
        rows = {bucket: row for row, bucket in enumerate(buckets)}
        vectors = self.vectors[buckets].astype(np.float16)
        return Subwords(self.min_n, self.max_n, self.buckets, rows, vectors)


@dataclass
class VectorTable:
    """Words and their vectors. Rows run from frequent to rare, and words may share a row."""

    rows: dict[str, int]
    vectors: np.ndarray = field(repr=False)
    subwords: Subwords | None = None

    def row_of(self, word: str) -> int | None:
        """Many sets are lower-case only, and Russian ones often spell ё as е."""
        lower = word.lower()
        for form in (word, lower, lower.replace("ё", "е").replace("’", "'")):
            if form in self.rows:
                return self.rows[form]
        return None

    def lookup(self, words: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Vectors (zero for a word that has none), and which words have one."""
        rows = np.array([-1 if (row := self.row_of(w)) is None else row for w in words], dtype=int)
        known = rows >= 0
        vectors = self.vectors[rows].astype(np.float32) * known[:, None]
        if self.subwords is not None:
            for index in np.flatnonzero(~known):
                vector = self.subwords.vector(words[index])
                if vector is not None:
                    vectors[index], known[index] = vector, True
        return vectors, known

    def capped(self, max_rows: int, needed: list[str]) -> "VectorTable":
        """The first `max_rows` rows and those of `needed`, in half precision."""
        extra = {row for word in needed if (row := self.row_of(word)) is not None}
        kept = sorted(extra.union(range(min(max_rows, len(self.vectors)))))
        renumbered = {old: new for new, old in enumerate(kept)}
        rows = {word: renumbered[row] for word, row in self.rows.items() if row in renumbered}
        subwords = self.subwords and self.subwords.capped(max_rows, rows, needed)
        return VectorTable(rows, self.vectors[kept].astype(np.float16), subwords)

    def save(self, path: Path) -> None:
        index: dict[str, Any] = {"rows": self.rows}
        arrays: dict[str, Any] = {"vectors": self.vectors}
        if (subwords := self.subwords) is not None:
            index["subwords"] = [subwords.min_n, subwords.max_n, subwords.buckets]
            arrays |= {"buckets": list(subwords.rows or ()), "ngrams": subwords.vectors}
        arrays["index"] = np.frombuffer(json.dumps(index).encode(), dtype=np.uint8)
        with atomic_path(path) as partial, partial.open("wb") as stream:
            np.savez(stream, **arrays)

    @classmethod
    def load(cls, path: Path) -> "VectorTable":
        with np.load(path) as arrays:
            index = json.loads(arrays["index"].tobytes())
            table = cls(index["rows"], arrays["vectors"])
            if "subwords" in index:
                rows = {bucket: row for row, bucket in enumerate(arrays["buckets"].tolist())}
                min_n, max_n, buckets = index["subwords"]
                table.subwords = Subwords(min_n, max_n, buckets, rows, arrays["ngrams"])
        return table
