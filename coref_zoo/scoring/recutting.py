"""Moves a response onto the key's words, where the two cut one text in different places.

An annotation tool's file marks characters, so its words depend on its own mentions.
"""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate

from coref_zoo.document import Document, Mention
from coref_zoo.formats.table import TOOL_FORMATS


def is_same_text(key: Document, response: Document) -> bool:
    """Whether one is from an annotation tool, and they differ at most in their white space."""
    is_from_tool = key.format in TOOL_FORMATS or response.format in TOOL_FORMATS
    if not is_from_tool or "".join(key.words[:1])[:1] != "".join(response.words[:1])[:1]:
        return False  # the first letter spares most pairs the rest
    return "".join(_letters(key)) == "".join(_letters(response))


def on_words_of(key: Document, response: Document) -> tuple[Document, int]:
    """The response with the key's words, and how many mentions were widened to whole ones."""
    ours, theirs = (list(accumulate(map(len, _letters(one)), initial=0)) for one in (key, response))
    widened = 0

    def moved(mention: Mention) -> Mention:
        nonlocal widened
        start, stop = theirs[mention.start], theirs[mention.end + 1]
        first = min(bisect_right(ours, start), len(key.tokens)) - 1
        last = max(bisect_left(ours, stop) - 1, first)
        widened += (ours[first], ours[last + 1]) != (start, stop)
        return Mention(first, last)

    chains = tuple(tuple(map(moved, chain)) for chain in response.chains)
    return replace(response, tokens=key.tokens, sentences=key.sentences, chains=chains), widened


def _letters(document: Document) -> list[str]:
    return ["".join(word.split()) for word in document.words]
