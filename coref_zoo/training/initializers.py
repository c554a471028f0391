"""Starts training from a saved model's weights."""

import logging
import re
from typing import Any

import torch
from allennlp.common import Params
from allennlp.models.archival import get_weights_path
from allennlp.nn import Initializer

from coref_zoo.models.packaging import unpacked
from coref_zoo.modules.token_embedders.adapters import renumbered

logger = logging.getLogger(__name__)

_ADAPTER = re.compile(r"token_embedder_(\w+)\.adapters\.(\d+)")


@Initializer.register("from_model")
class FromModel(Initializer):
    """Copies each weight that `model` has under the same name and shape. Others start anew.

    An adapter is copied from the same layer of the encoder, whatever each model's `frozen_layers`.
    """

    def __init__(self, model: str) -> None:
        self._model = model
        with unpacked(model) as folder:
            self._weights = torch.load(get_weights_path(folder), map_location="cpu")
            self._settings = Params.from_file(folder / "config.json").as_flat_dict()

    def __call__(self, tensor: torch.Tensor, parameter_name: str = "", **kwargs: Any) -> None:
        saved = self._weights.get(self._saved_name(tensor, parameter_name))
        if saved is not None and saved.shape == tensor.shape:
            tensor.data.copy_(saved)
        elif tensor.requires_grad:
            logger.info("%s has no weight like %s, so it starts anew.", self._model, parameter_name)

    def _saved_name(self, weight: torch.Tensor, name: str) -> str:
        if not (hasattr(weight, "adapter_layout") and (found := _ADAPTER.search(name))):
            return name
        setting = f"model.text_field_embedder.token_embedders.{found[1]}.frozen_layers"
        number = renumbered(weight, int(found[2]), self._settings.get(setting, 0))
        return f"{name[: found.start(2)]}{number}{name[found.end(2) :]}"
