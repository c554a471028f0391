"""What may be learned from a document in which only some pairs are labelled, as in GAP."""

from dataclasses import replace

import torch
from torch.nn.functional import pad

from coref_zoo.document import LabelledPair, Span
from coref_zoo.modules.structures import Context, Links, Proposals, Targets


def labelled_part(
    links: Links, pairs: tuple[LabelledPair, ...], context: Context
) -> tuple[Links, Targets]:
    """The table with every other cell masked and no proposals, so no objective sees a negative
    that the annotation does not give."""
    spans, words = context.passage_spans(links.mentions.spans), context.passage.document.words
    indices = links.candidates.indices
    is_labelled = torch.zeros_like(links.candidates.mask)
    is_true = torch.zeros_like(is_labelled)
    for pair in pairs:
        # (K,)
        pronouns = context.tensor([span == pair.pronoun for span in spans])
        names = context.tensor([_is_name(span, pair.name, words) for span in spans])
        # (K, C): the name may stand before the pronoun or after it
        cells = (pronouns[:, None] & names[indices]) | (names[:, None] & pronouns[indices])
        cells &= links.candidates.mask
        is_labelled |= cells
        is_true |= cells & pair.corefer
    proposals = Proposals(links.proposals.spans[:0], links.proposals.scores[:0])
    part = replace(
        links,
        proposals=proposals,
        candidates=replace(links.candidates, mask=is_labelled),
        scores=links.scores.masked_fill(~pad(is_labelled, (1, 0), value=True), -torch.inf),
    )
    is_link = torch.cat([~is_true.any(dim=1, keepdim=True), is_true], dim=1)
    return part, Targets(is_labelled.new_zeros(0), is_link)


def _is_name(span: Span, name: Span, words: list[str]) -> bool:
    """A label marks the bare name, and a model may take more: `Senator Ida Berg 's`."""
    start, end = span
    if end > name[1] and words[end] in ("'s", "’s", "'", "’"):
        end -= 1
    has_only_titles = all(word[0].isupper() for word in words[start : name[0]])
    return end == name[1] and start <= name[0] and has_only_titles
