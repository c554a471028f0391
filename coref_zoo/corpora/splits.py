"""Reads a named corpus, or one split of it, from its folder.

sample/     {train,dev,test}.conll
rucor/      Tokens.txt  Groups.txt  Documents.txt  [splits/SPLIT.ids, or `rucor_split`]
ontogum/    conllu/*.conllu  splits.md
litbank/    conll/*.conll  litbank_tenfold_splits/FOLD/SPLIT.ids
conll2012/  [conll-2012/]v4/data/{train,development,test}/data/english/annotations/...
"""

import logging
from collections.abc import Iterator
from pathlib import Path

from coref_zoo import formats
from coref_zoo.corpora.catalog import SPLITS
from coref_zoo.corpora.names import Name
from coref_zoo.corpora.rucor_split import split_of
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import rucor
from coref_zoo.formats.source import open_source

logger = logging.getLogger(__name__)

_CONLL2012_PARTS = {"train": 2802, "dev": 343, "test": 348}
_RUCOR_DOCUMENTS = {"train": 106, "dev": 20, "test": 55, None: 181}


def read_split(
    name: Name, folder: Path, format: str | None, skip_bad_mentions: bool
) -> Iterator[Document]:
    if name.corpus == "rucor":
        yield from _read_rucor(name, folder, format, skip_bad_mentions)
        return
    for split in [name.split] if name.split else SPLITS:
        count = 0
        for path in _paths(name, folder, split):
            _require(path, name, folder)
            for document in formats.read(path, format=format, skip_bad_mentions=skip_bad_mentions):
                count += 1
                yield document
        if not count:
            raise _incomplete(f"its {split} split has no documents", name, folder)
        if name.corpus == "conll2012" and count != _CONLL2012_PARTS[split]:
            logger.warning(
                f"conll2012:{split} has {count:,} parts, where the shared task's English has "
                f"{_CONLL2012_PARTS[split]:,}. Scores on it do not compare with published ones."
            )


def ontogum_splits(lines: list[str]) -> dict[str, list[str]]:
    """The names in GUM's `splits.md`, less Reddit (its words are not published) and `test2`."""
    names: dict[str, list[str]] = {split: [] for split in SPLITS}
    heading = ""
    for line in lines:
        if line.startswith("#"):
            heading = line.strip("# ")
        elif (name := line.strip("*- ")).startswith("GUM_") and "_reddit_" not in name:
            names.get(heading, []).append(name)
    return names


def litbank_file(id: str) -> str:
    """LitBank's lists name `*.tsv` where the documents are `*.conll`."""
    return f"conll/{id.removesuffix('.tsv')}.conll"


def _paths(name: Name, folder: Path, split: str) -> list[Path]:
    if name.corpus == "sample":
        return [folder / f"{split}.conll"]
    if name.corpus == "ontogum":
        names = ontogum_splits(_lines(folder / "splits.md", name, folder))[split]
        return [folder / "conllu" / f"{document}.conllu" for document in names]
    if name.corpus == "litbank":
        ids = _lines(folder / f"litbank_tenfold_splits/{name.fold}/{split}.ids", name, folder)
        return [folder / litbank_file(id) for id in ids]
    inner = "development" if split == "dev" else split
    roots = ("conll-2012/v4/data", "v4/data", "data", ".")
    places = [folder / root / inner for root in roots]
    return [next(filter(Path.is_dir, places), places[0])]


def _read_rucor(
    name: Name, folder: Path, format: str | None, skip_bad_mentions: bool
) -> Iterator[Document]:
    if format not in (None, "rucor"):
        raise CorefZooError(f"rucor is not in the {format} format. Let the content tell it.")
    listing = folder / "splits" / f"{name.split}.ids"
    listed = set(_lines(listing, name, folder)) if listing.exists() else None

    def is_wanted(id: str) -> bool:
        return name.split in (None, split_of(id)) if listed is None else id in listed

    count = 0
    for document in rucor.read(folder, skip_bad_mentions, is_wanted):
        count += 1
        yield document
    if not count:
        raise _incomplete(f"its tables have no {name.split or 'RuCor'} documents", name, folder)
    if count != _RUCOR_DOCUMENTS[name.split]:
        logger.warning(
            f"{folder} gives {count} {name.split or 'RuCor'} document(s), where the release has "
            f"{_RUCOR_DOCUMENTS[name.split]}. Scores on it do not compare with published ones."
        )


def _lines(path: Path, name: Name, folder: Path) -> list[str]:
    _require(path, name, folder)
    with open_source(path) as source:
        return [line.strip() for line in source.lines() if line.strip()]


def _require(path: Path, name: Name, folder: Path) -> None:
    if not path.exists():
        raise _incomplete(f"{path.relative_to(folder)} is missing", name, folder)


def _incomplete(problem: str, name: Name, folder: Path) -> CorefZooError:
    cure = {
        "sample": "Install coref_zoo again.",
        "conll2012": "Put the shared task's conll-2012 folder there.",
    }.get(name.corpus, f"Move that folder away, then run `coref-zoo download {name.corpus}`.")
    return CorefZooError(f"The corpus in {folder} is incomplete: {problem}. {cure}")
