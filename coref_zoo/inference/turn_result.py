"""The result for the last turn of a conversation, cut from that for the last few."""

from bisect import bisect_left
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from coref_zoo.analysis import Analysis
from coref_zoo.document import Document, Span
from coref_zoo.entities import Entity
from coref_zoo.formats.zeros import FoundZero
from coref_zoo.inference.parts import excerpt
from coref_zoo.inference.requests import Request
from coref_zoo.inference.results import Result, result_of
from coref_zoo.rewriting import Edit, Options
from coref_zoo.rules import Link


@dataclass(frozen=True, kw_only=True)
class TurnResult(Result):
    """Its entities and edits come from `context`, whose text ends with this one."""

    context: Result = field(repr=False, compare=False)
    identified: list[Entity] = field(repr=False)
    numbers: dict[int, int] = field(repr=False, compare=False)  # of the context's clusters here

    @cached_property
    def entities(self) -> list[Entity]:
        return self.identified

    def edits_in(self, start: int, stop: int, options: Options) -> list[Edit]:
        shift = len(self.context.text) - len(self.text)
        return [
            replace(
                edit,
                chars=_moved(edit.chars, shift),
                cluster=self.numbers.get(edit.cluster, edit.cluster),
            )
            for edit in self.context.edits_in(start + shift, stop + shift, options)
        ]


def turn_result(context: Result, start: int, entities: dict[int, Entity]) -> TurnResult:
    """For the text from the character `start` on. `entities` are by the context's clusters, and
    those with one id become one cluster."""
    first = bisect_left(context.document.tokens, start, key=lambda one: (one.chars or (0, 0))[0])
    link_of = {link.span: link for link in context.links}
    links: list[Link] = []
    latest: dict[str | int | None, Span] = {}  # by id, in the order of the new clusters
    mentions = [mention for mention in context.mentions if mention.span[0] >= first]
    for mention in mentions:
        id, span = entities[mention.cluster].id, _moved(mention.span, first)
        is_inside = mention.antecedent and mention.antecedent[0] >= first
        antecedent = _moved(mention.antecedent, first) if mention.antecedent and is_inside else None
        link = link_of[mention.span]._replace(span=span, antecedent=antecedent or latest.get(id))
        links.append(link._replace(stands_alone=True))
        latest[id] = span
    analysis = Analysis(_ending(context.document, first, start), context.analysis.language)
    plain = result_of(Request(analysis), links, {})

    by_id = {entity.id: entity for entity in entities.values()}
    identified = [
        replace(by_id[id], cluster=number, count=len(plain.clusters[number]))
        for number, id in enumerate(latest)
    ]
    number_of = {entity.id: entity.cluster for entity in identified}
    numbers = {mention.cluster: number_of[entities[mention.cluster].id] for mention in mentions}
    zeros = context.zeros and _zeros_from(first, context.zeros, numbers)
    own = {name: getattr(plain, name) for name in ("document", "clusters", "mentions", "analysis")}
    own |= {"links": links, "types": [one.type for one in identified], "zeros": zeros}
    own |= {"details": {}}
    shared: dict[str, Any] = {one.name: getattr(context, one.name) for one in fields(Result)}
    return TurnResult(**shared | own, context=context, identified=identified, numbers=numbers)


def _zeros_from(first: int, zeros: list[FoundZero], numbers: dict[int, int]) -> list[FoundZero]:
    own = [zero for zero in zeros if zero.before >= first]
    firsts = {zero.first_zero: zero.before - first for zero in reversed(own)}
    return [
        replace(
            zero,
            before=zero.before - first,
            cluster=None if zero.cluster is None else numbers.get(zero.cluster),
            first_zero=firsts[zero.first_zero],
        )
        for zero in own
    ]


def _ending(document: Document, first: int, start: int) -> Document:
    """The document from that token and that character on."""
    text = (document.text or "")[start:]
    if first == len(document.tokens):
        return Document(document.id, (), (), text=text)
    part = excerpt(document, first, len(document.tokens))
    tokens = (replace(one, chars=_moved(one.chars or (0, 0), start)) for one in part.tokens)
    return replace(part, tokens=tuple(tokens), text=text, labels=())


def _moved(span: Span, back: int) -> Span:
    return span[0] - back, span[1] - back
