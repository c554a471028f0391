"""What a model found in one document."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from coref_zoo.document import Document, Span


@dataclass(frozen=True)
class FoundMention:
    """`span` counts tokens and includes its end. `chars` counts code points and excludes its end.

    `probability` is that the mention and its `antecedent` corefer or, for the first mention of a
    cluster, that it has no antecedent.
    """

    span: Span
    chars: Span
    text: str
    cluster: int
    antecedent: Span | None
    probability: float


@dataclass(frozen=True)
class Entity:
    """What a cluster stands for. `type` is person, organization, place or other; None if the model
    cannot tell. `count` is the number of its mentions."""

    cluster: int
    type: str | None
    count: int


@dataclass(frozen=True)
class Result:
    """`document` has the text, its tokens, and the clusters as its chains."""

    document: Document = field(repr=False)
    clusters: list[list[Span]]
    mentions: list[FoundMention] = field(repr=False)
    language: str
    entities: list[Entity] = field(default_factory=list, repr=False)

    @property
    def text(self) -> str:
        """The input text. For input that came as tokens, those joined again."""
        return self.document.text or ""

    @property
    def words(self) -> list[str]:
        return self.document.words

    @cached_property
    def resolved(self) -> str:
        """The text with third-person pronouns replaced by the names of what they stand for."""
        from coref_zoo.text.resolution import resolve

        return resolve(self.document, self.language) if self.clusters else self.text

    def to_json(self) -> dict[str, Any]:
        """The object that `allennlp predict` writes."""
        return {
            "document": self.words,
            "clusters": [[list(span) for span in cluster] for cluster in self.clusters],
            "mentions": [
                {name: list(v) if isinstance(v, tuple) else v for name, v in vars(mention).items()}
                for mention in self.mentions
            ],
            "entities": [asdict(entity) for entity in self.entities],
            "resolved": self.resolved,
        }

    def _repr_html_(self) -> str:
        from coref_zoo.report import chains_html

        return chains_html(self.document)
