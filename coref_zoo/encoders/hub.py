"""Finds a Hugging Face encoder's files. What is on disk needs no network."""

import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coref_zoo.errors import CorefZooError

logger = logging.getLogger(__name__)

BUNDLED = "encoders"  # the folder of a self-contained model that holds them
_SMALL_FILES = ["*.json", "merges.txt", "vocab.txt", "*.model"]
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
ENCODER_FILES = (*_SMALL_FILES, *_WEIGHTS)
_TOKENIZERS = ("tokenizer.json", "vocab.*", "*.model")


def _missing_shards(folder: Path) -> list[str]:
    indices = [json.loads(path.read_bytes()) for path in folder.glob("*.index.json")]
    wanted = [set(index.get("weight_map", {}).values()) for index in indices]
    # A repository may list its weights in two formats, of which one is enough.
    absent = [sorted(name for name in names if not (folder / name).exists()) for names in wanted]
    is_single = (folder / "model.safetensors").exists() or (folder / "pytorch_model.bin").exists()
    return [] if is_single else min(absent, key=len, default=[])


def _is_whole(folder: Path) -> bool:
    has_weights = any(any(folder.glob(pattern)) for pattern in _WEIGHTS)
    has_tokenizer = any(any(folder.glob(pattern)) for pattern in _TOKENIZERS)
    has_config = (folder / "config.json").exists()
    return has_config and has_weights and has_tokenizer and not _missing_shards(folder)


def unreadable(folder: Path, error: Exception) -> CorefZooError:
    """Why transformers could not load a model or a tokenizer from `folder`."""
    if "trust_remote_code" in str(error):
        return CorefZooError(
            f"The encoder in {folder} needs its own code, which coref_zoo never runs. "
            "Choose one whose architecture is part of transformers."
        )
    if shards := _missing_shards(folder):
        return CorefZooError(f"The encoder in {folder} lacks {shards[0]}. Copy it again, whole.")
    reason = " ".join(str(error).split())[:300]
    return CorefZooError(
        f"The encoder in {folder} cannot be read ({reason}). Delete it and fetch it again."
    )


def bundled_folder(name: str, model_folder: str | Path) -> Path:
    """Where a self-contained copy of a model keeps its encoder."""
    return Path(model_folder, BUNDLED, name.replace("/", "--"))


def prefer_bundled(name: str, model_folder: str | None) -> str:
    is_bundled = model_folder and bundled_folder(name, model_folder).is_dir()
    return str(bundled_folder(name, model_folder or "").resolve()) if is_bundled else name


def _snapshot_folder(name: str, commit: str) -> Path:
    """By the cache's documented layout. The hub's own look-up imports its HTTP client first."""
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, f"models--{name.replace('/', '--')}", "snapshots", commit)


def encoder_folder(name: str, revision: str | None) -> Path:
    """`name` if it is a folder, else its copy in the hub's cache, downloaded if need be."""
    if os.path.isdir(name):
        return Path(name)
    if revision and _is_whole(snapshot := _snapshot_folder(name, revision)):
        return snapshot
    import huggingface_hub as hub  # it loads each function when first used
    from huggingface_hub.errors import GatedRepoError

    try:
        config = hub.try_to_load_from_cache(name, "config.json", revision=revision)
        if isinstance(config, str) and _is_whole(Path(config).parent):
            return Path(config).parent
        logger.info("Downloading the encoder %s. This happens once.", name)
        for weights in _WEIGHTS:
            patterns = [*_SMALL_FILES, weights]
            folder = Path(hub.snapshot_download(name, revision=revision, allow_patterns=patterns))
            if _is_whole(folder):
                return folder
        reason = "it has no weights or no tokenizer"
    except GatedRepoError:
        raise CorefZooError(
            f"The encoder {name} is gated. Accept its terms at https://huggingface.co/{name}, "
            "then run `hf auth login` or set HF_TOKEN."
        ) from None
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
