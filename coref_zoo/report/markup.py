"""Mentions as nested `<span>` elements. Brackets and numbers are drawn by the style sheet, so the
elements' text is the document's text and nothing else.

An element is closed and opened again where its mention crosses another, or the end of a row.
A mention under more than `DEEPEST` others gets its two brackets and no box: browsers flatten deep
trees, and the cost of crossings stays linear.
"""

from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from coref_zoo.report.layout import Layout, Piece

DEEPEST = 16
COLOURS = 10


def html_rows(layout: Layout, starts: Iterable[int] = ()) -> list[Markup]:
    """The text as one row, or as one more for each word in `starts`."""
    opening, closing = layout.edges()
    bounds = [0, *map(layout.break_before, starts), len(layout.units)]
    rows = []
    boxes: list[Piece] = []  # the open elements, outermost first
    for start, stop in zip(bounds, bounds[1:], strict=False):
        parts = [_tag(piece, "cz-rest") for piece in boxes]
        for position in range(start, stop):
            if position > start or not start:
                parts.append(escape(layout.gaps[position], quote=False))
            for piece in opening.get(position, ()):
                parts.append(_tag(piece))
                if len(boxes) < DEEPEST:
                    boxes.append(piece)
                else:
                    parts.append("</span>")
            parts.append(escape(layout.units[position], quote=False))
            for piece in closing.get(position, ()):
                parts += _close(piece, boxes)
        rows.append(Markup("".join(parts) + "</span>" * len(boxes)))
    rows[-1] += layout.gaps[-1]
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
    twin = "" if mark.number is None else f' data-mention="{mark.number}"'
    fault = f' title="{mark.fault}"' if mark.fault else ""
    return f'<span class="{classes}" data-chain="{mark.chain}"{twin}{fault}>'
