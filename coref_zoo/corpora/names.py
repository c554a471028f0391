"""Tells a corpus's name from a path.

CORPUS               all of it
CORPUS:SPLIT         train, dev or test
CORPUS:SPLIT:FOLD    of a corpus that has folds; they count from 0, the default
"""

import difflib
import os
from typing import NamedTuple

from coref_zoo.corpora.catalog import CORPORA, SPLITS
from coref_zoo.errors import CorefZooError


class Name(NamedTuple):
    corpus: str
    split: str | None
    fold: int


def parse(data: str) -> Name | None:
    """None for a path. A file or folder that exists is a path, even if it has a corpus's name."""
    corpus, *rest = data.lower().split(":")
    if corpus not in CORPORA or os.path.exists(data):
        return None
    if rest and rest[0] not in SPLITS:
        raise CorefZooError(
            f"{data}: there is no split {rest[0]!r}. "
            f"Use {corpus}:train, {corpus}:dev or {corpus}:test, or {corpus} for all of it."
        )
    if len(rest) < 2:
        return Name(corpus, rest[0] if rest else None, 0)
    fold, folds = ":".join(rest[1:]), CORPORA[corpus].folds
    if folds == 1 or fold not in map(str, range(folds)):
        choices = "; ".join(
            f"{name} has folds, from 0 to {record.folds - 1}, as in {name}:dev:1"
            for name, record in CORPORA.items()
            if record.folds > 1
        )
        raise CorefZooError(f"{data}: only {choices}.")
    return Name(corpus, rest[0], int(fold))


def not_found(data: str) -> CorefZooError:
    corpus, colon, rest = data.partition(":")
    close = difflib.get_close_matches(corpus.lower(), CORPORA, n=1, cutoff=0.75)
    cure = (
        f"Did you mean {close[0]}{colon}{rest}?"
        if close
        else f"Give a path, or CORPUS:SPLIT with one of {', '.join(CORPORA)}."
    )
    return CorefZooError(f"{data}: there is no such file, folder or corpus. {cure}")
