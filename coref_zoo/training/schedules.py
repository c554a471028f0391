"""The learning rate schedule of Lee et al. 2017.

Lee et al. 2017, "End-to-end Neural Coreference Resolution", https://arxiv.org/abs/1707.07045
"""

from typing import Optional

import torch
from allennlp.training.learning_rate_schedulers import LearningRateScheduler


@LearningRateScheduler.register("stepwise_decay")
class StepwiseDecay(LearningRateScheduler):
    """Multiplies the rate by `factor` every `steps` steps."""

    def __init__(
        self, optimizer: torch.optim.Optimizer, factor: float = 0.999, steps: int = 100
    ) -> None:
        super().__init__(optimizer)
        self._factor, self._steps = factor, steps

    def step(self, metric: Optional[float] = None) -> None:
        """Epochs do not matter."""

    def step_batch(self, batch_num_total: Optional[int] = None) -> None:
        for group, rate in zip(self.optimizer.param_groups, self.base_values, strict=True):
            group["lr"] = rate * self._factor ** ((batch_num_total or 0) // self._steps)
