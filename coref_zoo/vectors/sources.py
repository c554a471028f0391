"""What a user can name as word vectors: a file, a spaCy model, `navec`, or a gensim download."""

import importlib.util
import json
import logging
import os
from pathlib import Path

import numpy as np

from coref_zoo.errors import CorefZooError
from coref_zoo.lang import get_language
from coref_zoo.vectors.table import VectorTable

logger = logging.getLogger(__name__)

_GENSIM_PREFIXES = ("glove-", "word2vec-", "fasttext-", "conceptnet-")
# gensim's sets whose keys are not plain words, with an example of each.
_NOT_WORDS = {
    "word2vec-ruscorpora-300": "пожар_NOUN",
    "conceptnet-numberbatch-17-06-300": "/c/en/fire",
}
_CURE = (
    "Set COREF_VECTORS to a vector file, a spaCy model's name or folder, navec, a name of "
    "gensim's downloader such as glove-wiki-gigaword-300, or none to learn the vectors."
)


def source_names(setting: str, language: str) -> list[str]:
    """The sources that a value of `COREF_VECTORS` stands for."""
    if setting == "default":
        default = get_language(language).vectors
        return [default] if default else []
    if setting.strip().lower() == "none":
        return []
    if os.path.exists(setting):
        return [setting]
    return [name.strip() for name in setting.split(",") if name.strip()]


def read_source(name: str) -> VectorTable:
    path = Path(name).expanduser()
    logger.info("Reading the word vectors %s.", name)
    if not path.exists():
        if name == "navec":
            return _read_navec()
        path = _download(name) if name.startswith(_GENSIM_PREFIXES) else _package_folder(name)
    if path.is_dir():
        return _read_spacy(path)
    from coref_zoo.vectors.files import read_file

    return read_file(path)


def _package_folder(name: str) -> Path:
    spec = importlib.util.find_spec(name) if name.isidentifier() else None
    if spec is None or spec.origin is None:
        raise CorefZooError(f"The word vectors {name} were not found. {_CURE}")
    return Path(spec.origin).parent


def _download(name: str) -> Path:
    if name in _NOT_WORDS:
        raise CorefZooError(
            f"The keys of {name} are like {_NOT_WORDS[name]}, so it would know no word. {_CURE}"
        )
    from gensim import downloader

    cached = Path(downloader.BASE_DIR, name, f"{name}.gz")
    if cached.exists():
        return cached
    try:
        return Path(downloader.load(name, return_path=True))
    except Exception as error:  # the downloader raises a bare Exception for a wrong checksum
        raise CorefZooError(
            f"The word vectors {name} could not be downloaded: check the name and the network. "
            f"{_CURE}"
        ) from error


def _read_navec() -> VectorTable:
    from navec import Navec

    navec = Navec.load(next(_package_folder("natasha").glob("data/emb/navec_*.tar")))
    order = np.argsort(-np.asarray(navec.vocab.counts, dtype=np.int64), kind="stable")
    rows = {navec.vocab.words[old]: new for new, old in enumerate(order)}
    return VectorTable(rows, navec.pq.unpack()[order])


def _read_spacy(folder: Path) -> VectorTable:
    import srsly
    from spacy.strings import StringStore

    found = [*folder.glob("vocab/key2row"), *folder.glob("*/vocab/key2row")]
    key_rows = srsly.read_msgpack(found[0]) if found else None
    if not key_rows:
        raise CorefZooError(f"{folder} is not a spaCy model with word vectors. {_CURE}")
    strings, keys = json.loads(found[0].with_name("strings.json").read_bytes()), StringStore()
    rows = {word: key_rows[keys[word]] for word in strings if keys[word] in key_rows}
    return VectorTable(rows, np.load(found[0].with_name("vectors"), mmap_mode="r"))
