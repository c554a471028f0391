"""One text as a model is asked to link it, with what its answer should hold."""

from dataclasses import dataclass, field
from typing import Any

from coref_zoo.analysis import Analysis
from coref_zoo.document import Document, Mention
from coref_zoo.entities.directory import Directory
from coref_zoo.rules import Rule


@dataclass(frozen=True)
class Request:
    analysis: Analysis
    given: tuple[Mention, ...] | None = None  # the mentions to cluster, if the user has them
    scheme: str | None = None
    rules: list[Rule] = field(default_factory=list)
    passed: dict[str, Any] = field(default_factory=dict)  # keys that the result repeats
    details: bool = False
    edit_threshold: float | None = None
    names: bool = False  # whether a name that occurs once is kept
    known: Directory | None = None
    model: str | None = None  # the name of the one that is asked

    @property
    def document(self) -> Document:
        return self.analysis.document
