"""Tells a model which annotation scheme it is to follow."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Optional

from allennlp.data import Vocabulary
from torch import nn

from coref_zoo.corpora.schemes import OWN, Scheme, chosen_scheme, parse_scheme
from coref_zoo.dataset_readers.fields import schemes_of
from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.modules.structures import Context


class Schemes:
    """Those that a config lists, then any others of its training data.

    If the config lists some, data that names no scheme follows the default one.
    """

    def __init__(
        self,
        vocab: Vocabulary,
        listed: Sequence[Any] = (),
        default: Optional[str] = None,
        by_language: Optional[Mapping[str, str]] = None,
    ) -> None:
        self._by_name = {scheme.name: scheme for scheme in map(parse_scheme, listed)}
        for scheme in schemes_of(vocab):
            if not (listed and scheme == OWN):
                self._by_name.setdefault(scheme.name, scheme)
        self.names = tuple(self._by_name)
        self.default = chosen_scheme(default, self.names) or next(iter(self.names), None)
        self._by_language = {
            code: chosen_scheme(name, self.names) for code, name in (by_language or {}).items()
        }

    def follow(self, passage: Passage) -> Optional[Scheme]:
        """The one that the passage asks for if it is known, else its language's or the default."""
        usual = self._by_language.get(passage.language, self.default)
        return self._by_name.get(passage.scheme or "") or self._by_name.get(usual or "")

    def has_singletons(self, passage: Passage) -> bool:
        """A model of one scheme leaves singletons to its decoder's setting."""
        scheme = self.follow(passage)
        return len(self.names) > 1 and scheme is not None and scheme.singletons


class SchemeLayer(nn.Module):
    """h' = h + W_k h + b_k for each word's state h, where k is the document's scheme.

    W and b start at zero, and the first scheme has none. So a model that gains schemes starts out
    as it was, and one that is started from it gets its first scheme.
    """

    def __init__(self, schemes: Schemes, state_dim: int) -> None:
        super().__init__()
        self._schemes = schemes
        self.shifts = nn.ModuleDict(
            {f"to_{name}": nn.Linear(state_dim, state_dim) for name in schemes.names[1:]}
        )
        for weight in self.parameters():
            nn.init.zeros_(weight)

    def forward(self, context: Context) -> Context:
        scheme = self._schemes.follow(context.passage)
        if scheme is None or f"to_{scheme.name}" not in self.shifts:
            return context
        states = context.states + self.shifts[f"to_{scheme.name}"](context.states)
        return replace(context, states=states, without_scheme=context)
