"""Makes a link's probability mean what it says."""

import math

import numpy as np
import torch
from torch import Tensor, nn

MIN_LINKS = 200  # fewer would only fit noise


class Calibration(nn.Module):
    """p = sigmoid(slope * log_odds + shift), fitted on dev links (Platt scaling)."""

    line: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("line", torch.tensor([1.0, 0.0]))

    def probabilities(self, log_odds: list[float]) -> list[float]:
        slope, shift = self.line.tolist()
        return [0.5 + 0.5 * math.tanh((slope * value + shift) / 2) for value in log_odds]

    def fit(self, log_odds: list[float], is_right: list[bool]) -> None:
        from scipy.optimize import minimize
        from scipy.special import log_expit

        if len(log_odds) < MIN_LINKS or len(set(is_right)) < 2:
            return
        values, signs = np.array(log_odds), np.where(is_right, 1.0, -1.0)
        best = minimize(
            lambda line: -log_expit(signs * (line[0] * values + line[1])).mean(),
            x0=[0.5, 0.0],
            bounds=[(1e-3, 10), (-10, 10)],
        )
        self.line.copy_(torch.from_numpy(best.x))
