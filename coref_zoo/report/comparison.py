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
from coref_zoo.report.templating import template
from coref_zoo.scoring.alignment import Alignment, Numbered
from coref_zoo.scoring.bipartite import best_pairs
from coref_zoo.scoring.corpus import Scorer
from coref_zoo.scoring.counts import METRICS, Counts
from coref_zoo.scoring.metrics import overlaps

ROW_WORDS = 40  # a row ends at the first sentence end after this many words,
LONGEST_ROW = 200  # or here, in a text without sentence breaks
OPEN_WORDS = 20_000  # later documents start folded, so that a large page opens at once

MISSED, NOT_IN_KEY = "missed", "not in the key"
_CORRECT_LINK = "correct link"

# What a mention counts as, each with the rows of the tables that it is counted in.
Verdicts = dict[str, list[str]]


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
        numbers = key.mentions.keys() | response.mentions.keys()
        verdicts = {
            number: _verdicts(alignment, number, outcomes.get(number)) for number in numbers
        }
        faults = Counter(name for own in verdicts.values() for name in own if name != _CORRECT_LINK)
        # A mention is counted where it stands in the response, or else in the key.
        missed = {number: verdicts[number] for number in numbers - response.mentions.keys()}

        starts = list(_row_starts(key.document))
        key_labels, response_labels = _labels(alignment)
        left = Layout(key.document, _marks(key, key_labels, missed, "found"))
        right = Layout(
            _spaced(response.document, key.document),
            _marks(response, response_labels, verdicts, "rightly first in its chain"),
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
            outcomes={analysis.CORRECT: _CORRECT_LINK} | {name: name for name in analysis.FAULTS},
            faults=(MISSED, NOT_IN_KEY, *analysis.FAULTS),
            errors=sum((section.faults for section in sections), Counter()),
            count_name=_count_name,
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


def _verdicts(alignment: Alignment, number: int, outcome: str | None) -> Verdicts:
    key, response = alignment.key, alignment.response
    mention = key.mentions.get(number) or response.mentions[number]
    verdicts: Verdicts = {}
    if number not in response.mentions:
        verdicts[MISSED] = [analysis.width_of(mention)]
    elif number not in key.mentions:
        verdicts[NOT_IN_KEY] = []
    if outcome:
        groups = [analysis.kind_of(key.document, mention)] + [analysis.UNDETECTED] * (
            MISSED in verdicts
        )
        verdicts[_CORRECT_LINK if outcome == analysis.CORRECT else outcome] = groups
    return verdicts


def _count_name(verdict: str, group: str = "") -> str:
    """One word for a count of the page, which its button and its mentions share."""
    return f"{verdict} {group}".strip().replace(" ", "-").replace("–", "-")


def _marks(
    side: Numbered, labels: list[int], verdicts: dict[int, Verdicts], otherwise: str
) -> Iterator[Mark]:
    """Every mention has a tooltip, or it would show that of the mention around it."""
    for label, chain in zip(labels, side.chains, strict=True):
        for number in dict.fromkeys(chain):
            own = verdicts.get(number, {})
            attributes = {"data-mention": number, "title": ", ".join(own) or otherwise}
            if own:
                counts = (_count_name(name, group) for name in own for group in ("", *own[name]))
                attributes["data-counts"] = " ".join(counts)
            if own.keys() - {_CORRECT_LINK}:
                attributes["data-wrong"] = ""
            yield Mark(side.mentions[number], label, attributes)


def _row_starts(document: Document) -> Iterator[int]:
    start = 0
    for sentence in document.sentences:
        if sentence.start - start >= ROW_WORDS:
            start = sentence.start
            yield start
        while sentence.stop - start > LONGEST_ROW:
            start += LONGEST_ROW
            yield start
