"""Finds the documents that a model was trained on, by their texts, in its data on this machine."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from coref_zoo.corpora import names
from coref_zoo.corpora.catalog import CORPORA, folder_of, is_present
from coref_zoo.corpora.mixture import Ingredient
from coref_zoo.corpora.overlap import Texts
from coref_zoo.corpora.sources import Bundled
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError


def seen_in_training(
    data: str,
    documents: list[Document],
    training: Iterable[Ingredient],
    read: Callable[[Ingredient], Iterable[Document]],
) -> list[Document]:
    """Those of the `documents` of `data` that are in `training`. Nothing is downloaded."""
    suspects = [one for one in training if _may_hold(one.path, data, documents)]
    texts = Texts(documents if suspects else ())
    numbers: set[int] = set()
    for ingredient in suspects:
        with suppress(CorefZooError, OSError):  # the files may have changed since
            for document in read(ingredient):
                numbers.update(texts.numbers_of(document))
    return [documents[number] for number in sorted(numbers)]


def _may_hold(training: str, data: str, documents: list[Document]) -> bool:
    """A named corpus is slow to read, so it is read only if a name or a path points to it."""
    trained, scored = names.parse(training), names.parse(data)
    if trained is None:
        return os.path.exists(os.path.expanduser(training))
    folder = folder_of(trained.corpus)
    if not is_present(folder):
        return False
    splits = {trained.split, scored.split} if scored and scored.fold == trained.fold else set()
    if len(splits - {None}) == 2:
        return False
    place = folder_of(scored.corpus) if scored else Path(data).expanduser()
    files = {name for path in folder.rglob("*") for name in (path.name, path.stem)}
    return (
        isinstance(CORPORA[trained.corpus].source, Bundled)
        or place.resolve().is_relative_to(folder.resolve())
        or any({one.id, one.id.removesuffix("_0")} & files for one in documents)
    )
