"""Opens a Hugging Face encoder, and finds its layers and its limits."""

import logging
import os
from pathlib import Path
from typing import Any, Optional

import torch
from torch import nn

from coref_zoo.encoders.hub import quiet_transformers, unreadable
from coref_zoo.encoders.int8.bert import Bert, open_bert
from coref_zoo.encoders.int8.training import has_vnni
from coref_zoo.encoders.precision import chosen_precision, is_for_prediction
from coref_zoo.errors import CorefZooError

logger = logging.getLogger(__name__)

_UNUSED = ("pooler", "decoder")
_POSITION_TABLES = ("position_embeddings", "embed_positions", "wpe")
_ONEDNN_CACHES = ("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "LRU_CACHE_CAPACITY")
_WORTH_REDUCING = 256  # a narrower encoder gains nothing from smaller numbers


def bert_for_int8(folder: Path, may_reduce: bool) -> Bert | None:
    """The encoder, if it is to run in 8 bits. `may_reduce` is the config's say."""
    precision = chosen_precision()
    is_wanted = precision == "int8" or (precision == "auto" and may_reduce)
    if not is_wanted or not is_for_prediction():
        return None
    bert = open_bert(folder)
    if bert is None and precision == "int8":
        logger.warning(
            "The encoder in %s runs in floats. 8 bits need a BERT, RoBERTa or XLM-R encoder whose "
            "weights are in one model.safetensors.",
            folder,
        )
    if bert and precision == "auto" and bert.config.hidden_size < _WORTH_REDUCING:
        return None
    return bert


def trains_in_int8() -> bool:
    """For an encoder whose own weights are frozen."""
    return chosen_precision() == "int8" and not is_for_prediction() and has_vnni()


def runs_in_bfloat16(width: int, may_reduce: bool) -> bool:
    """For an encoder that torch runs on a CPU."""
    if chosen_precision() in ("bfloat16", "float32"):
        return chosen_precision() == "bfloat16"
    return may_reduce and width >= _WORTH_REDUCING and has_bfloat16()


def load_encoder(folder: Path) -> Any:
    """Of a model with a decoder, such as T5 or BART, the encoder alone."""
    from transformers import AutoModel

    try:
        with quiet_transformers():
            model, report = AutoModel.from_pretrained(
                folder,
                local_files_only=True,
                trust_remote_code=False,
                dtype=torch.float32,
                output_loading_info=True,
            )
    except Exception as error:  # safetensors, torch and transformers each have their own
        raise unreadable(folder, error) from error
    if missing := [name for name in report["missing_keys"] if not name.startswith(_UNUSED)]:
        raise CorefZooError(
            f"The encoder in {folder} has no weights named like {min(missing)}, so {len(missing)} "
            "would be random. Check that its config.json belongs to its weights."
        )
    if hasattr(model, "decoder"):
        return model.get_encoder()
    if getattr(model, "pooler", None) is not None:
        model.pooler = None
    return model


def layers_of(encoder: Any, last_layer: Optional[int]) -> nn.ModuleList:
    """The encoder's stack of layers, after cutting off those above `last_layer`."""
    count = encoder.config.num_hidden_layers
    stacks = [m for m in encoder.modules() if isinstance(m, nn.ModuleList) and len(m) == count]
    if last_layer is not None and not stacks:
        raise CorefZooError(
            "This encoder's layers share their weights, as ALBERT's do, so it cannot be cut or "
            "take adapters. Set `last_layer` to null, and `tuning` to frozen or full."
        )
    if last_layer is not None and not 1 <= last_layer <= count:
        raise CorefZooError(f"last_layer is {last_layer}, but the encoder has {count} layers.")
    if not stacks:  # its layers share their weights, so none can be told from the others
        return nn.ModuleList()
    del stacks[0][last_layer or count :]
    return stacks[0]


def positions_of(encoder: Any) -> int | None:
    """The most pieces that it can read at once. None if it has no table of positions."""
    if isinstance(encoder, Bert):
        return encoder.most_pieces
    for name, module in encoder.named_modules():
        if name.endswith(_POSITION_TABLES) and isinstance(module, nn.Embedding):
            # RoBERTa and its kin count positions from just above the padding's index.
            skipped = 0 if module.padding_idx is None else module.padding_idx + 1
            return encoder.config.max_position_embeddings - skipped
    return None


def has_bfloat16() -> bool:
    """Without these instructions, bfloat16 is emulated and far slower than float32."""
    check = getattr(torch.cpu, "_is_avx512_bf16_supported", None)  # torch has no public way
    return check is not None and bool(check())


def limit_kernel_caches() -> None:
    """oneDNN, which runs bfloat16, keeps up to a thousand kernels with their buffers: one for each
    shape, so some for each length of text. A pass needs only a few. Call this before any."""
    for variable in _ONEDNN_CACHES:
        os.environ.setdefault(variable, "16")
