"""Refuses a run whose cache of encoder layers would fill the disk."""

from collections.abc import Sequence

from allennlp.data import DataLoader
from torch import nn

from coref_zoo.modules.token_embedders.transformer import transformer_embedders


def check_cache_fits(model: nn.Module, loaders: Sequence[DataLoader]) -> None:
    for key, embedder in transformer_embedders(model).items():
        if store := embedder.window_store():
            texts = (one["text"] for loader in loaders for one in loader.iter_instances())
            # Corpora may share their texts, as OntoGUM and GUM do.
            distinct = {hash(tuple(token.text for token in text)): text for text in texts if text}
            tensors = (text.as_tensor(text.get_padding_lengths()) for text in distinct.values())
            pieces = sum(int(one[key]["pieces"].count_nonzero()) for one in tensors)
            store.check_disk(pieces * embedder.encoder.config.hidden_size * 2)  # half precision
