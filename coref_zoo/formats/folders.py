"""Chooses the files to read in a folder, at any depth and in a fixed order.

The CoNLL-2012 shared task's tree holds each document several times, and three languages:

    v4/data/train/data/LANGUAGE/annotations/GENRE/SOURCE/NN/NAME.v4_{gold,auto}_{conll,skel}

Of these, one language's v4 gold files are read: English, unless the folder has only another.
"""

import logging
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from coref_zoo.errors import FormatError
from coref_zoo.files import is_being_written
from coref_zoo.formats import brat, rucor
from coref_zoo.formats.webanno.project import superseded

logger = logging.getLogger(__name__)

SHARED_TASK_NAME = re.compile(r".*\.(v[0-9]+)_(\w+)_(conll|skel)")
_LANGUAGES = {"english", "chinese", "arabic"}


def corpus_files(folder: Path) -> list[Path]:
    """Every file that may hold documents. A folder of RuCor's tables stands for itself.

    brat's .ann file stands for its text too.
    """
    paths = [p for p in _walk(folder, set()) if not is_being_written(p) and not _serves_brat(p)]
    task = {path: match for path in paths if (match := SHARED_TASK_NAME.fullmatch(path.name))}
    wishes: list[Callable[[Path], bool]] = [
        lambda path: _language(path) == "english",
        lambda path: task[path][3] == "conll",
        lambda path: task[path][1] == "v4",
        lambda path: task[path][2] == "gold",
    ]
    chosen = list(task)
    for wish in wishes:
        chosen = list(filter(wish, chosen)) or chosen
    if len(languages := set(filter(None, map(_language, chosen)))) > 1:
        raise FormatError(
            folder, None, f"this holds {' and '.join(sorted(languages))}. Name one's own folder."
        )
    if left_out := task.keys() - chosen:
        logger.info(
            f"{folder}: reading {len(chosen):,} shared-task file(s) like {chosen[0].name}, and "
            f"leaving out {len(left_out):,} (other languages, auto files, skeletons or v9)."
        )
    if drafts := superseded(paths):
        logger.info(f"{folder}: leaving out {len(drafts):,} file(s) that have a later version.")
    left_out |= drafts
    return [path for path in paths if path not in left_out]


def _serves_brat(path: Path) -> bool:
    if path.suffix.lower() == ".txt":
        annotation = brat.partner(path)
        return annotation is not None and not is_being_written(annotation)
    return path.name in brat.CONFIGURATION_NAMES


def _language(path: Path) -> str | None:
    return next((part for part in reversed(path.parts) if part in _LANGUAGES), None)


def _walk(folder: Path, seen: set[str]) -> Iterator[Path]:
    if (real := os.path.realpath(folder)) in seen:  # a link back up the tree
        return
    seen.add(real)
    if rucor.find_table(folder, "Tokens") and rucor.find_table(folder, "Groups"):
        yield folder
        return
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__MACOSX")) or path.name.endswith("~"):
            continue
        if path.is_dir():
            yield from _walk(path, seen)
        elif path.is_file() or not path.exists():  # a broken link is reported, not passed over
            yield path
