"""The ways in which a named corpus's folder is read by splits. Each record names one of them."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from pathlib import Path

from coref_zoo import formats
from coref_zoo.corpora import rucor_split
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import brat, gap, rucor
from coref_zoo.formats.choices import Choices
from coref_zoo.formats.folders import corpus_files
from coref_zoo.formats.source import open_source, strictly

SPLITS = ("train", "dev", "test")

_GAP_ROWS = {
    "train": ("gap-development.tsv", 0, 1600),
    "dev": ("gap-development.tsv", 1600, None),
    "test": ("gap-test.tsv", 0, None),
}
_NARC_DAMAGED = "firdann~20080615-3608083"
_GERDRACOR_PLAYS = {
    **dict.fromkeys(("Diener", "Jux", "Sappho"), "dev"),
    **dict.fromkeys(("Egmont", "Musik", "Reue", "Sturm"), "test"),
}
_OPENBOEK_AUTHORS = {"Verne": "dev", "Couperus": "test"}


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


def read_gum(selection: Selection, genres: tuple[str, ...] = ()) -> Iterator[Document]:
    """`conllu/GUM_GENRE_NAME.conllu`, for the names in `splits.md`. By default, of any genre."""
    names = {
        split: [name for name in listed if not genres or name.split("_")[1] in genres]
        for split, listed in gum_splits(_lines(selection, "splits.md")).items()
    }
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
    """`NAME.json` at any depth, in the order of the names, split by their hashes."""
    _require_format(selection, "rucoco")
    paths = (path for path in corpus_files(selection.folder) if path.suffix == ".json")
    for path in sorted(paths, key=lambda path: path.name):
        if split_by_hash(path.stem, 20) in selection.splits:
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
            source.findings.report(path)


def read_ancora(selection: Selection) -> Iterator[Document]:
    """`es_ancora-ud-SPLIT.conllu`."""
    return _read_files(selection, lambda split: [selection.folder / f"es_ancora-ud-{split}.conllu"])


def read_narc(selection: Selection) -> Iterator[Document]:
    """brat's files at any depth, less a damaged one. Only `Coref` relations join a chain.

    They are news, in which a line such as `Foto : NTB` names no speaker.
    """
    _require_format(selection, "brat")
    for path in sorted(selection.folder.glob("**/[!.]*.ann")):
        if path.stem != _NARC_DAMAGED and split_by_hash(path.stem, 10) in selection.splits:
            with open_source(path, selection.skip_bad_mentions) as source:
                source.choices = Choices(relations=("coref",), language="xx")
                yield from map(_without_speakers, brat.read(source))


def read_gerdracor(selection: Selection) -> Iterator[Document]:
    """`PLAY_ACT.conll`. Some of its brackets have no partner."""
    acts = _read_by_prefix(replace(selection, skip_bad_mentions=True), _GERDRACOR_PLAYS)
    return map(_with_speakers_in_capitals, acts)


def read_openboek(selection: Selection) -> Iterator[Document]:
    """`AUTHOR_TITLE.conll`."""
    return _read_by_prefix(selection, _OPENBOEK_AUTHORS)


def split_by_hash(name: str, parts: int) -> str:
    """For a corpus that has no split of its own: one part is dev, and one is test."""
    digest = hashlib.sha256(name.encode(errors="surrogateescape")).hexdigest()
    return {0: "dev", 1: "test"}.get(int(digest, 16) % parts, "train")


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


def _with_speakers_in_capitals(document: Document) -> Document:
    """A sentence of a play that opens with `DON MANUEL` gives him the word."""
    tokens, speaker = [], None
    for sentence in document.sentences:
        own = document.tokens[sentence.start : sentence.stop]
        label = " ".join(takewhile(str.isupper, (token.text for token in own)))
        speaker = label.title() if len(label) > 2 else speaker
        tokens += [replace(token, speaker=speaker) for token in own]
    return replace(document, tokens=tuple(tokens))


def _without_speakers(document: Document) -> Document:
    tokens = (replace(token, speaker=None) if token.speaker else token for token in document.tokens)
    return replace(document, tokens=tuple(tokens))


def _read_by_prefix(selection: Selection, splits: dict[str, str]) -> Iterator[Document]:
    """A file's name up to `_` gives its split, which is train unless `splits` has another."""
    paths = sorted(selection.folder.glob("[!.]*.conll"))
    return _read_files(
        selection,
        lambda split: [p for p in paths if splits.get(p.name.split("_")[0], "train") == split],
    )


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
