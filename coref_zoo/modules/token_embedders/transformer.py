"""Word vectors from any Hugging Face encoder with a fast tokenizer."""

import hashlib
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, Optional

import numpy as np
import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import embedding_bag
from torch.nn.utils.rnn import pad_sequence

from coref_zoo.dataset_readers.encoders import (
    encoder_folder,
    load_tokenizer,
    prefer_bundled,
    quiet_transformers,
)
from coref_zoo.errors import CorefZooError
from coref_zoo.modules.layers import Dropout
from coref_zoo.modules.token_embedders.adapters import adapt
from coref_zoo.modules.token_embedders.layer_cache import LayerCache
from coref_zoo.modules.token_embedders.window_store import WindowStore

_TUNINGS = ("frozen", "adapters", "full")
_WORTH_CASTING = 256  # a narrower encoder gains nothing from bfloat16
# Not cuDNN's, which makes a new plan for each length of text.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


@TokenEmbedder.register("transformer_windows")
class TransformerEmbedder(TokenEmbedder):
    """A word is the mean of its pieces at `last_layer`, normalised and cut to `output_dim`.

    `tuning` is `frozen`, `adapters` (of `rank`, on the layers above the first `frozen_layers`) or
    `full`. Layers above `last_layer` are never run. Unless the tuning is `full`, the encoder's own
    weights stay out of checkpoints and archives. With `cpu_bfloat16`, the encoder runs in that
    precision on processors that have instructions for it.

    The adapters of the first `fixed_layers` keep the weights that they start from, which makes it
    cheap to go on training a saved model. With `cache`, training on a CPU runs the frozen and fixed
    layers once for each window, and keeps up to `cache_gigabytes` in the user's cache folder.

    In training, `encoder_dropout` turns on the adapted layers' own dropout. `adapter_dropout` is a
    stand-in for it that costs a CPU less.
    """

    def __init__(
        self,
        model_name: str,
        revision: Optional[str] = None,
        tuning: str = "adapters",
        last_layer: Optional[int] = None,
        frozen_layers: int = 0,
        rank: int = 16,
        adapter_dropout: float = 0.1,
        output_dim: Optional[int] = None,
        dropout: float = 0.2,
        cache: bool = True,
        cpu_bfloat16: bool = True,
        serialization_dir: Optional[str] = None,
        encoder_dropout: bool = False,
        fixed_layers: int = 0,
        cache_gigabytes: float = 10.0,
    ) -> None:
        super().__init__()
        if tuning not in _TUNINGS:
            raise CorefZooError(f"tuning is {tuning!r}. Choose one of {', '.join(_TUNINGS)}.")
        model_name = prefer_bundled(model_name, serialization_dir)
        folder = encoder_folder(model_name, revision)
        self._tokenizer = load_tokenizer(model_name, revision)
        self.encoder = _load(folder)
        self._is_tuned = tuning == "full"
        layers = _layers(self.encoder, last_layer)
        lower = {"frozen": len(layers), "adapters": frozen_layers, "full": 0}[tuning]
        if tuning == "adapters" and not 0 <= lower < len(layers):
            raise CorefZooError(f"frozen_layers must be below the {len(layers)} layers in use.")
        if fixed_layers and (tuning != "adapters" or not 0 < fixed_layers <= len(layers)):
            raise CorefZooError(
                f"fixed_layers needs the tuning `adapters`, and goes from 0 to the {len(layers)} "
                "layers in use."
            )
        if cache_gigabytes <= 0:
            raise CorefZooError(
                "cache_gigabytes must be above 0. For no cache, set `cache: false`."
            )
        self.encoder.requires_grad_(self._is_tuned)
        unadapted = lower if tuning == "adapters" else len(layers)
        self.adapters = adapt(layers, unadapted, rank, adapter_dropout)
        self._fixed = []
        if fixed_layers > lower:
            per_layer = len(self.adapters) // (len(layers) - lower)
            self._fixed = list(self.adapters[: (fixed_layers - lower) * per_layer])
            lower = fixed_layers
        for adapter in self._fixed:
            adapter.requires_grad_(False)
        self._with_dropout = list(layers[lower:]) if encoder_dropout else []
        stamps = [(f.name, f.stat().st_size, f.stat().st_mtime) for f in sorted(folder.iterdir())]
        width = self.encoder.config.hidden_size
        self._bfloat16 = cpu_bfloat16 and width >= _WORTH_CASTING and _has_bfloat16()
        self._identity = repr((folder.resolve(), stamps, lower, self._bfloat16))
        self._cache = LayerCache(list(layers[:lower]))
        self._may_cache, self._cache_gigabytes = cache and lower > 0, cache_gigabytes
        self.register_load_state_dict_post_hook(_close_store)

        self.head = nn.Sequential(nn.LayerNorm(width), Dropout(dropout))
        if output_dim:
            self.head.append(nn.Linear(width, output_dim))
        self._output_dim = output_dim or width
        if not self._is_tuned:
            self.register_state_dict_post_hook(_leave_encoder_out)
            self.register_load_state_dict_pre_hook(_put_encoder_back)

    def get_output_dim(self) -> int:
        return self._output_dim

    def train(self, mode: bool = True) -> "TransformerEmbedder":
        super().train(mode)
        self.encoder.train(mode and self._is_tuned)
        for layer in self._with_dropout:
            layer.train(mode)
        for adapter in self._fixed:
            adapter.eval()
        return self

    def forward(self, pieces: Tensor, windows: Tensor) -> Tensor:
        """`pieces` is (1, words, pieces) and `windows` is (1, words)."""
        table = pieces[0].cpu().numpy()
        parts = np.split(table, np.flatnonzero(np.diff(windows[0].cpu().numpy())) + 1)
        prefix, suffix = self._tokenizer.prefix, self._tokenizer.suffix
        rows = [np.array([*prefix, *(part[part > 0] - 1), *suffix], np.int64) for part in parts]
        encode = self._together if _likes_batches(pieces.device) else self._one_by_one
        # (pieces, hidden_size)
        states = torch.cat(
            [
                window[len(prefix) : len(row) - len(suffix)]
                for window, row in zip(encode(rows, pieces.device), rows, strict=True)
            ]
        )
        sizes = (pieces[0] > 0).sum(dim=1)
        every = torch.arange(len(states), device=pieces.device)
        return self.head(embedding_bag(every, states.float(), sizes.cumsum(0) - sizes))[None]

    def _one_by_one(self, rows: list[np.ndarray], device: torch.device) -> list[Tensor]:
        if self.training and self._may_cache and self._cache.store is None:
            self._cache.store = WindowStore(self._cache_key(), self._cache_gigabytes)
        return [
            self._cache.run(partial(self._encode, torch.as_tensor(ids, device=device)[None]), ids)
            for ids in rows
        ]

    def _cache_key(self) -> str:
        """A digest of all that the lower layers' output depends on, beside the window."""
        digest = hashlib.sha256(self._identity.encode())
        for adapter in self._fixed:
            for weight in adapter.parameters():
                digest.update(weight.detach().cpu().numpy().tobytes())
        return digest.hexdigest()[:16]

    def _together(self, rows: list[np.ndarray], device: torch.device) -> list[Tensor]:
        ids = pad_sequence([torch.from_numpy(row) for row in rows], True, -1).to(device)
        inputs = {"input_ids": ids.clamp(min=0), "attention_mask": (ids >= 0).long()}
        with sdpa_kernel(_ATTENTION):
            return list(self._cache.run(lambda: self.encoder(**inputs).last_hidden_state))

    def _encode(self, ids: Tensor) -> Tensor:
        is_reduced = self._bfloat16 and ids.device.type == "cpu"
        with torch.autocast("cpu", torch.bfloat16) if is_reduced else nullcontext():
            return self.encoder(input_ids=ids).last_hidden_state[0]


