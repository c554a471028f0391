"""Finds a Hugging Face encoder's files, and its tokenizer. What is on disk needs no network."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from coref_zoo.errors import CorefZooError

logger = logging.getLogger(__name__)

_SMALL_FILES = ["*.json", "merges.txt", "vocab.txt", "*.model"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")


def _is_whole(folder: Path) -> bool:
    has_weights = any(any(folder.glob(pattern)) for pattern in _WEIGHTS)
    has_tokenizer = any(
        any(folder.glob(pattern)) for pattern in ("tokenizer.json", "vocab.*", "*.model")
    )
    return (folder / "config.json").exists() and has_weights and has_tokenizer


def bundled_folder(name: str, model_folder: str | Path) -> Path:
    """Where a self-contained copy of a model keeps its encoder."""
    return Path(model_folder, "encoders", name.replace("/", "--"))


def prefer_bundled(name: str, model_folder: str | None) -> str:
    is_bundled = model_folder and bundled_folder(name, model_folder).is_dir()
    return str(bundled_folder(name, model_folder or "").resolve()) if is_bundled else name


def encoder_folder(name: str, revision: str | None) -> Path:
    """`name` if it is a folder, else its copy in the hub's cache, downloaded if need be."""
    if os.path.isdir(name):
        return Path(name)
    from huggingface_hub import snapshot_download, try_to_load_from_cache

    try:
        config = try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(config, str) and _is_whole(Path(config).parent):
            return Path(config).parent
        logger.info("Downloading the encoder %s. This happens once.", name)
        for weights in _WEIGHTS:
            patterns = [*_SMALL_FILES, weights]
            folder = Path(snapshot_download(name, revision=revision, allow_patterns=patterns))
            if _is_whole(folder):
                return folder
        reason = "it has no weights or no tokenizer"
    except Exception as error:  # the hub's errors share no base class with its HTTP client's
        reason = str(error).strip().splitlines()[0] if str(error).strip() else repr(error)
    raise CorefZooError(
        f"The encoder {name} is not on disk and could not be downloaded ({reason}). Check the "
        f"name and the network, or bring a copy made by `coref-zoo download zoo://NAME --to DIR`."
    )


@contextmanager
def quiet_transformers() -> Iterator[None]:
    """Hides the report on the weights that we leave out, and the bar for reading a local file."""
    from transformers.utils import logging as hf_logging

    verbosity, bars = hf_logging.get_verbosity(), hf_logging.is_progress_bar_enabled()
    hf_logging.set_verbosity_error()
    hf_logging.disable_progress_bar()
    try:
        yield
    finally:
        hf_logging.set_verbosity(verbosity)
        if bars:
            hf_logging.enable_progress_bar()


class WordTokenizer:
    """Cuts single words into pieces, each as if a space stood before it."""

    def __init__(self, tokenizer: Any) -> None:
        self._backend = tokenizer.backend_tokenizer
        self._backend.no_truncation()
        self._backend.no_padding()
        self._backend.encode_special_tokens = True  # a user's "<s>" is text
        self._unknown = tokenizer.unk_token_id or 0
        framed = self._backend.encode("a")
        inside = [i for i, sequence in enumerate(framed.sequence_ids) if sequence is not None]
        self.prefix, self.suffix = framed.ids[: inside[0]], framed.ids[inside[-1] + 1 :]

    def cut(self, words: list[str]) -> list[list[int]]:
        """At least one piece for each word."""
        texts = (" " + word[:200].encode(errors="replace").decode() for word in words)
        encode = self._backend.encode
        return [encode(text, add_special_tokens=False).ids or [self._unknown] for text in texts]


@cache
def load_tokenizer(name: str, revision: str | None) -> WordTokenizer:
    from transformers import AutoTokenizer

    folder = encoder_folder(name, revision)
    with quiet_transformers():
        tokenizer = AutoTokenizer.from_pretrained(folder, local_files_only=True)
    if not hasattr(tokenizer, "backend_tokenizer"):
        raise CorefZooError(f"The encoder {name} has no fast tokenizer. Choose one that has.")
    return WordTokenizer(tokenizer)
