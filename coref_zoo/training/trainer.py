"""AllenNLP's trainer, made safe to kill at any moment."""

import io
import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from allennlp.training import Checkpointer, GradientDescentTrainer, Trainer

from coref_zoo.errors import CorefZooError
from coref_zoo.files import atomic_path
from coref_zoo.training.cache_check import check_cache_fits

BEST = "best.th"
_HALF_PRECISION_BITS = 11


def save_whole(state: Any, path: str) -> None:
    """Through memory, since torch's own writer does not tell a full disk from any other fault."""
    torch.save(state, buffer := io.BytesIO())
    with atomic_path(path) as partial:
        partial.write_bytes(buffer.getbuffer())


def shortened(weight: torch.Tensor, bits: int) -> torch.Tensor:
    """In half precision, with zeros after the first `bits` binary digits of each number."""
    if not weight.is_floating_point():
        return weight
    fraction, exponent = torch.frexp(weight.float())
    return torch.ldexp((fraction * 2**bits).round(), exponent - bits).half()


@Checkpointer.register("atomic")
class AtomicCheckpointer(Checkpointer):
    """A checkpoint is found by its model file, so that one appears last, and whole."""

    def save_checkpoint(self, trainer: Trainer) -> None:
        if (state := trainer.get_checkpoint_state()) is not None:
            moment = [state.trainer_state[f"{n}_completed"] for n in ("epochs", "batches_in_epoch")]
            save_whole(state.trainer_state, self._training_state_path(*moment))
            save_whole(state.model_state, self._model_state_path(*moment))
        super().save_checkpoint(trainer)  # finds both files there, and prunes the old ones


@Trainer.register("coref_zoo", constructor="from_partial_objects")
class RecoverableTrainer(GradientDescentTrainer):
    """`gradient_descent`, with the same settings, but it refuses a setting that it does not know,
    and a recovered run neither forgets its best epoch nor goes on after stopping early.

    With `half_precision_archive`, the best weights are saved in half the space. They then keep
    `significant_bits` binary digits, of at most 11. Fewer make an archive smaller still.
    """

    def __init__(
        self,
        *args: Any,
        half_precision_archive: bool = False,
        significant_bits: int = _HALF_PRECISION_BITS,
        **settings: Any,
    ) -> None:
        if not 1 <= significant_bits <= _HALF_PRECISION_BITS:
            raise CorefZooError(f"significant_bits is {significant_bits}. Choose from 1 to 11.")
        if significant_bits < _HALF_PRECISION_BITS and not half_precision_archive:
            raise CorefZooError("significant_bits needs half_precision_archive. Set that to true.")
        self._saves_half_precision, self._bits = half_precision_archive, significant_bits
        known: Callable[..., None] = GradientDescentTrainer.__init__
        if unknown := settings.keys() - set(known.__code__.co_varnames):
            raise CorefZooError(f"The trainer has no setting {min(unknown)}. Check its spelling.")
        super().__init__(*args, **settings)

    def train(self) -> dict[str, Any]:
        loaders = (self.data_loader, self._validation_data_loader)
        check_cache_fits(self.model, [loader for loader in loaders if loader is not None])
        metrics = super().train()
        if "epoch" not in metrics:  # recovered with no epoch left to run
            last = f"metrics_epoch_{self._start_after_epochs_completed - 1}.json"
            metrics = json.loads(Path(self._serialization_dir, last).read_bytes())
        if self._saves_half_precision and self._primary and (path := self._best_model_filename):
            state = torch.load(path, map_location="cpu")
            save_whole({name: shortened(w, self._bits) for name, w in state.items()}, path)
        return metrics

    def batch_outputs(self, batch: Any, for_training: bool) -> dict[str, Any]:
        outputs = super().batch_outputs(batch, for_training)
        if "loss" in outputs and not outputs["loss"].isfinite():
            raise CorefZooError(
                "The loss is no longer a finite number, so training has diverged. "
                "Lower the optimizer's lr."
            )
        return outputs

    def _save_model_state(self, path: str) -> None:
        save_whole(self.model.state_dict(), path)

    def _load_model_state(self, path: str) -> None:
        self.model.load_state_dict(torch.load(path, map_location="cpu"))

    def _maybe_restore_checkpoint(self) -> None:
        super()._maybe_restore_checkpoint()
        if not self._start_after_epochs_completed:
            return
        self._best_model_filename = os.path.join(self._serialization_dir, BEST)
        at_epoch_end = not self._start_after_batches_in_epoch_completed
        # The best weights are written after the checkpoint, so the kill may have come between.
        if self._primary and at_epoch_end and self._metric_tracker.is_best_so_far():
            self._finalize_model()
            self._save_model_state(self._best_model_filename)
            if self._moving_average is not None:
                self._moving_average.restore()
        if self._metric_tracker.should_stop_early():
            self._num_epochs = self._start_after_epochs_completed
