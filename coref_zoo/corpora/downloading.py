"""Downloads an open corpus into the data folder. Its folder appears whole or not at all."""

import logging
import os
from pathlib import Path

from coref_zoo.corpora.catalog import CORPORA, data_folder, folder_of, is_present
from coref_zoo.corpora.fetching import DownloadError
from coref_zoo.corpora.sources import SOURCES
from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path

logger = logging.getLogger(__name__)


def download(corpus: str, to: str | os.PathLike[str] | None = None) -> Path:
    """The folder of a corpus within `to` or COREF_ZOO_DATA. One that is there is left as it is."""
    if corpus not in CORPORA:
        raise CorefZooError(f"There is no corpus {corpus!r}. Use one of: {', '.join(SOURCES)}.")
    folder = folder_of(corpus) if corpus == "sample" else Path(to or data_folder()) / corpus
    if is_present(folder):
        logger.info(f"{corpus} is already in {folder}.")
    elif corpus in SOURCES:
        _install(corpus, folder)
    else:
        raise CorefZooError(
            "conll2012 is licensed, so it cannot be downloaded. To get it:\n"
            "  1. Obtain OntoNotes 5.0 (LDC2013T19) from https://catalog.ldc.upenn.edu/LDC2013T19\n"
            "  2. Take the v4 data and scripts from https://conll.cemantix.org/2012/data.html\n"
            "  3. Run their skeleton2conll.sh, which fills in the words\n"
            f"  4. Move or link the conll-2012 folder into {folder}, so that this exists:\n"
            f"     {folder}/conll-2012/v4/data/train/data/english/annotations\n"
            "The open corpus that is closest to it is ontogum."
        )
    logger.info(f"Licence: {CORPORA[corpus].licence}.\nCite: {CORPORA[corpus].citation}.")
    return folder


def _install(corpus: str, folder: Path) -> None:
    logger.info(f"Downloading {corpus} into {folder}.")
    try:
        with atomic_path(folder) as partial:
            partial.mkdir()  # first, so that a read-only place is found before the wait
            for name, content in SOURCES[corpus]().items():
                (partial / name).parent.mkdir(parents=True, exist_ok=True)
                (partial / name).write_bytes(content)
    except DownloadError as error:
        raise CorefZooError(
            f"{corpus} could not be downloaded: {error}. Nothing was kept. Check the network and "
            f"run `coref-zoo download {corpus}` again, or copy the corpus to {folder}."
        ) from None
    except OSError as error:
        if not is_present(folder):  # otherwise another process was quicker
            raise CorefZooError(
                f"Cannot write {folder}: {error.strerror}. "
                "Point COREF_ZOO_DATA, or --to, at a folder that you can write."
            ) from None
