"""What happens at the end of each epoch."""

import logging
import re
import time
from typing import Any

from allennlp.training import TrainerCallback

logger = logging.getLogger(__name__)


def describe_scores(metrics: dict[str, Any], prefix: str = "") -> str:
    """The main scores of one corpus, or each corpus's own score and their mean."""
    scores = {key.removeprefix(prefix): v for key, v in metrics.items() if key.startswith(prefix)}
    corpora = (re.fullmatch(r"(.+)_(conll|pair)_f1", key) for key in scores)
    if labels := {found[0]: found[1] for found in corpora if found}:
        labels["mean_f1"] = "mean"
    elif "conll_f1" in scores:
        labels = {"conll_f1": "CoNLL F1", "muc_f1": "MUC", "bcub_f1": "B³", "ceafe_f1": "CEAF-e"}
        labels |= {"auc": "AUC"} if "auc" in scores else {"mention_recall": "mention recall"}
    else:
        labels = {"pair_f1": "pair F1", "pair_precision": "precision", "pair_recall": "recall"}
    if "zero_f1" in scores:
        suffix = "conll_f1_without_zeros"
        own = {key: key.removesuffix(suffix) for key in scores if key.endswith(f"_{suffix}")}
        labels |= {key: f"{name[:-1]} without zeros" for key, name in own.items()}
        labels |= ({} if own else {suffix: "without zeros"}) | {"zero_f1": "zeros found"}
    if "type_accuracy" in scores:
        labels["type_accuracy"] = "types"
    return "  ".join(f"{label} {100 * scores[key]:.1f}" for key, label in labels.items())


@TrainerCallback.register("calibrate")
class Calibrate(TrainerCallback):
    """Fits the model's probabilities to the dev data, before the epoch's weights are saved."""

    def on_epoch(self, trainer: Any, *args: Any, **kwargs: Any) -> None:
        trainer.model.calibrate()


@TrainerCallback.register("epoch_summary")
class EpochSummary(TrainerCallback):
    """Logs one line of scores per epoch, and once what training leaves out of the data."""

    def on_start(self, trainer: Any, is_primary: bool = True, **kwargs: Any) -> None:
        self._clock, self._is_first = time.monotonic(), True

    def on_epoch(
        self, trainer: Any, metrics: dict[str, Any], epoch: int, is_primary: bool = True, **_: Any
    ) -> None:
        if not is_primary:
            return
        if self._is_first:
            _log_cuts(metrics)
        seconds, self._clock, self._is_first = (
            time.monotonic() - self._clock,
            time.monotonic(),
            False,
        )
        line = f"epoch {epoch + 1:2}/{trainer._num_epochs}  loss {metrics['training_loss']:.1f}"
        if "validation_mean_f1" in metrics:
            best = "  best" if metrics["best_epoch"] == epoch else ""
            line += f"  dev {describe_scores(metrics, 'validation_')}  {seconds:.0f} s{best}"
        logger.info(line)
        if metrics.get("validation_mention_recall") == 0:
            logger.warning(
                "Pruning kept no gold mention, so links cannot be learned. Use the detection "
                "objective, or raise the proposer's max_width or spans_per_word."
            )


def _log_cuts(metrics: dict[str, Any]) -> None:
    if metrics.get("training_cropped_documents"):
        logger.info(
            "%d training documents were cropped, which left out %d words. The crops change each "
            "epoch; evaluation reads whole documents.",
            *(metrics["training_cropped_documents"], metrics["training_cropped_words"]),
        )
    if metrics.get("training_too_wide_mentions"):
        logger.info(
            "%d training mentions are wider than the span limit. Evaluation counts such mentions "
            "as missed.",
            metrics["training_too_wide_mentions"],
        )
