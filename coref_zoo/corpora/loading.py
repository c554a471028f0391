"""Reads DATA, which is a path or a corpus's name."""

import logging
import os
import random
from collections.abc import Iterator

from coref_zoo import formats
from coref_zoo.corpora import names
from coref_zoo.corpora.catalog import CORPORA, folder_of, is_present
from coref_zoo.corpora.downloading import download
from coref_zoo.corpora.sources import Bundled
from coref_zoo.corpora.splits import IncompleteError, Selection
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.choices import Names

logger = logging.getLogger(__name__)

_HOLD_OUT_SEED = 13


def read(
    data: str | os.PathLike[str],
    *,
    format: str | None = None,
    skip_bad_mentions: bool = False,
    relations: Names | None = None,
    columns: Names | None = None,
    language: str | None = None,
    predictions: bool = False,
) -> Iterator[Document]:
    """The documents of a file, a folder, `CORPUS`, `CORPUS:SPLIT` or `CORPUS:SPLIT:FOLD`.

    An open corpus that is missing is downloaded first. The options are those of `formats.read`,
    of which a named corpus needs only the first two.
    """
    data = os.fspath(data)
    name = names.parse(data)
    if name is None:
        path = data if os.path.exists(data) else os.path.expanduser(data)
        if not os.path.exists(path):
            raise names.not_found(data)
        return formats.read(
            path,
            format=format,
            skip_bad_mentions=skip_bad_mentions,
            relations=relations,
            columns=columns,
            language=language,
            predictions=predictions,
        )
    source, folder = CORPORA[name.corpus].source, folder_of(name.corpus)
    if isinstance(source, Bundled):
        logger.info(f"{data} is {source.notice}")
    elif not is_present(folder):
        download(name.corpus)
    selection = Selection(folder, name.split, name.fold, format, skip_bad_mentions)
    return _read_named(name.corpus, selection)


def _read_named(name: str, selection: Selection) -> Iterator[Document]:
    corpus = CORPORA[name]
    documents = f"{selection.split} documents" if selection.split else "documents"
    count = 0
    try:
        for document in corpus.read(selection):
            count += 1
            yield document
        if not count:
            raise IncompleteError(f"it has no {documents}")
    except IncompleteError as error:
        raise CorefZooError(
            f"The corpus in {selection.folder} is incomplete: {error}. {corpus.source.cure(name)}"
        ) from None
    if corpus.sizes and count != (size := sum(corpus.sizes[split] for split in selection.splits)):
        logger.warning(
            f"{selection.folder} gives {count:,} {documents}, where the release has {size:,}. "
            "Scores on it do not compare with published ones."
        )


def language_of(data: str | os.PathLike[str]) -> str | None:
    """The language code of a named corpus. None for a path."""
    name = names.parse(os.fspath(data))
    return CORPORA[name.corpus].language if name else None


def hold_out(documents: list[Document]) -> tuple[list[Document], list[Document]]:
    """The rest, and a tenth of the documents (at least one) that is the same at every call.

    A document without words is in neither.
    """
    documents = [document for document in documents if document.tokens]
    if len(documents) < 2:
        raise CorefZooError(
            f"The training data has {len(documents)} document(s), too few to hold some out for "
            "validation. Give more, or name validation data with COREF_DEV_DATA_PATH."
        )
    count = max(1, len(documents) // 10)
    held = set(random.Random(_HOLD_OUT_SEED).sample(range(len(documents)), count))
    rest = [document for i, document in enumerate(documents) if i not in held]
    return rest, [documents[i] for i in sorted(held)]
