"""The gold answers of a document, laid out like its link table."""

import torch
from torch import Tensor

from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.entities.types import TYPES
from coref_zoo.modules.structures import Context, Links, Targets


def targets_for(links: Links, gold: Gold, context: Context) -> Targets:
    rows = [(start, end, chain) for (start, end), chain in gold.chain_of.items()]
    size = len(context.passage)
    table = context.tensor([*rows, (size, size, -1)])  # the last row is beyond every span
    keys = table[:, 0] * size + table[:, 1]

    def keys_of(spans: Tensor, offset: int) -> Tensor:
        return (spans[:, 0] + offset) * size + spans[:, 1] + offset

    def find_phrases() -> Tensor:
        phrases = keys_of(context.tensor(gold.phrases), 0)
        return torch.isin(keys_of(links.proposals.spans, context.offset), phrases)

    def chains_of(spans: Tensor) -> Tensor:
        wanted = keys_of(spans, context.offset)
        found = torch.searchsorted(keys, wanted)
        return torch.where(keys[found] == wanted, table[found, 2], -1)

    chains, candidates = chains_of(links.mentions.spans), links.candidates
    # (K, C)
    same = (
        (chains[:, None] == chains[candidates.indices]) & (chains[:, None] >= 0) & candidates.mask
    )
    is_link = torch.cat([~same.any(dim=1, keepdim=True), same], dim=1)
    types = None
    if links.types is not None and gold.type_of:
        found = map(gold.type_of.get, context.passage_spans(links.mentions.spans))
        types = context.tensor([TYPES.index(name) if name else -1 for name in found]).long()
    return Targets(chains_of(links.proposals.spans) >= 0, is_link, find_phrases, types)
