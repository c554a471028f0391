"""What a model found in one document."""

from bisect import bisect_left
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from coref_zoo.analysis import Analysis
from coref_zoo.document import Document, Span
from coref_zoo.entities import Entity, NamedChains
from coref_zoo.entities.types import chain_type
from coref_zoo.formats.zeros import FoundZero, Zero, found_zeros
from coref_zoo.inference.arguments import checked_probability, checked_range, checked_size
from coref_zoo.inference.decisions import clusters_of
from coref_zoo.inference.quotations import FoundQuotation, quotations_of
from coref_zoo.inference.records import Record, mention_records, quotation_records
from coref_zoo.inference.requests import Request
from coref_zoo.rewriting import EDIT_THRESHOLD, Edit, Options, Rewriter, apply
from coref_zoo.rewriting.chunks import Chunk, rewritten_ranges
from coref_zoo.rules import Link


@dataclass(frozen=True)
class FoundMention:
    """`span` counts tokens and includes its end. `chars` counts code points and excludes its end.

    `probability` is that the mention and its `antecedent` corefer or, for the first mention of a
    cluster, that it has no antecedent. `source` is "model", or the name of the rule that said so.
    """

    span: Span
    chars: Span
    text: str
    cluster: int
    antecedent: Span | None
    probability: float
    source: str


@dataclass(frozen=True)
class Result:
    """`document` has the text, its tokens, and the clusters as its chains."""

    document: Document = field(repr=False)
    clusters: list[list[Span]]
    mentions: list[FoundMention] = field(repr=False)
    language: str
    analysis: Analysis = field(repr=False, compare=False)
    types: list[str | None] = field(repr=False)  # of each cluster
    links: list[Link] = field(repr=False, compare=False)  # of every span that the model kept
    passed: dict[str, Any] = field(default_factory=dict, repr=False)  # the input's `id` and `meta`
    details: dict[str, Any] = field(default_factory=dict, repr=False)  # if they were asked for
    edit_threshold: float = field(default=EDIT_THRESHOLD, repr=False)
    zeros: list[FoundZero] | None = field(default=None, repr=False)  # if the model looks for them
    model: str | None = field(default=None, repr=False, compare=False)  # the name of the one used

    @property
    def text(self) -> str:
        """The input text. For input that came as tokens, those joined again."""
        return self.document.text or ""

    @property
    def words(self) -> list[str]:
        return self.document.words

    @cached_property
    def entities(self) -> list[Entity]:
        """Who or what each cluster is."""
        entities = self.named.entities() if self.clusters else []
        known_at = {link.span: link.known for link in self.links if link.known}
        for number, cluster in enumerate(self.clusters):
            votes = Counter(known_at[span] for span in cluster if span in known_at)
            for known, _ in votes.most_common(1):
                entities[number] = self.named.known_as(entities[number], known)
        return entities

    @cached_property
    def quotations(self) -> list[FoundQuotation]:
        """The direct speech with its speakers, in text order."""
        if not self.analysis.quotations:
            return []
        return quotations_of(self.analysis, self.links, self.clusters, self.entities)

    @cached_property
    def edits(self) -> list[Edit]:
        """The pronouns' replacements that reach `edit_threshold`, in text order and apart."""
        if not self.clusters:
            return []
        return self.edits_in(0, len(self.text), Options(self.edit_threshold))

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
        return apply(self.text, self.edits_in(start, stop, options), start, stop)

    def edits_in(self, start: int, stop: int, options: Options) -> list[Edit]:
        return self.rewriter.edits(start, stop, options)

    def chunks(self, max_chars: int = 1000, **options: Any) -> list[Chunk]:
        """The text in chunks that stand alone, none with more than `max_chars` characters.

        `options` are those of `rewrite`, but `descriptions` and `first_only` are on by default.
        """
        rewrite = partial(self.rewrite, **{"descriptions": True, "first_only": True} | options)
        starts = [mention.chars[0] for mention in self.mentions]
        chunks = []
        for chars, text in rewritten_ranges(self.document, checked_size(max_chars), rewrite):
            inside = self.mentions[bisect_left(starts, chars[0]) : bisect_left(starts, chars[1])]
            clusters = dict.fromkeys(mention.cluster for mention in inside)
            chunks.append(Chunk(text, chars, [self.entities[cluster] for cluster in clusters]))
        return chunks

    @cached_property
    def named(self) -> NamedChains:
        return NamedChains(self.analysis, self.clusters, self.types)

    @cached_property
    def rewriter(self) -> Rewriter:
        links = {m.span: (m.antecedent, m.probability) for m in self.mentions if m.antecedent}
        return Rewriter(self.named, links)

    def __getstate__(self) -> dict[str, Any]:
        remade = ("named", "rewriter")  # when they are next asked for
        return {name: value for name, value in vars(self).items() if name not in remade}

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
            "quotations": list(map(_as_json, self.quotations)),
            "edits": list(map(_as_json, self.edits)),
            "resolved": self.resolved,
            "language": self.language,
            "model": self.model,
            **({} if self.zeros is None else {"zeros": list(map(_as_json, self.zeros))}),
            **self.details,
        }

    def to_records(self) -> list[Record]:
        """One flat dict for each mention, with its entity's keys: `DataFrame(r.to_records())`."""
        answer = self.passed | {
            "mentions": list(map(_as_json, self.mentions)),
            "entities": list(map(_as_json, self.entities)),
        }
        return mention_records(answer, self.passed.get("id", self.passed.get("doc_key")))

    def quotation_records(self) -> list[Record]:
        """One flat dict for each quotation."""
        answer = self.passed | {"quotations": list(map(_as_json, self.quotations))}
        return quotation_records(answer, self.passed.get("id", self.passed.get("doc_key")))

    def _repr_html_(self) -> str:
        from coref_zoo.report import chains_html

        return chains_html(self.document)


def _as_json(item: FoundMention | FoundZero | Entity | FoundQuotation | Edit) -> dict[str, Any]:
    return {name: list(v) if isinstance(v, tuple | list) else v for name, v in vars(item).items()}


def result_of(
    request: Request, links: list[Link], details: dict[str, Any], zeros: list[Zero] | None = None
) -> Result:
    if zeros:  # a mention that only a zero links to is a cluster of one
        antecedents = {zero.mention for zero in zeros}
        links = [
            one._replace(stands_alone=True) if one.span in antecedents else one for one in links
        ]
    analysis, clusters = request.analysis, clusters_of(links)
    document = analysis.with_text.with_clusters(clusters)
    link_of = {link.span: link for link in links}
    cluster_of = {span: number for number, cluster in enumerate(clusters) for span in cluster}
    return Result(
        document,
        clusters,
        [_mention(document, one, cluster_of[one.span]) for one in links if one.span in cluster_of],
        analysis.language.code,
        analysis,
        [chain_type(link_of[span].types for span in cluster) for cluster in clusters],
        links,
        request.passed,
        details,
        EDIT_THRESHOLD if request.edit_threshold is None else request.edit_threshold,
        None if zeros is None else found_zeros(zeros, clusters),
        request.model,
    )


def _mention(document: Document, link: Link, cluster: int) -> FoundMention:
    (start, _), (_, stop) = (document.tokens[word].chars or (0, 0) for word in link.span)
    return FoundMention(
        span=link.span,
        chars=(start, stop),
        text=(document.text or "")[start:stop],
        cluster=cluster,
        antecedent=link.antecedent,
        probability=round(link.probability, 4),
        source=link.source,
    )
