"""Downloads an open corpus into the data folder. Its folder appears whole or not at all."""

import logging
import os
from pathlib import Path

from coref_zoo.corpora.catalog import CORPORA, folder_of, is_present, names_from
from coref_zoo.corpora.github import DownloadError
from coref_zoo.corpora.sources import Download, Licensed
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path

logger = logging.getLogger(__name__)


def download(corpus: str, to: str | os.PathLike[str] | None = None) -> Path:
    """The folder of a corpus within `to` or COREF_ZOO_DATA. One that is there is left as it is."""
    if corpus not in CORPORA:
        choices = ", ".join(names_from(Download))
        raise CorefZooError(f"There is no corpus {corpus!r}. Use one of: {choices}.")
    record, folder = CORPORA[corpus], folder_of(corpus, to)
    if is_present(folder):
        logger.info(f"{corpus} is already in {folder}.")
    elif isinstance(record.source, Download):
        _install(corpus, record.source, folder)
    elif isinstance(record.source, Licensed):
        raise CorefZooError(
            f"{corpus} is licensed, so it cannot be downloaded. To get it:\n"
            + record.source.steps.format(folder=folder)
        )
    else:
        raise CorefZooError(f"{folder} is missing. {record.source.cure(corpus)}")
    logger.info(f"Licence: {record.licence}.\nCite: {record.citation}.")
    return folder


def _install(corpus: str, source: Download, folder: Path) -> None:
    logger.info(f"Downloading {corpus} into {folder}.")
    try:
        with atomic_path(folder) as partial:
            partial.mkdir()  # first, so that a read-only place is found before the wait
            for name, content in source.files().items():
                (partial / name).parent.mkdir(parents=True, exist_ok=True)
                (partial / name).write_bytes(content)
        source.forget()
    except DownloadError as error:
        raise CorefZooError(
            f"{corpus} could not be downloaded: {error}. {error.cure} and run "
            f"`coref-zoo download {corpus}`, which goes on from here, "
            f"or copy the corpus to {folder}."
        ) from None
    except OSError as error:
        if not is_present(folder):  # otherwise another process was quicker
            raise CorefZooError(
                f"Cannot write {folder}: {error.strerror}. "
                "Point COREF_ZOO_DATA at a folder that you can write."
            ) from None
