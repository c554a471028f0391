"""Finds the stretches of prose among Markdown's blocks. All that is outside them is hidden."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token

from coref_zoo.document import Span
from coref_zoo.text.layout import Layout
from coref_zoo.text.markdown.inline import html_layout, inline_layout

_FRONT_MATTER = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n\s*){0,20}[\w\"'-][^\n:=]{0,60}[:=])"
    r"(?s:.*?)\n(\1|\.\.\.)[ \t]*(\n|\Z)"
)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("js-default", {"html": True}).disable("inline")


def markdown_layout(text: str) -> Layout:
    source = _source(text)
    lines = source.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    definitions: dict[str, object] = {}  # of links
    blocks = _parser().parse(source, definitions)
    layout, done = Layout(), 0
    for opening, block in zip([None, *blocks], blocks, strict=False):
        if block.type not in ("inline", "html_block"):
            continue
        is_cell = opening is not None and opening.type in ("th_open", "td_open")
        found = _cell(block, source, starts, done) if is_cell else _lines(block, lines, starts)
        if not (pieces := list(found)):
            continue
        start, stop = pieces[0][0], pieces[-1][1]
        # Between a block's lines are the marks of the lists and quotations that hold it.
        gaps = [(a[1] - start, b[0] - start) for a, b in zip(pieces, pieces[1:], strict=False)]
        content = Layout(hidden=gaps).prose(source[start:stop])
        is_html = block.type == "html_block"
        layout.add(html_layout(content) if is_html else inline_layout(content, definitions), start)
        layout.add(Layout(hidden=gaps, breaks=[0]), start)
        layout.hidden.append((done, start))
        done = stop
    layout.hidden.append((done, len(text)))
    return layout


def _source(text: str) -> str:
    """The text as the parser should see it, with every character in its place."""
    source = text.replace("\r\n", " \n").replace("\r", "\n").replace("\0", " ")
    source = re.sub("^\ufeff", "\n", source)
    front = _FRONT_MATTER.match(source)
    return Layout(hidden=[front.span()]).prose(source) if front else source


def _lines(block: Token, lines: list[str], starts: list[int]) -> Iterator[Span]:
    """The parser gives a block's lines, and their content, which is at or near their ends."""
    for number, content in enumerate(block.content.split("\n"), (block.map or [0])[0]):
        content = content.strip()
        if content and (at := lines[number].rfind(content)) >= 0:
            yield starts[number] + at, starts[number] + at + len(content)


def _cell(block: Token, source: str, starts: list[int], done: int) -> Iterator[Span]:
    first, last = block.map or (0, 0)
    content = block.content.replace("|", r"\|")
    if content and (at := source.find(content, max(done, starts[first]), starts[last])) >= 0:
        yield at, at + len(content)
