"""A document as the page of entities shows it: its text in blocks, and a row for each chain."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from coref_zoo.document import Document
from coref_zoo.report.layout import Layout, Piece, chain_numbers
from coref_zoo.report.markup import COLOURS, html_rows, readable
from coref_zoo.text.detokenization import raw_text

# A browser lays out only the blocks in view. One ends at the first line end after this many words;
BLOCK_WORDS = 300
LONG_BLOCK = 1500  # in a text without line ends, at a sentence's end after this many, or at twice
LABEL_WORDS = 8
STRIP_STEPS = 1000  # as in entities.js
SPEAKER_LETTERS = 24


class Described(NamedTuple):
    """A document, with an answer's `entities` (one for each chain) and `quotations`, if any.

    Given the whole `answer`, a page joins its entities to those of the other documents.
    """

    document: Document
    entities: Sequence[Mapping[str, Any]] = ()
    quotations: Sequence[Mapping[str, Any]] = ()
    answer: Mapping[str, Any] | None = None

    @classmethod
    def of(cls, document: Document, answer: Mapping[str, Any]) -> "Described":
        return cls(document, answer["entities"], answer.get("quotations", ()), answer)


class Listing(NamedTuple):
    id: str
    blocks: list[Markup]
    rows: list[dict[str, Any]]  # in the order of the chains


def listing(described: Described) -> Listing:
    document, entities, quotations, _ = described
    layout = Layout(document)
    pieces = defaultdict(list)
    for piece in layout.pieces:
        pieces[piece.mark.chain].append(piece)
    rows = [
        {"chain": number, "count": len(chain)} | _row(entity, pieces[number], layout)
        for number, chain, entity in zip(
            chain_numbers(document),
            document.chains,
            entities or [{}] * len(document.chains),
            strict=True,
        )
    ]
    labels: dict[int, str] = defaultdict(str)
    for unit, quotation in zip(_first_units(described, layout), quotations, strict=True):
        speaker = None if quotation["cluster"] is None else rows[quotation["cluster"]]
        labels[unit] += str(_speaker_label(speaker, quotation["probability"]))
        if speaker:
            speaker.setdefault("spoken", []).append(STRIP_STEPS * unit // len(layout.units))
    return Listing(document.id, _blocks(document, layout, labels), rows)


def _first_units(described: Described, layout: Layout) -> list[int]:
    """The unit at which each quotation starts."""
    if not described.quotations:
        return []
    ends = [token.chars[1] for token in raw_text(described.document).tokens if token.chars]
    words = (bisect_right(ends, quotation["chars"][0]) for quotation in described.quotations)
    return [layout.position(min(word, len(ends) - 1)) for word in words]


def _speaker_label(row: Mapping[str, Any] | None, probability: float) -> Markup:
    if row is None:
        return Markup('<span class="cz-speaker" data-name="?" title="Speaker unknown"></span>')
    name = row.get("name") or row.get("opening", "")
    short = name if len(name) <= SPEAKER_LETTERS else f"{name[: SPEAKER_LETTERS - 1]}…"
    title = f"Spoken by {name}, with probability {probability:.2f}"
    label = Markup('<span class="cz-speaker cz-{}" data-speaker="{}" data-name="{}" title="{}">')
    return label.format(row["chain"] % COLOURS, row["chain"], short, title) + Markup("</span>")


def _row(entity: Mapping[str, Any], pieces: list[Piece], layout: Layout) -> dict[str, Any]:
    row = naming(entity)
    if "name" not in row:
        row["opening"] = _words_of(pieces[0], layout)
    return row | {"places": [STRIP_STEPS * piece.first // len(layout.units) for piece in pieces]}


def naming(entity: Mapping[str, Any]) -> dict[str, Any]:
    """Keys with nothing to say are left out, as a book has thousands of rows."""
    row = {
        "name": _one_line(entity.get("name") or ""),
        "aliases": [_one_line(alias) for alias in entity.get("aliases") or ()],
        "traits": [entity[key] for key in ("type", "gender", "number") if entity.get(key)],
    }
    return {key: value for key, value in row.items() if value}


def _words_of(piece: Piece, layout: Layout) -> str:
    last = min(piece.last, piece.first + LABEL_WORDS - 1)
    rest = (layout.gaps[n] + layout.units[n] for n in range(piece.first + 1, last + 1))
    return _one_line(layout.units[piece.first] + "".join(rest) + "…" * (last < piece.last))


def _one_line(text: str) -> str:
    return readable(" ".join(text.split()))


def _blocks(document: Document, layout: Layout, labels: Mapping[int, str]) -> list[Markup]:
    """Their text, joined, is the document's."""
    starts = list(_block_starts(document, layout))
    blocks = html_rows(layout, starts, labels)
    for number, start in enumerate(starts):
        gap = readable(layout.gaps[layout.break_before(start)])
        cut = gap.rfind("\n") + 1 or len(gap)  # an indent opens the next block
        blocks[number] += gap[:cut]
        blocks[number + 1] = gap[cut:] + blocks[number + 1]
    return blocks


def _block_starts(document: Document, layout: Layout) -> Iterator[int]:
    sentence_starts = set(document.sentence_starts)
    word = BLOCK_WORDS
    start = 0
    while word < len(document.tokens):
        if (
            "\n" in layout.gaps[layout.break_before(word)]
            or (word - start >= LONG_BLOCK and word in sentence_starts)
            or word - start >= 2 * LONG_BLOCK
        ):
            yield word
            start, word = word, word + BLOCK_WORDS
        else:
            word += 1
