"""What the Model's parts hand each other, for one document.

T words, N proposed spans, K kept mentions, C candidate antecedents for each.
Spans count from the start of the `Context` and include their end.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor

from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Span


@dataclass
class Context:
    """The encoded words of a passage, from its word `offset` on."""

    passage: Passage
    offset: int
    embeddings: Tensor  # (T, embedding_dim): the token embedder's output
    states: Tensor  # (T, state_dim): the context layer's output
    heads: dict[Span, tuple[int, ...]] = field(default_factory=dict)  # annotated, by passage span
    without_scheme: "Context | None" = None  # if an annotation scheme has changed the states

    def __len__(self) -> int:
        return len(self.states)

    def tensor(self, values: object) -> Tensor:
        return torch.as_tensor(values, device=self.states.device)

    def per_word(self, values: np.ndarray) -> Tensor:
        """(T,): this context's share of a value for each word of the passage."""
        return self.tensor(values[self.offset : self.offset + len(self)])

    def passage_spans(self, spans: Tensor) -> list[Span]:
        return [(start, end) for start, end in (spans + self.offset).tolist()]


@dataclass
class Proposals:
    """Every span that may be a mention, in text order."""

    spans: Tensor  # (N, 2)
    scores: Tensor  # (N,)
    given: bool = False  # they are known to be mentions


@dataclass
class Mentions:
    """The spans that were kept, in text order."""

    spans: Tensor  # (K, 2)
    scores: Tensor  # (K,)
    vectors: Tensor  # (K, mention_dim)
    context: Context | None = None  # the words that the spans index

    def __len__(self) -> int:
        return len(self.spans)


@dataclass
class Candidates:
    """For each mention, the earlier mentions that may be its antecedent, in any order."""

    indices: Tensor  # (K, C); where masked, any index from `reach` back up to the mention's own
    mask: Tensor  # (K, C)
    reach: int  # no candidate is more than this many mentions back
    scores: Tensor | None = None  # (K, C): the selector's own share of the link score


@dataclass
class Links:
    """The one table that feeds every objective and the decoder."""

    proposals: Proposals
    mentions: Mentions
    candidates: Candidates
    scores: Tensor  # (K, 1 + C): column 0 is "no antecedent" and is 0; masked cells are -inf
    types: Tensor | None = None  # (K, 4): the logits of each mention's entity type


@dataclass
class Targets:
    """The gold answers, laid out like `Links`."""

    is_mention: Tensor  # (N,)
    is_link: Tensor  # (K, 1 + C): column 0 is set if no candidate is a true antecedent
    find_phrases: Callable[[], Tensor] | None = None  # gives (N,): which spans are noun phrases
    types: Tensor | None = None  # (K,): each mention's entity type; -1 if it is not annotated


def blocks(length: int, size: int) -> Iterator[slice]:
    """Slices of at most `size` that cover `length`. There is one even for a length of 0."""
    return (slice(start, min(start + size, length)) for start in range(0, max(length, 1), size))


class BlockwiseTensor:
    """A tensor of `length` rows that is written block by block: `filled[rows] = block`.

    A list of blocks would leave small tensors between big temporaries. That fragments the heap,
    and can double the memory that a long document takes.
    """

    tensor: Tensor

    def __init__(self, length: int) -> None:
        self._length = length

    def __setitem__(self, rows: slice, block: Tensor) -> None:
        if rows.start == 0:
            self.tensor = block.new_empty(self._length, *block.shape[1:])
        self.tensor[rows] = block
