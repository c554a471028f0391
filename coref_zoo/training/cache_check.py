"""Refuses a run whose cache of encoder layers would fill the disk."""

from collections.abc import Sequence

from allennlp.data import DataLoader
from torch import nn

from coref_zoo.modules.token_embedders import TransformerEmbedder


def check_cache_fits(model: nn.Module, loaders: Sequence[DataLoader]) -> None:
    for name, embedder in model.named_modules():
        if isinstance(embedder, TransformerEmbedder) and (store := embedder.window_store()):
            key = name.rpartition("token_embedder_")[2]
            texts = (one["text"] for loader in loaders for one in loader.iter_instances())
            # Corpora may share their texts, as OntoGUM and GUM do.
            distinct = {hash(tuple(token.text for token in text)): text for text in texts if text}
            tensors = (text.as_tensor(text.get_padding_lengths()) for text in distinct.values())
            pieces = sum(int(one[key]["pieces"].count_nonzero()) for one in tensors)
            store.check_disk(pieces * embedder.encoder.config.hidden_size * 2)  # half precision
