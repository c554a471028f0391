"""Tells a corpus's name from a path.

CORPUS          all of it
CORPUS:SPLIT    train, dev or test
litbank:SPLIT:FOLD    a fold from 0, the default, to 9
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
    if len(rest) > 1 and (corpus != "litbank" or ":".join(rest[1:]) not in set("0123456789")):
        raise CorefZooError(f"{data}: only litbank has folds, from 0 to 9, as in litbank:dev:3.")
    return Name(corpus, rest[0] if rest else None, int(rest[1]) if rest[1:] else 0)


def not_found(data: str) -> CorefZooError:
    corpus, colon, rest = data.partition(":")
    close = difflib.get_close_matches(corpus.lower(), CORPORA, n=1, cutoff=0.75)
    cure = (
        f"Did you mean {close[0]}{colon}{rest}?"
        if close
        else f"Give a path, or CORPUS:SPLIT with one of {', '.join(CORPORA)}."
    )
    return CorefZooError(f"{data}: there is no such file, folder or corpus. {cure}")
