"""The markup within one block of Markdown.

markdown-it's inline tokens have no positions, so its rules are wrapped to note where they apply.
"""

import html
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.helpers import parseLinkLabel
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from coref_zoo.text.layout import Layout

_TAG = re.compile(r"</?([a-zA-Z][\w:-]*)(?:\s[^<>]*)?/?>|<[!?][^<>]*>|(&#?\w{1,32};)")
_CODE = re.compile(r"(?i)<!--|<(script|style|pre|code|kbd|samp|tt|svg|math|textarea)(?=[\s>])")
_INLINE_CODE = ("code", "kbd", "samp", "tt")
_BLOCK_TAGS = re.compile(r"(?i)p|div|h[1-6]|li|t[dh]|d[td]|summary|details|(fig)?caption|hr")
# Common additions to CommonMark.
_EXTENSIONS = re.compile(
    r"""\A\[[ xX]\](?=\s) | \A\[![A-Za-z]+\]  # a task's box, and the kind of an alert
    | \[\^[\w-]{1,40}\]:? | ~~                # a footnote's mark, and strike-through
    | \{[#:][^{}\n]*\} | \{%[^{}]*%\} | \{\{[<%][^{}]*\}\}  # attributes, and templates' tags
    | ^[ ]*(:::+|!!![ ]).*                    # the fence of an admonition
    | \$\$[^$]*\$\$                           # a formula
    | \A(import|export)\ [^\n]{0,200}\ from\ ["'].*  # MDX
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class _Notes:
    source: str
    layout: Layout = field(default_factory=Layout)
    marks: list[tuple[int, Token]] = field(default_factory=list)  # each `*` and `_`


def inline_layout(source: str, definitions: dict[str, Any]) -> Layout:
    notes, parser = _Notes(source), _parser()
    parser.inline.parse(source, parser, definitions | {"notes": notes}, [])
    layout = notes.layout
    # A mark that has found its partner has lost its content.
    layout.hidden += [(at, at + 1) for at, token in notes.marks if not token.content]
    plain = Layout(hidden=layout.wholes).prose(source)
    layout.hidden += [match.span() for match in _EXTENSIONS.finditer(plain)]
    layout.add(_code_elements(plain))
    return layout


def html_layout(source: str) -> Layout:
    layout = _code_elements(source)
    for match in _TAG.finditer(Layout(hidden=layout.hidden + layout.wholes).prose(source)):
        _note_html(layout, match)
    return layout


def _note_html(layout: Layout, match: re.Match[str]) -> None:
    is_word = match[2] and html.unescape(match[2]).strip()  # `&amp;`, but not `&nbsp;`
    (layout.wholes if is_word else layout.hidden).append(match.span())
    if _BLOCK_TAGS.fullmatch(match[1] or ""):
        layout.breaks.append(match.start())


def _code_elements(source: str) -> Layout:
    """Comments and the HTML elements that hold no prose."""
    layout, start = Layout(), 0
    while opening := _CODE.search(source, start):
        name = (opening[1] or "").lower()
        end = re.compile(f"(?i)</{name}\\s*>" if name else "-->").search(source, opening.end())
        if end is None:
            break
        content = source.find(">", opening.end(), end.start()) + 1
        if name in _INLINE_CODE and content:
            layout.hidden += [(opening.start(), content), end.span()]
            layout.wholes.append((content, end.start()))
        else:
            layout.hidden.append((opening.start(), end.end()))
        start = end.end()
    return layout


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": True}).disable("fragments_join")
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # none is followed
    rules = {
        "escape": rules_inline.escape,
        "backticks": rules_inline.backtick,
        "emphasis": rules_inline.emphasis.tokenize,
        "link": rules_inline.link,
        "image": rules_inline.image,
        "autolink": rules_inline.autolink,
        "html_inline": rules_inline.html_inline,
        "entity": rules_inline.entity,
    }
    for name, rule in rules.items():
        parser.inline.ruler.at(name, partial(_noting, name, rule))
    return parser


def _noting(
    name: str, rule: Callable[[StateInline, bool], bool], state: StateInline, silent: bool
) -> bool:
    start, notes = state.pos, state.env["notes"]
    if not rule(state, silent):
        return False
    if not silent and state.src is notes.source:  # an image's description is parsed apart
        _note(name, state, start, notes)
    return True


def _note(name: str, state: StateInline, start: int, notes: _Notes) -> None:
    layout, stop = notes.layout, state.pos
    if name == "emphasis":
        notes.marks += zip(range(start, stop), state.tokens[start - stop :], strict=True)
    elif name == "backticks":
        if state.src[start:stop].strip("`"):  # or else nothing closes them
            layout.wholes.append((start, stop))
    elif name == "escape":
        if not state.src[start + 1 : stop].isalnum():
            layout.hidden.append((start, start + 1))
    elif name == "link":
        layout.hidden += [(start, start + 1), (parseLinkLabel(state, start, True), stop)]
    elif match := _TAG.fullmatch(state.src, start, stop):
        _note_html(layout, match)
    else:
        layout.hidden.append((start, stop))
