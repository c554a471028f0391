"""The float32 weights of a BERT, RoBERTa or XLM-R encoder, mapped from its file.

Devlin et al. 2019, "BERT: Pre-training of Deep Bidirectional Transformers for Language
Understanding", https://arxiv.org/abs/1810.04805
"""

import json
import mmap
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

Weights = dict[str, Tensor]

_TYPES = {"F32": torch.float32, "F16": torch.float16, "BF16": torch.bfloat16}


def open_bert(folder: Path) -> "Bert | None":
    """None for another design or file layout. transformers then opens it, or says what is wrong."""
    try:
        config = SimpleNamespace(**json.loads((folder / "config.json").read_bytes()))
        if not _has_berts_design(config):
            return None
        with open(folder / "model.safetensors", "rb") as file:
            return Bert(config, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY))
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RuntimeError):
        return None


def _weights_in(file: mmap.mmap) -> Weights:
    """Views of a safetensors file. The library's own reader cannot give its pages back."""
    header_end = 8 + int.from_bytes(file[:8], "little")
    weights = {}
    for name, entry in json.loads(file[8:header_end]).items():
        if name != "__metadata__" and (kind := _TYPES.get(entry["dtype"])):
            start, stop = entry["data_offsets"]
            count, offset = (stop - start) // kind.itemsize, header_end + start
            flat = torch.frombuffer(file, dtype=kind, count=count, offset=offset)
            name = name.removeprefix("roberta.").removeprefix("bert.")
            name = name.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")
            weights[name] = flat.view(entry["shape"])
    return weights


def _has_berts_design(config: SimpleNamespace) -> bool:
    return (
        config.model_type in ("bert", "roberta", "xlm-roberta")
        and config.hidden_act == "gelu"
        and getattr(config, "position_embedding_type", "absolute") == "absolute"
        and not getattr(config, "is_decoder", False)
    )


class Bert(nn.Module):
    def __init__(self, config: SimpleNamespace, file: mmap.mmap) -> None:
        super().__init__()
        self.config = config
        self._file: mmap.mmap | None = file
        weights = _weights_in(file)
        # RoBERTa and its kin count positions from just above the padding's index.
        first = 0 if config.model_type == "bert" else config.pad_token_id + 1
        self._words = weights["embeddings.word_embeddings.weight"]
        positions = weights["embeddings.position_embeddings.weight"][first:].float()
        self._positions = positions + weights["embeddings.token_type_embeddings.weight"][0]
        self.most_pieces = len(positions)
        self.norm = _norm(weights, "embeddings.LayerNorm", config)
        self.layers = nn.ModuleList(
            Layer(config, weights, f"encoder.layer.{number}")
            for number in range(config.num_hidden_layers)
        )

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_file": None}

    def release_pages(self) -> None:
        """Takes the weights out of memory. Any that is used again is read from the file again."""
        if self._file is not None and hasattr(mmap, "MADV_DONTNEED"):  # Windows lacks it
            self._file.madvise(mmap.MADV_DONTNEED)

    @property
    def device(self) -> torch.device:
        return self._words.device

    def embed(self, ids: Tensor) -> Tensor:
        """(pieces,) -> (pieces, hidden_size), for one window"""
        return self.norm(self._words[ids].float() + self._positions[: len(ids)])


class Layer(nn.Module):
    """Its linear modules come in transformers' order, by which saved adapters are numbered."""

    def __init__(self, config: SimpleNamespace, weights: Weights, name: str) -> None:
        super().__init__()
        self.heads = config.num_attention_heads
        self.query = _linear(weights, f"{name}.attention.self.query")
        self.key = _linear(weights, f"{name}.attention.self.key")
        self.value = _linear(weights, f"{name}.attention.self.value")
        self.mix = _linear(weights, f"{name}.attention.output.dense")
        self.mix_norm = _norm(weights, f"{name}.attention.output.LayerNorm", config)
        self.widen = _linear(weights, f"{name}.intermediate.dense")
        self.narrow = _linear(weights, f"{name}.output.dense")
        self.norm = _norm(weights, f"{name}.output.LayerNorm", config)

    def trace(self, states: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """For one window: what `mix` reads, what `widen` reads, and the layer's output."""
        by_head = [
            linear(states).unflatten(1, (self.heads, -1)).transpose(0, 1)
            for linear in (self.query, self.key, self.value)
        ]
        attended = scaled_dot_product_attention(*by_head).transpose(0, 1).flatten(1)
        mixed = self.mix_norm(states + self.mix(attended))
        return attended, mixed, self.norm(mixed + self.narrow(gelu(self.widen(mixed))))


def _linear(weights: Weights, name: str) -> nn.Linear:
    outputs, inputs = weights[f"{name}.weight"].shape
    linear = nn.Linear(inputs, outputs, device="meta")
    _assign(linear, weights, name)
    return linear


def _norm(weights: Weights, name: str, config: SimpleNamespace) -> nn.LayerNorm:
    norm = nn.LayerNorm(config.hidden_size, config.layer_norm_eps, device="meta")
    _assign(norm, weights, name)
    return norm


def _assign(module: nn.Module, weights: Weights, name: str) -> None:
    module.weight = nn.Parameter(weights[f"{name}.weight"].float(), requires_grad=False)
    module.bias = nn.Parameter(weights[f"{name}.bias"].float(), requires_grad=False)
