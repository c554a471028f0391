"""The head and grammar of mentions, as tensors."""

import numpy as np
from torch import Tensor

from coref_zoo.lang import get_language
from coref_zoo.modules.structures import Context
from coref_zoo.text.profiles import Profile, profile


def profile_columns(
    context: Context, spans: Tensor, names: list[str], coordination: bool = False
) -> Tensor:
    """(K, names): those fields of each span's `Profile`. `head` counts from the context's start."""
    document, language = context.passage.analysed, get_language(context.passage.language)
    profiles = [
        profile(
            document,
            *span,
            context.heads.get(span, ()),
            coordination=coordination,
            language=language,
        )
        for span in context.passage_spans(spans)
    ]
    table = np.array(profiles, dtype=np.int64).reshape(len(spans), len(Profile._fields))
    table[:, Profile._fields.index("head")] -= context.offset
    return context.tensor(table[:, [Profile._fields.index(name) for name in names]])


def head_words(context: Context, spans: Tensor) -> Tensor:
    """(K,): each span's head word."""
    heads = profile_columns(context, spans, ["head"])[:, 0]
    return heads.clamp(spans[:, 0], spans[:, 1])
