"""`transformers.AdamW` is gone, and AllenNLP's `huggingface_adamw` is a subclass of it."""

from typing import Any

import torch


class AdamW(torch.optim.AdamW):
    def __init__(self, params: Any, correct_bias: bool = True, **settings: Any) -> None:
        if not correct_bias:
            raise ValueError("huggingface_adamw no longer has correct_bias: false. Remove it.")
        super().__init__(params, **settings)
