"""Starts training from a saved model's weights."""

import logging
import re
from pathlib import Path
from typing import Any, Optional

import torch
from allennlp.common import Params
from allennlp.models.archival import Archive, get_weights_path
from allennlp.nn import Initializer

from coref_zoo.errors import CorefZooError
from coref_zoo.models.initializing import ModelAwareInitializer
from coref_zoo.models.loading import open_archive
from coref_zoo.models.packaging import unpacked
from coref_zoo.modules.token_embedders import TransformerEmbedder
from coref_zoo.modules.token_embedders.transformer import transformer_embedders
from coref_zoo.training.encoder_map import TrainingText, fit_head, indexed

logger = logging.getLogger(__name__)

_EMBEDDER = re.compile(r"token_embedder_(\w+)\.")
_ADAPTER = re.compile(r"token_embedder_(\w+)\.adapters\.(\d+)")
_SHIFT = re.compile(r"(?<=^scheme_layer\.shifts\.to_)[^.]+")
# Not the head: the pretrained encoder, and parts that can be added without harm to the links.
_BESIDE_THE_HEAD = re.compile(
    r"token_embedder_\w+\.(encoder|adapters)\."
    r"|^(scheme_layer|entity_scorer|entity_typer|zero_linker)\."
)
_MUCH = 0.1  # of the head's weights. Even one new layer turns all that follows it into noise.


@Initializer.register("from_model")
class FromModel(ModelAwareInitializer):
    """Copies each weight that `model` has under the same name and shape. Others start anew.

    An adapter is copied from the same layer of the encoder, whatever each model's `frozen_layers`.
    `schemes` names, for a new scheme, the one of `model` that it starts as. If a tenth of the head
    or more starts anew, training warns. If not, the model's calibration is copied too. With
    `must_fit`, that warning is an error, and so is any weight that `model` has in another shape.

    If the config names another encoder than `model` has, the head is moved onto it: a linear map
    between the two encoders' word vectors is fitted on the training text. The embedder's
    `output_dim` must then be the size of the word vectors that `model` reads.
    """

    def __init__(
        self,
        model: str,
        schemes: Optional[dict[str, str]] = None,
        training_text: Optional[TrainingText] = None,
        must_fit: bool = False,
    ) -> None:
        self._must_fit = must_fit
        self._model, self._schemes, self._text = model, schemes or {}, training_text
        self._anew: list[str] = []
        self._embedders: dict[str, TransformerEmbedder] = {}  # of the new model, by their keys
        self._moved: list[str] = []  # the keys of those that have another encoder
        self._archive: Optional[Archive] = None  # `model`, once its encoder has been needed
        with unpacked(model) as folder:
            self._weights = torch.load(get_weights_path(folder), map_location="cpu")
            self._settings = Params.from_file(folder / "config.json").as_flat_dict()

    def look_at(self, model: torch.nn.Module) -> None:
        self._embedders = transformer_embedders(model)
        if self._text is not None:
            self._moved = [key for key in self._embedders if self._has_another_encoder(key)]

    def __call__(self, tensor: torch.Tensor, parameter_name: str = "", **kwargs: Any) -> None:
        if (found := _EMBEDDER.search(parameter_name)) and found[1] in self._moved:
            return
        saved = self._weights.get(self._saved_name(parameter_name))
        if saved is not None and saved.shape == tensor.shape:
            tensor.data.copy_(saved)
        elif saved is not None and self._must_fit:
            raise self._misfit(f"{parameter_name} has another shape")
        elif tensor.requires_grad and not _SHIFT.search(parameter_name):  # no shift is no change
            self._anew.append(parameter_name)
            logger.info("%s has no weight like %s, so it starts anew.", self._model, parameter_name)

    def finish(self, model: Any) -> None:
        weights = dict(model.named_parameters())
        head = {name: w.numel() for name, w in weights.items() if not _BESIDE_THE_HEAD.search(name)}
        anew = [name for name in self._anew if name in head]
        share = sum(head[name] for name in anew) / sum(head.values())
        parts = ", ".join(dict.fromkeys(name.partition(".")[0] for name in anew))
        if share >= _MUCH and self._must_fit:
            raise self._misfit(f"it has no weights for {parts}")
        if share >= _MUCH:
            logger.warning(
                "%.0f%% of the head does not fit %s and starts anew, in %s. The model will start "
                "far below that one, and a small corpus will not make up for it. Keep that model's "
                "parts and sizes, or use `coref-zoo finetune`, which does.",
                *(100 * share, self._model, parts),
            )
        else:
            for name, line in model.named_buffers():
                if name.endswith("calibration.line") and name in self._weights:
                    line.copy_(self._weights[name])
        for key in self._moved:
            self._move_head(key)
        self._archive = None  # training has no use for the old encoder

    def _misfit(self, reason: str) -> CorefZooError:
        return CorefZooError(
            f"{self._model} does not fit this config: {reason}. Start from a model with the same "
            "parts and sizes."
        )

    def _saved_setting(self, key: str, name: str) -> Any:
        return self._settings.get(f"model.text_field_embedder.token_embedders.{key}.{name}")

    def _saved_name(self, name: str) -> str:
        name = _SHIFT.sub(lambda scheme: self._schemes.get(scheme[0], scheme[0]), name)
        found = _ADAPTER.search(name)
        if found is None or found[1] not in self._embedders:
            return name
        own = self._embedders[found[1]].adapters
        shift = own.frozen_layers - (self._saved_setting(found[1], "frozen_layers") or 0)
        number = int(found[2]) + shift * own.per_layer
        return f"{name[: found.start(2)]}{number}{name[found.end(2) :]}"

    def _saved(self) -> Archive:
        if self._archive is None:
            self._archive = open_archive(self._model, "cpu")
        return self._archive

    def _saved_embedder(self, key: str) -> TransformerEmbedder:
        return self._saved().model.encoder.embedder.get_submodule(f"token_embedder_{key}")

    def _has_another_encoder(self, key: str) -> bool:
        """A folder may hold a copy of the hub's encoder, so another name alone does not tell."""
        own, saved_name = self._embedders[key], self._saved_setting(key, "model_name")
        if saved_name is None or Path(saved_name).name == Path(own.model_name).name:
            return False
        tables = (e.encoder.get_input_embeddings().weight for e in (own, self._saved_embedder(key)))
        return not torch.equal(*tables)

    @torch.no_grad()
    def _move_head(self, key: str) -> None:
        assert self._text is not None
        own, saved = self._embedders[key], self._saved_embedder(key)
        if not own.has_projection or own.get_output_dim() != saved.get_output_dim():
            raise CorefZooError(
                f"The head of {self._model} reads word vectors of size {saved.get_output_dim()}. "
                f"To move it onto {own.model_name}, set the embedder's output_dim to that."
            )
        logger.info("Moving the head of %s onto %s.", self._model, own.model_name)
        sample = self._text.sample()
        saved_inputs = indexed(self._saved().dataset_reader, key, sample)
        wanted = [saved(*inputs)[0] for inputs in saved_inputs]
        own.eval()
        states = [own.word_states(*inputs) for inputs in indexed(self._text.reader, key, sample)]
        own.train()
        share = fit_head(own, torch.cat(states), torch.cat(wanted))
        logger.info("The map explains %.0f%% of the variance of its word vectors.", 100 * share)
