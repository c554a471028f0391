"""Chains for a terminal: `[Nora]1 fixed [the gate]2. [She]1 oiled [it]2.`"""

from coref_zoo.console import visible
from coref_zoo.document import Document
from coref_zoo.report.layout import Layout, Piece

_COLOURS = (34, 31, 32, 35, 36, 33, 94, 91, 92, 95)


def chains_ansi(document: Document, colour: bool) -> str:
    """The text with each mention in brackets, followed by its chain's number.

    Control characters in the text are written as escapes, so they cannot act on the terminal.
    """
    layout = Layout(document)
    opening, closing = layout.edges()

    def paint(text: str, piece: Piece | None) -> str:
        if piece is None or not colour:
            return text
        return f"\x1b[{_COLOURS[(piece.mark.chain - 1) % len(_COLOURS)]}m{text}\x1b[0m"

    parts = []
    inside: list[Piece] = []
    for position, (gap, unit) in enumerate(zip(layout.gaps, layout.units, strict=False)):
        opened = opening.get(position, [])
        while inside and inside[-1].last < position:
            inside.pop()
        inside += opened
        parts += [visible(gap), *(paint("[", piece) for piece in opened)]
        parts.append(paint(visible(unit), inside[-1] if inside else None))
        parts += [paint(f"]{piece.mark.chain}", piece) for piece in closing.get(position, ())]
    return "".join(parts) + visible(layout.gaps[-1])
