"""What a model found in one document."""

from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from coref_zoo.document import Document, Span
from coref_zoo.entities.rewriting import rewrite
from coref_zoo.entities.types import chain_type
from coref_zoo.inference.decisions import Decision, clusters_of, cut_links
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.requests import Request
from coref_zoo.text.detokenization import raw_text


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
    passed: dict[str, Any] = field(default_factory=dict, repr=False)  # the input's `id` and `meta`
    details: dict[str, Any] = field(default_factory=dict, repr=False)  # if they were asked for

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
        return rewrite(self.document, self.language) if self.clusters else self.text

    def to_json(self) -> dict[str, Any]:
        """The object that `allennlp predict` writes."""
        return {
            **self.passed,
            "document": self.words,
            "clusters": [[list(span) for span in cluster] for cluster in self.clusters],
            "mentions": [
                {name: list(v) if isinstance(v, tuple) else v for name, v in vars(mention).items()}
                for mention in self.mentions
            ],
            "text": self.text,
            "sentence_starts": self.document.sentence_starts,
            "entities": [asdict(entity) for entity in self.entities],
            "resolved": self.resolved,
            **self.details,
        }

    def _repr_html_(self) -> str:
        from coref_zoo.report import chains_html

        return chains_html(self.document)


def result_of(
    request: Request, linked: Linked, probabilities: list[float], threshold: float, language: str
) -> Result:
    """`probabilities` are those of the decisions, before any link is cut."""
    decisions, probabilities = cut_links(linked.decisions, probabilities, threshold)
    clusters = clusters_of(decisions)
    document = request.document if request.document.text is not None else raw_text(request.document)
    entities = [
        Entity(number, chain_type(linked.types.get(span, {}) for span in cluster), len(cluster))
        for number, cluster in enumerate(clusters)
    ]
    return Result(
        document.with_clusters(clusters),
        clusters,
        _mentions(document, clusters, decisions, probabilities),
        language,
        entities,
        request.passed,
        _details(decisions, linked.antecedent_indices.tolist()) if request.details else {},
    )


def _mentions(
    document: Document,
    clusters: list[list[Span]],
    decisions: list[Decision],
    probabilities: list[float],
) -> list[FoundMention]:
    cluster_of = {span: number for number, cluster in enumerate(clusters) for span in cluster}
    text, chars = document.text or "", [token.chars or (0, 0) for token in document.tokens]
    mentions = []
    for (span, antecedent, *_), probability in zip(decisions, probabilities, strict=True):
        if span in cluster_of:
            first, last = chars[span[0]][0], chars[span[1]][1]
            mentions.append(
                FoundMention(
                    span=span,
                    chars=(first, last),
                    text=text[first:last],
                    cluster=cluster_of[span],
                    antecedent=antecedent,
                    probability=round(probability, 4),
                )
            )
    return mentions


def _details(decisions: list[Decision], candidates: list[list[int]]) -> dict[str, Any]:
    """The further keys of allennlp-models' coreference predictor."""
    index_of = {decision.span: index for index, decision in enumerate(decisions)}
    return {
        "top_spans": [list(decision.span) for decision in decisions],
        "antecedent_indices": candidates,
        "predicted_antecedents": [
            row.index(index_of[decision.antecedent]) if decision.antecedent else -1
            for decision, row in zip(decisions, candidates, strict=True)
        ],
    }
