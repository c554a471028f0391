"""What a model found in one document."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from coref_zoo.document import Document, Span
from coref_zoo.entities.naming import Entity, entities_of
from coref_zoo.entities.rewriting import EDIT_THRESHOLD, Edit, Options, Rewriter, apply
from coref_zoo.entities.types import chain_type
from coref_zoo.inference.arguments import checked_probability, checked_range
from coref_zoo.inference.decisions import Decision, clusters_of, cut_links
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.records import Record, mention_records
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
class Result:
    """`document` has the text, its tokens, and the clusters as its chains."""

    document: Document = field(repr=False)
    clusters: list[list[Span]]
    mentions: list[FoundMention] = field(repr=False)
    language: str
    entities: list[Entity] = field(default_factory=list, repr=False)
    passed: dict[str, Any] = field(default_factory=dict, repr=False)  # the input's `id` and `meta`
    details: dict[str, Any] = field(default_factory=dict, repr=False)  # if they were asked for
    edit_threshold: float = field(default=EDIT_THRESHOLD, repr=False)

    @property
    def text(self) -> str:
        """The input text. For input that came as tokens, those joined again."""
        return self.document.text or ""

    @property
    def words(self) -> list[str]:
        return self.document.words

    @cached_property
    def edits(self) -> list[Edit]:
        """The pronouns' replacements that reach `edit_threshold`, in text order and apart."""
        if not self.clusters:
            return []
        return self._rewriter.edits(0, len(self.text), Options(self.edit_threshold))

    @cached_property
    def resolved(self) -> str:
        """The text with `edits` applied."""
        return apply(self.text, self.edits)

    def rewrite(
        self,
        start: int = 0,
        stop: int | None = None,
        *,
        descriptions: bool = False,
        first_only: bool = False,
        brackets: bool = False,
        speakers: bool = False,
        edit_threshold: float | None = None,
    ) -> str:
        """The characters `start` to `stop`, resolved by what the whole document knows.

        Args:
            descriptions: Also replace short names and descriptions, such as "the company".
            first_only: Name each entity only once in the range, at the first chance.
            brackets: Keep the words, and add the name after them in square brackets.
            speakers: Also replace "I" and "you" where it is known who they are.
            edit_threshold: In place of the result's own.
        """
        start, stop = checked_range(start, stop, len(self.text))
        threshold = self.edit_threshold
        if edit_threshold is not None:
            threshold = checked_probability(edit_threshold, "edit_threshold")
        options = Options(threshold, descriptions, first_only, brackets, speakers)
        return apply(self.text, self._rewriter.edits(start, stop, options), start, stop)

    @cached_property
    def _rewriter(self) -> Rewriter:
        return rewriter_of(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_rewriter"}

    def to_json(self) -> dict[str, Any]:
        """The object that `allennlp predict` writes."""
        return {
            **self.passed,
            "document": self.words,
            "clusters": [[list(span) for span in cluster] for cluster in self.clusters],
            "mentions": list(map(_as_json, self.mentions)),
            "text": self.text,
            "sentence_starts": self.document.sentence_starts,
            "entities": list(map(_as_json, self.entities)),
            "edits": list(map(_as_json, self.edits)),
            "resolved": self.resolved,
            **self.details,
        }

    def to_records(self) -> list[Record]:
        """One flat dict for each mention, with its entity's keys: `DataFrame(r.to_records())`."""
        answer = self.passed | {
            "mentions": list(map(_as_json, self.mentions)),
            "entities": list(map(_as_json, self.entities)),
        }
        return mention_records(answer, self.passed.get("id", self.passed.get("doc_key")))

    def _repr_html_(self) -> str:
        from coref_zoo.report import chains_html

        return chains_html(self.document)


def rewriter_of(result: Result) -> Rewriter:
    types = [entity.type for entity in result.entities]
    return Rewriter(result.document, result.language, types, _links(result.mentions))


def _links(mentions: list[FoundMention]) -> dict[Span, tuple[Span, float]]:
    return {m.span: (m.antecedent, m.probability) for m in mentions if m.antecedent}


def _as_json(item: FoundMention | Entity | Edit) -> dict[str, Any]:
    return {name: list(v) if isinstance(v, tuple | list) else v for name, v in vars(item).items()}


def result_of(
    request: Request, linked: Linked, probabilities: list[float], threshold: float, language: str
) -> Result:
    """`probabilities` are those of the decisions, before any link is cut."""
    decisions, probabilities = cut_links(linked.decisions, probabilities, threshold)
    clusters = clusters_of(decisions)
    document = request.document if request.document.text is not None else raw_text(request.document)
    document = document.with_clusters(clusters)
    types = [chain_type(linked.types.get(span, {}) for span in cluster) for cluster in clusters]
    mentions = _mentions(document, clusters, decisions, probabilities)
    rewriter = Rewriter(document, language, types, _links(mentions))
    result = Result(
        document,
        clusters,
        mentions,
        language,
        entities_of(rewriter.cast) if clusters else [],
        request.passed,
        _details(decisions, linked.antecedent_indices.tolist()) if request.details else {},
        EDIT_THRESHOLD if request.edit_threshold is None else request.edit_threshold,
    )
    vars(result)["_rewriter"] = rewriter  # fills the cached property: it has read the names already
    return result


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
