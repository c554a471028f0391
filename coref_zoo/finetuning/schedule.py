"""How long to train, and how much of the encoder, for this much data on this machine."""

import math
from dataclasses import dataclass

from coref_zoo.finetuning.material import Split
from coref_zoo.modules.token_embedders.pretrained_encoder import has_bfloat16

# The words that training reads if the data allows: some minutes' work for each kind of machine.
_WORDS_ON_CPU, _WORDS_WITH_BFLOAT16, _WORDS_ON_GPU = 80_000, 140_000, 3_000_000
_FEWEST_PASSES, _MOST_PASSES = 2, 12
_CROP = 1000  # on little data, more and shorter steps teach more than a few long ones
_LONG_CROP = 2000
_MUCH_DATA = 100_000  # words
_STEP_WORDS = 300  # shorter documents share a step
_FEWEST_STEPS = 40
_EPOCHS = 4  # each is a chance for a small dev set to choose by luck
_TOP_LAYERS = 4


@dataclass(frozen=True)
class Schedule:
    """An epoch is a quarter of the training, and may be more or less than a pass over the data."""

    passes: float
    epochs: int
    epoch_size: int  # documents
    batch_size: int
    crop: int  # the most words of a document that one step reads
    top_layers: int | None  # of the encoder, whose adapters are trained; None for all

    @property
    def steps(self) -> int:
        return self.epochs * math.ceil(self.epoch_size / self.batch_size)


def choose_schedule(train: Split, *, on_gpu: bool, passes: float | None = None) -> Schedule:
    if passes is None:
        passes = min(max(_affordable_words(on_gpu) / train.words, _FEWEST_PASSES), _MOST_PASSES)
    is_much = train.words >= _MUCH_DATA
    crop = _LONG_CROP if is_much else _CROP
    lengths = [min(len(document.tokens), crop) for document in train.documents]
    length = sum(lengths) / len(lengths)
    visits = passes * train.words / length
    return Schedule(
        passes=passes,
        epochs=_EPOCHS,
        epoch_size=math.ceil(visits / _EPOCHS),
        batch_size=max(1, int(min(_STEP_WORDS / length, visits / _FEWEST_STEPS))),
        crop=crop,
        top_layers=None if on_gpu and is_much else _TOP_LAYERS,
    )


def _affordable_words(on_gpu: bool) -> int:
    if on_gpu:
        return _WORDS_ON_GPU
    return _WORDS_WITH_BFLOAT16 if has_bfloat16() else _WORDS_ON_CPU
