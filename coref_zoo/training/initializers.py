"""Starts training from a saved model's weights."""

import logging
import re
from typing import Any

import torch
from allennlp.common import Params
from allennlp.models.archival import get_weights_path
from allennlp.nn import Initializer

from coref_zoo.models.initializing import ModelAwareInitializer
from coref_zoo.models.packaging import unpacked
from coref_zoo.modules.token_embedders.adapters import Adapters

logger = logging.getLogger(__name__)

_ADAPTER = re.compile(r"token_embedder_(\w+)\.adapters\.(\d+)")


@Initializer.register("from_model")
class FromModel(ModelAwareInitializer):
    """Copies each weight that `model` has under the same name and shape. Others start anew.

    An adapter is copied from the same layer of the encoder, whatever each model's `frozen_layers`.
    """

    def __init__(self, model: str) -> None:
        self._model = model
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
        elif tensor.requires_grad:
            logger.info("%s has no weight like %s, so it starts anew.", self._model, parameter_name)

    def _saved_name(self, name: str) -> str:
        found = _ADAPTER.search(name)
        if found is None or found[1] not in self._adapters:
            return name
        own = self._adapters[found[1]]
        setting = f"model.text_field_embedder.token_embedders.{found[1]}.frozen_layers"
        number = (
            int(found[2]) + (own.frozen_layers - self._settings.get(setting, 0)) * own.per_layer
        )
        return f"{name[: found.start(2)]}{number}{name[found.end(2) :]}"
