"""Word vectors from any Hugging Face encoder with a fast tokenizer."""

import hashlib
import logging
from contextlib import nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, Optional

import numpy as np
import torch
from allennlp.modules import TokenEmbedder
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.functional import embedding_bag
from torch.nn.utils.rnn import pad_sequence

from coref_zoo.encoders.hub import encoder_folder, prefer_bundled
from coref_zoo.encoders.int8.bert import Bert
from coref_zoo.encoders.int8.sample import sample_ids
from coref_zoo.encoders.int8.training import round_layers
from coref_zoo.encoders.pieces import load_tokenizer
from coref_zoo.encoders.windows import pack_passes, plan_passes
from coref_zoo.errors import CorefZooError
from coref_zoo.modules.layers import Dropout
from coref_zoo.modules.token_embedders.adapters import Adapters
from coref_zoo.modules.token_embedders.encoded_ahead import EncodedAhead, encoded_ahead
from coref_zoo.modules.token_embedders.layer_cache import LayerCache
from coref_zoo.modules.token_embedders.pretrained_encoder import (
    bert_for_int8,
    layers_of,
    limit_kernel_caches,
    load_encoder,
    positions_of,
    runs_in_bfloat16,
    trains_in_int8,
)
from coref_zoo.modules.token_embedders.window_store import WindowStore

if TYPE_CHECKING:
    from coref_zoo.encoders.int8.runner import Int8Encoder

logger = logging.getLogger(__name__)

_TUNINGS = ("frozen", "adapters", "full")
# Not cuDNN's, which makes a new plan for each length of text.
_ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


@TokenEmbedder.register("transformer_windows")
class TransformerEmbedder(TokenEmbedder):
    """A word is the mean of its pieces at `last_layer`, normalised and cut to `output_dim`.

    `tuning` is `frozen`, `adapters` (of `rank`, on the layers above the first `frozen_layers`) or
    `full`. Layers above `last_layer` are never run. Unless the tuning is `full`, the encoder's own
    weights stay out of checkpoints and archives. On a CPU, the encoder predicts in 8-bit integers
    if it can, and else runs in bfloat16 on processors that have instructions for that.
    `cpu_bfloat16: false` keeps it in float32.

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
        self.model_name = model_name
        if tuning not in _TUNINGS:
            raise CorefZooError(f"tuning is {tuning!r}. Choose one of {', '.join(_TUNINGS)}.")
        model_name = prefer_bundled(model_name, serialization_dir)
        folder = encoder_folder(model_name, revision)
        self._tokenizer = load_tokenizer(model_name, revision)
        bert = None if tuning == "full" else bert_for_int8(folder, cpu_bfloat16)
        self.encoder: Any = bert or load_encoder(folder)
        self._int8: Int8Encoder | None = None
        self._is_tuned, self._positions = tuning == "full", positions_of(self.encoder)
        self.encoder.requires_grad_(self._is_tuned)
        layers = layers_of(self.encoder, last_layer)
        _check_layers(tuning, len(layers), frozen_layers, fixed_layers)
        if cache_gigabytes <= 0:
            raise CorefZooError("cache_gigabytes must be above 0. Or set `cache: false`.")
        is_rounded = not self._is_tuned and trains_in_int8()
        if is_rounded:
            round_layers(self.encoder, layers, sample_ids(self._tokenizer, self._positions or 512))
        unadapted = frozen_layers if tuning == "adapters" else len(layers)
        self.adapters = Adapters(layers, unadapted, rank, adapter_dropout)
        self._fixed = self.adapters.below(fixed_layers)
        for adapter in self._fixed:
            adapter.requires_grad_(False)
        lower = 0 if self._is_tuned else max(unadapted, fixed_layers)  # layers that never change
        self._with_dropout = list(layers[lower:]) if encoder_dropout else []

        stamps = [(f.name, f.stat().st_size, f.stat().st_mtime) for f in sorted(folder.iterdir())]
        width = self.encoder.config.hidden_size
        self._bfloat16 = not (bert or is_rounded) and runs_in_bfloat16(width, cpu_bfloat16)
        if self._bfloat16:
            limit_kernel_caches()
        self._identity = repr((folder.resolve(), stamps, lower, self._bfloat16, is_rounded))
        self._cache = LayerCache(list(layers[:lower]))
        self._may_cache, self._cache_gigabytes = cache and lower > 0, cache_gigabytes
        self.register_load_state_dict_post_hook(TransformerEmbedder._follow_weights)

        self.head = nn.Sequential(nn.LayerNorm(width), Dropout(dropout))
        if output_dim:
            self.head.append(nn.Linear(width, output_dim))
        self._output_dim, self.has_projection = output_dim or width, bool(output_dim)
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
        """(1, words, pieces) and (1, words) -> (1, words, output_dim)"""
        if self.training and self._cache.store is None:
            self._cache.store = self.window_store()
            if self._cache.store is not None:
                logger.info(
                    "The encoder's lower layers are cached in %s.", self._cache.store.folder
                )
        return self.head(self.word_states(pieces, windows))[None]

    def window_store(self) -> WindowStore | None:
        """Where training keeps the lower layers' output for today's weights, if it keeps it."""
        if not self._may_cache or self.encoder.device.type != "cpu":
            return None
        return WindowStore(self._cache_key(), self._cache_gigabytes)

    def word_states(self, pieces: Tensor, windows: Tensor) -> Tensor:
        """(words, hidden_size): the mean of each word's pieces, as the encoder gives them."""
        rows = self._rows(pieces[0], windows[0])
        states = [encoded_ahead().get(self, row) for row in rows]
        if any(found is None for found in states):
            states = list(self._encode(rows))
        # (all pieces, hidden_size), without the marks around each window
        before, after = len(self._tokenizer.prefix), len(self._tokenizer.suffix)
        inner = torch.cat([s[before : len(s) - after] for s in states if s is not None]).float()
        sizes = (pieces[0] > 0).sum(dim=1)
        every = torch.arange(len(inner), device=pieces.device)
        return embedding_bag(every, inner, offsets=sizes.cumsum(0) - sizes, mode="mean")

    def encode_ahead(self, documents: list[dict[str, Tensor]], ahead: EncodedAhead) -> None:
        """Encodes together the documents that do not fill a pass. Each is an indexer's arrays."""
        budget = _pass_budget(self.encoder.device)
        short = (one for one in documents if (one["pieces"] > 0).sum() < budget)
        rows = [row for one in short for row in self._rows(one["pieces"], one["windows"])]
        for row, states in zip(rows, self._encode(rows), strict=True):
            ahead.put(self, row, states)

    def _rows(self, pieces: Tensor, windows: Tensor) -> list[np.ndarray]:
        """The encoder's input for each window."""
        starts = np.flatnonzero(np.diff(windows.cpu().numpy())) + 1
        prefix, suffix = self._tokenizer.prefix, self._tokenizer.suffix
        rows = [
            np.array([*prefix, *(part[part > 0] - 1), *suffix], np.int64)
            for part in np.split(pieces.cpu().numpy(), starts)
        ]
        if self._positions and max(map(len, rows)) > self._positions:
            raise CorefZooError(
                f"The encoder reads at most {self._positions} pieces at once. Set the indexer's "
                f"`window` to {self._positions - len(prefix) - len(suffix)} or less."
            )
        return rows

    def _encode(self, rows: list[np.ndarray]) -> list[Tensor]:
        """(pieces, hidden_size) for each row. The cache holds single windows, so it takes those."""
        if self._int8 is not None:
            groups = pack_passes(rows, _pass_budget(self.encoder.device))
            return [states for group in groups for states in self._int8.encode(group)]
        if self._cache.store is not None:
            return [self._cache.run(partial(self._pass, [row]), row)[0] for row in rows]
        states: dict[int, Tensor] = {}
        for group in plan_passes(list(map(len, rows)), _pass_budget(self.encoder.device)):
            found = self._cache.run(partial(self._pass, [rows[index] for index in group]))
            for index, padded in zip(group, found, strict=True):
                states[index] = padded[: len(rows[index])]
        return [states[index] for index in range(len(rows))]

    def _pass(self, rows: list[np.ndarray]) -> Tensor:
        """(rows, longest, hidden_size)"""
        tensors = [torch.from_numpy(row) for row in rows]
        ids = pad_sequence(tensors, batch_first=True, padding_value=-1).to(self.encoder.device)
        mask = (ids >= 0).long() if len(rows) > 1 else None
        is_reduced = self._bfloat16 and ids.is_cpu
        precision = torch.autocast("cpu", torch.bfloat16) if is_reduced else nullcontext()
        with precision, sdpa_kernel(_ATTENTION) if ids.is_cuda else nullcontext():
            return self.encoder(input_ids=ids.clamp(min=0), attention_mask=mask).last_hidden_state

    def _follow_weights(self, *_: Any) -> None:
        """Stored windows and 8-bit weights come from the adapters, which have just been loaded."""
        self._cache.store = None
        if isinstance(self.encoder, Bert):
            from coref_zoo.encoders.int8.runner import Int8Encoder

            self.eval()
            self._int8 = Int8Encoder(self.encoder, self.adapters.merged_weight, self._tokenizer)

    def _cache_key(self) -> str:
        """A digest of all that the lower layers' output depends on, beside the window."""
        digest = hashlib.sha256(self._identity.encode())
        for adapter in self._fixed:
            for weight in adapter.parameters():
                digest.update(weight.detach().cpu().numpy().tobytes())
        return digest.hexdigest()[:16]


