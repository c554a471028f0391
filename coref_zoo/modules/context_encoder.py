"""From indexed words to a `Context`, window by window, so that padding costs little memory."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import torch
from allennlp.data import TextFieldTensors
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from torch import Tensor, nn

from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Span
from coref_zoo.modules.layers import Dropout
from coref_zoo.modules.structures import Context

MAX_SENTENCE = 256  # words; the context layer reads a longer sentence in parts
WINDOW_WORDS = 2048
WINDOW_SENTENCES = 128


def sentence_cuts(passage: Passage) -> list[int]:
    """Where sentences, or the parts of very long ones, begin; and the passage's end."""
    sentences = passage.document.sentences
    return [*(cut for s in sentences for cut in range(s.start, s.stop, MAX_SENTENCE)), len(passage)]


def cut_points(text: TextFieldTensors, passage: Passage) -> list[int]:
    """Where the text may be cut with no change to any word's embedding, both ends included."""
    for tensors in text.values():
        if "windows" in tensors:
            windows = tensors["windows"][0, : len(passage)].cpu().numpy()
            return [0, *(np.flatnonzero(np.diff(windows)) + 1).tolist(), len(passage)]
    return sentence_cuts(passage)


def _stretches(cuts: list[int], sentences: list[int], start: int, stop: int) -> Iterator[Span]:
    """From `start` to `stop`, in stretches between `cuts` small enough to embed at once."""
    while start < stop:
        last_sentence = min(bisect_right(sentences, start) + WINDOW_SENTENCES, len(sentences)) - 1
        limit = min(start + WINDOW_WORDS, sentences[last_sentence], stop)
        furthest, nearest = bisect_right(cuts, limit) - 1, bisect_right(cuts, start)
        end = cuts[max(furthest, nearest)]
        yield start, end
        start = end


def select(text: TextFieldTensors, *index: slice) -> TextFieldTensors:
    return {key: {name: t[index] for name, t in tensors.items()} for key, tensors in text.items()}


class ContextEncoder(nn.Module):
    """Embeds the words, then runs the context layer over each sentence."""

    def __init__(
        self,
        embedder: TextFieldEmbedder,
        context_layer: Seq2SeqEncoder | None,
        lexical_dropout: float,
        dropout: float,
    ) -> None:
        super().__init__()
        self.embedder = embedder
        self.context_layer = context_layer
        self.lexical_dropout = Dropout(lexical_dropout)
        self.dropout = Dropout(dropout)
        self.embedding_dim: int = embedder.get_output_dim()
        self.state_dim: int = (context_layer or embedder).get_output_dim()

    def forward(self, text: TextFieldTensors, passage: Passage, start: int, stop: int) -> Context:
        """`text` is a batch of this one passage; `start` and `stop` are cut points."""
        sentences = sentence_cuts(passage)
        embeddings, states = [], []
        for first, last in _stretches(cut_points(text, passage), sentences, start, stop):
            # (words, embedding_dim)
            words = self.embedder(select(text, slice(None), slice(first, last)))[0]
            embeddings.append(self.lexical_dropout(words))
            if self.context_layer is not None:
                inside = sentences[bisect_right(sentences, first) : bisect_left(sentences, last)]
                lengths = [b - a for a, b in pairwise([first, *inside, last])]
                # (words, state_dim)
                states.append(self._read_sentences(self.context_layer, embeddings[-1], lengths))
        embedded = torch.cat(embeddings)
        del embeddings  # so that a long document is not held three times
        return Context(passage, start, embedded, torch.cat(states) if states else embedded)

    def _read_sentences(self, layer: Seq2SeqEncoder, words: Tensor, lengths: list[int]) -> Tensor:
        mask = np.arange(max(lengths)) < np.array(lengths)[:, None]
        cells = torch.as_tensor(np.flatnonzero(mask), device=words.device)
        # (sentences, longest, embedding_dim)
        padded = words.new_zeros(mask.size, words.shape[1]).index_copy(0, cells, words)
        states = layer(padded.view(*mask.shape, -1), torch.as_tensor(mask, device=words.device))
        return self.dropout(states.flatten(0, 1).index_select(0, cells))
