"""A user's raw text as a document, with its markup left out and its speakers known."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from coref_zoo.discourse.conversations import conversation_layout
from coref_zoo.document import Document, Sentence, Span
from coref_zoo.text.layout import Label, Layout, Turn
from coref_zoo.text.tokenization import place_words, tokenize


def layout_of(text: str, markup: str | None = None, conversation: bool | None = None) -> Layout:
    """`conversation` says whether the text is one. If it is None, the text's own look decides."""
    layout = Layout()
    if markup == "markdown":
        from coref_zoo.text.markdown import markdown_layout  # its parser is slow to import

        layout = markdown_layout(text)
    if conversation is not False:
        layout.add(conversation_layout(layout.prose(text), is_known=bool(conversation)))
    return layout


def transcript(
    turns: Iterable[tuple[str | None, str]], markup: str | None = None
) -> tuple[str, Layout]:
    """A line `Ida: I sold my bike.` for each speaker and text. Only the texts have `markup`."""
    lines, layout, start = [], Layout(), 0
    for speaker, text in turns:
        label = "" if speaker is None else f"{speaker}: "
        lines.append(label + text)
        stop = start + len(lines[-1])
        layout.add(layout_of(text, markup, conversation=False), start + len(label))
        layout.turns.append(Turn(start, stop, speaker))
        layout.breaks.append(start)
        if speaker is not None:
            layout.labels.append(Label(start, start + len(speaker), speaker))
        start = stop + 1
    return "\n".join(lines), layout


def read_text(text: str, language: str, layout: Layout) -> Document:
    return with_layout(tokenize(text, language, layout=layout), layout)


def with_layout(document: Document, layout: Layout) -> Document:
    """Gives the tokens of a raw text their speakers, and ends a sentence with each turn."""
    if not layout.turns or not document.tokens:
        return document
    tokens = list(document.tokens)
    places, ends = zip(*(token.chars or (0, 0) for token in tokens), strict=True)
    for start, stop, speaker, addressee in layout.turns:
        for index in range(bisect_left(places, start), bisect_left(places, stop)):
            tokens[index] = replace(tokens[index], speaker=speaker, addressee=addressee)
    starts = {*document.sentence_starts, len(tokens)}
    labels = {}
    for start, stop, person in sorted(layout.labels):
        first, after = bisect_right(ends, start), bisect_left(places, stop)
        if first < after:
            labels[first, after - 1] = person
            starts.difference_update(range(first + 1, after))
    starts.update(bisect_left(places, place) for place in layout.breaks)
    starts.update(i for i in range(1, len(tokens)) if tokens[i].speaker != tokens[i - 1].speaker)
    sentences = tuple(Sentence(*bounds) for bounds in pairwise(sorted(starts)))
    return replace(
        document, tokens=tuple(tokens), sentences=sentences, labels=tuple(labels.items())
    )


def find_words(text: str, words: list[str]) -> list[Span] | None:
    """Where the words of an earlier answer lie in its text, however that text was read."""
    if (places := place_words(text, words)) is not None:
        return places
    for markup, conversation in (
        (None, None),
        ("markdown", None),
        ("markdown", False),
        (None, True),
    ):
        prose = layout_of(text, markup, conversation).prose(text)
        if (places := place_words(prose, words)) is not None:
            return places
    return None