def _likes_batches(device: torch.device) -> bool:
    """A GPU waits on the launching of its kernels. A CPU would only spend time on the padding."""
    return device.type == "cuda"


def _has_bfloat16() -> bool:
    """Without these instructions, bfloat16 is emulated and far slower than float32."""
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


def _load(folder: Path) -> Any:
    from transformers import AutoModel

    try:
        with quiet_transformers():
            encoder = AutoModel.from_pretrained(folder, local_files_only=True, dtype=torch.float32)
    except Exception as error:  # safetensors, torch and transformers each have their own
        raise CorefZooError(
            f"The encoder in {folder} cannot be read ({error}). Delete it and fetch it again."
        ) from error
    if getattr(encoder, "pooler", None) is not None:
        encoder.pooler = None
    return encoder


def _layers(encoder: Any, last_layer: Optional[int]) -> nn.ModuleList:
    """The encoder's stack of layers, after cutting off those above `last_layer`."""
    count = encoder.config.num_hidden_layers
    stacks = [m for m in encoder.modules() if isinstance(m, nn.ModuleList) and len(m) == count]
    if last_layer is not None and not (stacks and 1 <= last_layer <= count):
        raise CorefZooError(f"last_layer is {last_layer}, but the encoder has no such layer.")
    if not stacks:  # its layers share their weights, so none can be told from the others
        return nn.ModuleList()
    del stacks[0][last_layer or count :]
    return stacks[0]


def _close_store(module: Any, *_: Any) -> None:
    """Loaded weights may differ from those that the stored windows came from."""
    module._cache.store = None


def _leave_encoder_out(module: Any, state: dict[str, Tensor], prefix: str, *_: Any) -> None:
    for name in [name for name in state if name.startswith(f"{prefix}encoder.")]:
        del state[name]


def _put_encoder_back(module: Any, state: dict[str, Tensor], prefix: str, *_: Any) -> None:
    state.update(module.encoder.state_dict(prefix=f"{prefix}encoder."))
