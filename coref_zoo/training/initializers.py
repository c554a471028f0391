"""Starts training from a saved model's weights."""

import logging
from typing import Any

import torch
from allennlp.models.archival import get_weights_path
from allennlp.nn import Initializer

from coref_zoo.models.packaging import unpacked

logger = logging.getLogger(__name__)


@Initializer.register("from_model")
class FromModel(Initializer):
    """Copies each weight that `model` has under the same name and shape. Others start anew."""

    def __init__(self, model: str) -> None:
        self._model = model
        with unpacked(model) as folder:
            self._weights = torch.load(get_weights_path(folder), map_location="cpu")

    def __call__(self, tensor: torch.Tensor, parameter_name: str = "", **kwargs: Any) -> None:
        saved = self._weights.get(parameter_name)
        if saved is not None and saved.shape == tensor.shape:
            tensor.data.copy_(saved)
        elif tensor.requires_grad:
            logger.info("%s has no weight like %s, so it starts anew.", self._model, parameter_name)
