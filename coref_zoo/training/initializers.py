"""Starts training from a saved model's weights."""

import logging
import re
from typing import Any, Optional

import torch
from allennlp.common import Params
from allennlp.models.archival import get_weights_path
from allennlp.nn import Initializer

from coref_zoo.models.initializing import ModelAwareInitializer
from coref_zoo.models.packaging import unpacked
from coref_zoo.modules.token_embedders.adapters import Adapters

logger = logging.getLogger(__name__)

_ADAPTER = re.compile(r"token_embedder_(\w+)\.adapters\.(\d+)")
_SHIFT = re.compile(r"(?<=^scheme_layer\.shifts\.to_)[^.]+")
# Not the head: the pretrained encoder, and parts that can be added without harm to the links.
_BESIDE_THE_HEAD = re.compile(
    r"token_embedder_\w+\.(encoder|adapters)\.|^(scheme_layer|entity_scorer|entity_typer)\."
)
_MUCH = 0.1  # of the head's weights. Even one new layer turns all that follows it into noise.


@Initializer.register("from_model")
class FromModel(ModelAwareInitializer):
    """Copies each weight that `model` has under the same name and shape. Others start anew.

    An adapter is copied from the same layer of the encoder, whatever each model's `frozen_layers`.
    `schemes` names, for a new scheme, the one of `model` that it starts as. If a tenth of the head
    or more starts anew, training warns. If not, the model's calibration is copied too.
    """

    def __init__(self, model: str, schemes: Optional[dict[str, str]] = None) -> None:
        self._model, self._schemes = model, schemes or {}
        self._anew: list[str] = []
        self._adapters: dict[str, Adapters] = {}  # of the new model, by its embedders' keys
        with unpacked(model) as folder:
            self._weights = torch.load(get_weights_path(folder), map_location="cpu")
            self._settings = Params.from_file(folder / "config.json").as_flat_dict()

    def look_at(self, model: torch.nn.Module) -> None:
        for name, module in model.named_modules():
            if isinstance(module, Adapters):
                key = name.removesuffix(".adapters").rpartition("token_embedder_")[2]
                self._adapters[key] = module

    def __call__(self, tensor: torch.Tensor, parameter_name: str = "", **kwargs: Any) -> None:
        saved = self._weights.get(self._saved_name(parameter_name))
        if saved is not None and saved.shape == tensor.shape:
            tensor.data.copy_(saved)
        elif tensor.requires_grad and not _SHIFT.search(parameter_name):  # no shift is no change
            self._anew.append(parameter_name)
            logger.info("%s has no weight like %s, so it starts anew.", self._model, parameter_name)

    def finish(self, model: Any) -> None:
        weights = dict(model.named_parameters())
        head = {name: w.numel() for name, w in weights.items() if not _BESIDE_THE_HEAD.search(name)}
        anew = [name for name in self._anew if name in head]
        share = sum(head[name] for name in anew) / sum(head.values())
        if share >= _MUCH:
            logger.warning(
                "%.0f%% of the head does not fit %s and starts anew, in %s. The model will start "
                "far below that one, and a small corpus will not make up for it. Keep that model's "
                "parts and sizes, or use `coref-zoo finetune`, which does.",
                *(100 * share, self._model),
                ", ".join(dict.fromkeys(name.partition(".")[0] for name in anew)),
            )
        elif "calibration.line" in self._weights:
            model.calibration.line.copy_(self._weights["calibration.line"])

    def _saved_name(self, name: str) -> str:
        name = _SHIFT.sub(lambda scheme: self._schemes.get(scheme[0], scheme[0]), name)
        found = _ADAPTER.search(name)
        if found is None or found[1] not in self._adapters:
            return name
        own = self._adapters[found[1]]
        setting = f"model.text_field_embedder.token_embedders.{found[1]}.frozen_layers"
        number = (
            int(found[2]) + (own.frozen_layers - self._settings.get(setting, 0)) * own.per_layer
        )
        return f"{name[: found.start(2)]}{number}{name[found.end(2) :]}"
