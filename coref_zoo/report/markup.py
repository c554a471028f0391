"""Mentions as nested `<span>` elements. Brackets and numbers are drawn by the style sheet, so the
elements' text is the document's text and nothing else.

An element is closed and opened again where its mention crosses another, or the end of a row.
A mention under more than `DEEPEST` others gets its two brackets and no box: browsers flatten deep
trees, and the cost of crossings stays linear.
"""

import re
from collections.abc import Iterable, Mapping
from html import escape

from markupsafe import Markup

from coref_zoo.console import visible
from coref_zoo.report.layout import Layout, Piece

DEEPEST = 16
COLOURS = 10

# Chats put names between isolates and embeddings, which a browser needs to lay the text out.
_NOT_DIRECTION_MARKS = re.compile("[^\u202a-\u202c\u2066-\u2069]+")


def readable(text: str) -> str:
    """The text with controls, and overrides that would reverse its letters, as their escapes."""
    return _NOT_DIRECTION_MARKS.sub(lambda found: visible(found.group()), text)


def html_rows(
    layout: Layout, starts: Iterable[int] = (), labels: Mapping[int, str] | None = None
) -> list[Markup]:
    """The text as one row, or as one more for each word in `starts`.

    `labels` has the markup that stands before some units.
    """
    opening, closing = layout.edges()
    bounds = [0, *map(layout.break_before, starts), len(layout.units)]
    rows = []
    boxes: list[Piece] = []  # the open elements, outermost first
    for start, stop in zip(bounds, bounds[1:], strict=False):
        parts = [_tag(piece, "cz-rest") for piece in boxes]
        for position in range(start, stop):
            if position > start or not start:
                parts.append(escape(layout.gaps[position], quote=False))
            if labels and position in labels:
                parts.append(labels[position])
            for piece in opening.get(position, ()):
                parts.append(_tag(piece))
                if len(boxes) < DEEPEST:
                    boxes.append(piece)
                else:
                    parts.append("</span>")
            parts.append(escape(layout.units[position], quote=False))
            for piece in closing.get(position, ()):
                parts += _close(piece, boxes)
        rows.append(Markup(readable("".join(parts)) + "</span>" * len(boxes)))
    rows[-1] += readable(layout.gaps[-1])
    return rows


def _close(piece: Piece, boxes: list[Piece]) -> list[str]:
    depth = next((i for i in reversed(range(len(boxes))) if boxes[i] is piece), None)
    end = f'<sub data-n="{piece.mark.chain}"></sub></span>'
    if depth is None:
        return [_tag(piece, "cz-rest"), end]
    del boxes[depth]
    crossing = boxes[depth:]
    return ["</span>" * len(crossing), end, *(_tag(other, "cz-rest") for other in crossing)]


def _tag(piece: Piece, kind: str = "") -> str:
    mark = piece.mark
    classes = f"cz-{mark.chain % COLOURS} {kind}".rstrip()
    more = "".join(f' {name}="{escape(str(value))}"' for name, value in mark.attributes.items())
    return f'<span class="{classes}" data-chain="{mark.chain}"{more}>'