def transformer_embedders(owner: nn.Module) -> dict[str, TransformerEmbedder]:
    """Those inside `owner`, by their keys in the config's `token_embedders`."""
    return {
        name.rpartition("token_embedder_")[2]: module
        for name, module in owner.named_modules()
        if isinstance(module, TransformerEmbedder)
    }


def _check_layers(tuning: str, count: int, frozen_layers: int, fixed_layers: int) -> None:
    if tuning == "adapters" and not count:
        raise CorefZooError(
            "This encoder's layers share their weights, as ALBERT's do, so it cannot take "
            "adapters. Set `tuning` to frozen or full."
        )
    if tuning == "adapters" and not 0 <= frozen_layers < count:
        raise CorefZooError(f"frozen_layers must be below the {count} layers in use.")
    if fixed_layers and (tuning != "adapters" or not 0 < fixed_layers <= count):
        raise CorefZooError(
            f"fixed_layers needs the tuning `adapters`, and goes up to the {count} layers in use."
        )


def _pass_budget(device: torch.device) -> int:
    """Pieces in one pass. A CPU gains only on short windows; a GPU waits on launching kernels."""
    return 16384 if device.type == "cuda" else 512


def _leave_encoder_out(module: Any, state: dict[str, Tensor], prefix: str, *_: Any) -> None:
    for name in [name for name in state if name.startswith(f"{prefix}encoder.")]:
        del state[name]


def _put_encoder_back(module: Any, state: dict[str, Tensor], prefix: str, *_: Any) -> None:
    state.update(module.encoder.state_dict(prefix=f"{prefix}encoder."))
