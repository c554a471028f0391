from types import SimpleNamespace

import pytest
import torch

from coref_zoo.training.callbacks import EpochSummary
from coref_zoo.training.schedules import StepwiseDecay
from tests.helpers import metrics_of


def test_cuts_are_counted_and_pruning_that_keeps_no_gold_is_warned_of(trained, caplog):
    caplog.set_level("INFO", "coref_zoo")
    metrics = metrics_of(trained("biaffine")) | {"validation_mention_recall": 0.0}
    metrics |= {"training_cropped_documents": 2, "training_cropped_words": 9000}
    caplog.clear()
    summary, trainer = EpochSummary(""), SimpleNamespace(_num_epochs=9)
    summary.on_start(trainer)
    summary.on_epoch(trainer, metrics | {"training_too_wide_mentions": 7}, 0)
    cropped, wide, scores, warning = caplog.messages
    assert "2 training documents" in cropped and "9000 words" in cropped and "7 training" in wide
    assert "mention recall 0.0" in scores and "kept no gold mention" in warning


def test_the_rate_decays_every_hundred_steps():
    optimizer = torch.optim.SGD([torch.zeros(1, requires_grad=True)], lr=1.0)
    schedule, rates = StepwiseDecay(optimizer), []
    for step in (99, 100, 250):
        schedule.step_batch(step)
        schedule.step()
        rates.append(optimizer.param_groups[0]["lr"])
    assert rates == pytest.approx([1, 0.999, 0.999**2])
