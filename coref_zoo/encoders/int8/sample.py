"""The text on which an encoder's rounding is fitted."""

import torch
from torch import Tensor

from coref_zoo.encoders.pieces import WordTokenizer

# It shows which dimensions of the states are large. That hardly depends on the text.
_SAMPLE = (
    "When Nora came back from the market , her brother had mended the gate . Did you oil it ? she "
    "asked . He said that the firm in Leeds , which made the hinges in 1987 , no longer sells them "
    ". Когда Вера вернулась с рынка , брат уже починил калитку . Он сказал ей , что завод в Туле "
    "больше не делает таких петель ."
)


def sample_ids(tokenizer: WordTokenizer, most: int) -> Tensor:
    cuts = tokenizer.cut(_SAMPLE.split())
    # An English encoder spells Russian letter by letter, which is not what it usually reads.
    ids = [piece for cut in cuts if len(cut) <= 3 for piece in cut]
    room = most - len(tokenizer.prefix) - len(tokenizer.suffix)
    return torch.tensor([*tokenizer.prefix, *ids[:room], *tokenizer.suffix])
