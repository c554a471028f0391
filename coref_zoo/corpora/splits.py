"""The ways in which a named corpus's folder is read by splits. Each record names one of them."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from coref_zoo import formats
from coref_zoo.corpora import rucor_split
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import gap, rucor
from coref_zoo.formats.folders import corpus_files
from coref_zoo.formats.source import open_source, strictly

SPLITS = ("train", "dev", "test")

_GAP_ROWS = {
    "train": ("gap-development.tsv", 0, 1600),
    "dev": ("gap-development.tsv", 1600, None),
    "test": ("gap-test.tsv", 0, None),
}


class IncompleteError(CorefZooError):
    """The corpus's folder lacks something. The cure depends on where the corpus comes from."""


@dataclass(frozen=True)
class Selection:
    """What to read of a corpus's folder, with the options of `formats.read`."""

    folder: Path
    split: str | None  # None for the whole corpus
    fold: int = 0
    format: str | None = None
    skip_bad_mentions: bool = False

    @property
    def splits(self) -> tuple[str, ...]:
        return (self.split,) if self.split else SPLITS


def read_sample(selection: Selection) -> Iterator[Document]:
    """`SPLIT.conll`."""
    return _read_files(selection, lambda split: [selection.folder / f"{split}.conll"])


def read_gum(selection: Selection) -> Iterator[Document]:
    """`conllu/NAME.conllu`, for the names in `splits.md`."""
    names = gum_splits(_lines(selection, "splits.md"))
    folder = selection.folder / "conllu"
    yield from _read_files(
        selection, lambda split: [folder / f"{name}.conllu" for name in names[split]]
    )


def read_litbank(selection: Selection) -> Iterator[Document]:
    """`conll/NAME.conll`, for the names in `litbank_tenfold_splits/FOLD/SPLIT.ids`."""

    def paths(split: str) -> list[Path]:
        ids = _lines(selection, litbank_list(selection.fold, split))
        return [selection.folder / litbank_file(id) for id in ids]

    return _read_files(selection, paths)


def read_conll2012(selection: Selection) -> Iterator[Document]:
    """`[conll-2012/]v4/data/{train,development,test}/data/english/annotations/...`."""

    def paths(split: str) -> list[Path]:
        inner = "development" if split == "dev" else split
        roots = ("conll-2012/v4/data", "v4/data", "data", ".")
        places = [selection.folder / root / inner for root in roots]
        return [next(filter(Path.is_dir, places), places[0])]

    return _read_files(selection, paths)


def read_rucor(selection: Selection) -> Iterator[Document]:
    """The three tables, split by `splits/SPLIT.ids` if that is there, or else by `rucor_split`."""
    _require_format(selection, "rucor")
    listing = f"splits/{selection.split}.ids"
    listed = set(_lines(selection, listing)) if (selection.folder / listing).exists() else None

    def is_wanted(id: str) -> bool:
        return rucor_split.split_of(id) in selection.splits if listed is None else id in listed

    yield from rucor.read(selection.folder, selection.skip_bad_mentions, is_wanted)


def read_rucoco(selection: Selection) -> Iterator[Document]:
    """`NAME.json` at any depth, in the order of the names, split by `rucoco_split`."""
    _require_format(selection, "rucoco")
    paths = (path for path in corpus_files(selection.folder) if path.suffix == ".json")
    for path in sorted(paths, key=lambda path: path.name):
        if rucoco_split(path.stem) in selection.splits:
            yield from formats.read(
                path, format="rucoco", skip_bad_mentions=selection.skip_bad_mentions
            )


def read_gap(selection: Selection) -> Iterator[Document]:
    """`gap-development.tsv` gives train and then dev, and `gap-test.tsv` gives test."""
    _require_format(selection, "gap")
    for split in selection.splits:
        name, start, stop = _GAP_ROWS[split]
        path = _require(selection, selection.folder / name)
        with open_source(path, selection.skip_bad_mentions) as source:
            yield from strictly(gap.read(source, start, stop))


def rucoco_split(name: str) -> str:
    """RuCoCo has no split of its own. Ours depends only on a file's name without `.json`."""
    digest = hashlib.sha256(name.encode(errors="surrogateescape")).hexdigest()
    return {0: "dev", 1: "test"}.get(int(digest, 16) % 20, "train")


def gum_splits(lines: list[str]) -> dict[str, list[str]]:
    """The names in GUM's `splits.md`, less Reddit (its words are not published) and `test2`."""
    names: dict[str, list[str]] = {split: [] for split in SPLITS}
    heading = ""
    for line in lines:
        if line.startswith("#"):
            heading = line.strip("# ")
        elif (name := line.strip("*- ")).startswith("GUM_") and "_reddit_" not in name:
            names.get(heading, []).append(name)
    return names


def litbank_list(fold: int, split: str) -> str:
    return f"litbank_tenfold_splits/{fold}/{split}.ids"


def litbank_file(id: str) -> str:
    """LitBank's lists name `*.tsv` where the documents are `*.conll`."""
    return f"conll/{id.removesuffix('.tsv')}.conll"


def _read_files(selection: Selection, paths: Callable[[str], Iterable[Path]]) -> Iterator[Document]:
    for split in selection.splits:
        if not (listed := list(paths(split))):
            raise IncompleteError(f"it has no {split} documents")
        for path in listed:
            yield from formats.read(
                _require(selection, path),
                format=selection.format,
                skip_bad_mentions=selection.skip_bad_mentions,
            )


def _lines(selection: Selection, name: str) -> list[str]:
    with open_source(_require(selection, selection.folder / name)) as source:
        return [line.strip() for line in source.lines() if line.strip()]


def _require(selection: Selection, path: Path) -> Path:
    if not path.exists():
        raise IncompleteError(f"{path.relative_to(selection.folder)} is missing")
    return path


def _require_format(selection: Selection, format: str) -> None:
    if selection.format not in (None, format):
        raise CorefZooError(
            f"{format} is not in the {selection.format} format. Let the content tell it."
        )
