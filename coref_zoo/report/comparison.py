"""The page of `coref-zoo report`: scores, errors, and every document's key beside its response."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import TextIO

from markupsafe import Markup

from coref_zoo.document import Document
from coref_zoo.report import analysis
from coref_zoo.report.layout import Layout, Mark
from coref_zoo.report.markup import html_rows
from coref_zoo.report.pages import template
from coref_zoo.scoring.alignment import Alignment, Numbered
from coref_zoo.scoring.bipartite import best_pairs
from coref_zoo.scoring.corpus import Scorer
from coref_zoo.scoring.counts import METRICS, Counts
from coref_zoo.scoring.metrics import overlaps

ROW_WORDS = 40  # a row ends at the first sentence end after this many words,
LONGEST_ROW = 200  # or here, in a text without sentence breaks
OPEN_WORDS = 20_000  # later documents start folded, so that a large page opens at once


@dataclass(frozen=True)
class _Section:
    id: str
    words: int
    conll: float
    faults: Counter[str]
    rows: list[tuple[Markup, Markup]]


class Report:
    """Takes documents one by one and keeps only their markup."""

    def __init__(self) -> None:
        self._analysis = analysis.Analysis()
        self._sections: list[_Section] = []

    def add(self, alignment: Alignment, counts: Counts) -> None:
        key, response = alignment.key, alignment.response
        outcomes = self._analysis.add(alignment)
        wrong = {n: outcome for n, outcome in outcomes.items() if outcome != analysis.CORRECT}
        missed = dict.fromkeys(key.mentions.keys() - response.mentions.keys(), "missed")
        spurious = dict.fromkeys(response.mentions.keys() - key.mentions.keys(), "not in the key")
        faults = Counter([*wrong.values(), *missed.values(), *spurious.values()])

        starts = list(_row_starts(key.document))
        key_labels, response_labels = _labels(alignment)
        left = Layout(key.document, _marks(key, key_labels, missed))
        right = Layout(
            _spaced(response.document, key.document),
            _marks(response, response_labels, wrong | spurious),
        )
        rows = list(zip(html_rows(left, starts), html_rows(right, starts), strict=True))
        words, conll = len(key.document.tokens), counts.scores()["conll"]
        self._sections.append(_Section(key.document.id, words, conll, faults, rows))

    def write(
        self, stream: TextIO, scorer: Scorer, primary: Scorer | None, notes: list[str]
    ) -> None:
        # A document without links scores 0 though nothing in it is wrong.
        sections = sorted(self._sections, key=lambda section: (not section.faults, section.conll))
        totals = self._analysis
        links = [(kind, totals.links[kind]) for kind in analysis.KINDS if kind in totals.links]
        tagged = any(kind not in ("untagged", "zero") for kind, _ in links)
        parts = template("report.html").generate(
            scorer=scorer,
            scores=scorer.total().scores(),
            primary=primary.total().scores()["conll"] if primary else None,
            metrics=METRICS,
            notes=notes,
            widths=[
                (w, totals.mentions[w], totals.found[w])
                for w in analysis.WIDTHS
                if totals.mentions[w]
            ],
            mentions=totals.mentions.total(),
            links=links if tagged else [],
            all_links=sum(totals.links.values(), Counter()),
            faults=analysis.FAULTS,
            sections=sections,
            open_words=OPEN_WORDS,
        )
        stream.writelines(parts)


def _spaced(response: Document, key: Document) -> Document:
    """The response with the key's spacing, so that both columns wrap alike."""
    if response.words != key.words:
        return response
    return replace(response, tokens=key.tokens, text=key.text)


def _labels(alignment: Alignment) -> tuple[list[int], list[int]]:
    """Numbers key chains in text order. A response chain takes the number of its best match."""
    key, response = alignment.key.chains, alignment.response.chains
    order = sorted(range(len(key)), key=lambda index: min(key[index]))
    labels = {index: label for label, index in enumerate(order, 1)}
    matched = {r: labels[k] for k, r in best_pairs(overlaps(key, response))}
    unused = count(len(key) + 1)
    return (
        [labels[index] for index in range(len(key))],
        [matched.get(index) or next(unused) for index in range(len(response))],
    )


def _marks(side: Numbered, labels: list[int], faults: dict[int, str]) -> Iterator[Mark]:
    for label, chain in zip(labels, side.chains, strict=True):
        for number in dict.fromkeys(chain):
            yield Mark(side.mentions[number], label, number, faults.get(number))


def _row_starts(document: Document) -> Iterator[int]:
    start = 0
    for sentence in document.sentences:
        if sentence.start - start >= ROW_WORDS:
            start = sentence.start
            yield start
        while sentence.stop - start > LONGEST_ROW:
            start += LONGEST_ROW
            yield start
