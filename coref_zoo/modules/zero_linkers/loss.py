"""What a zero linker learns from one document."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.modules.structures import Context, Mentions
from coref_zoo.modules.zero_linkers.base import ZeroLinker


def zero_loss(linker: ZeroLinker, context: Context, mentions: Mentions, gold: Gold) -> Tensor:
    """Of detection at every word, and of the links of the true zeros."""
    inside = {
        word - context.offset: chain
        for word, chain in gold.chain_of_zero.items()
        if 0 <= word - context.offset < len(context)
    }
    words, logits = context.tensor(list(inside)).long(), linker.detect(context)
    labels = torch.zeros_like(logits).index_fill_(0, words, 1)
    loss = binary_cross_entropy_with_logits(logits, labels, reduction="sum")
    if inside:
        links = linker.link(context, mentions, words)
        written = (gold.chain_of.get(span, -1) for span in context.passage_spans(mentions.spans))
        chains = context.tensor([*written, *inside.values()])
        # (Z, C)
        same = chains[links.indices] == chains[len(mentions) :, None]
        same &= links.scores[:, 1:] > -torch.inf
        is_link = torch.cat([~same.any(dim=1, keepdim=True), same], dim=1)
        true = links.scores.masked_fill(~is_link, -torch.inf)
        loss = loss + (links.scores.logsumexp(dim=1) - true.logsumexp(dim=1)).sum()
    return linker.weight * loss
