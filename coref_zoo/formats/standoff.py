"""Makes a document of a text and of chains that are given in characters, and the reverse.

The words are those that a model gets from the same raw text, but that a word is split where a
mention starts or ends inside it. White space at a mention's edge is not part of it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from coref_zoo.discourse.reading import layout_of, with_layout
from coref_zoo.document import Document, Mention, Sentence, Span, Token
from coref_zoo.formats import omissions
from coref_zoo.formats.counting import Mark, Parts, checked_parts
from coref_zoo.formats.decoding import has_surrogate
from coref_zoo.formats.source import HALF_CHARACTER, Source, quoted
from coref_zoo.text.language import guess_language
from coref_zoo.text.tokenization import normalized, raw_text, tokenize

_GUESS_FROM = 20_000  # characters


def from_text(
    id: str, text: str, marks: dict[str, Mark], chains: Iterable[Iterable[str]], source: Source
) -> Document:
    """`chains` holds the ids of `marks`."""
    if has_surrogate(id + text):
        raise source.error(HALF_CHARACTER)
    spans = {id: trimmed(text, parts) for id, parts in checked_parts(text, marks, source).items()}
    edges = sorted({edge for parts in spans.values() for part in parts for edge in part})
    layout = layout_of(text)
    # What a conversation's layout hides, such as a time, stays if a mention starts or ends in it.
    starts = sorted(start for parts in spans.values() for start, _ in parts)
    lasts = sorted(stop - 1 for parts in spans.values() for _, stop in parts)
    layout.hidden = [s for s in layout.hidden if not _holds(s, starts) and not _holds(s, lasts)]
    document = tokenize(text, source.choices.language or _language(text), id, layout)
    source.check_size(tokens=len(document.tokens))
    document = with_layout(split_words(document, edges, source), layout)
    placed = {id: marks[id]._replace(parts=parts) for id, parts in spans.items()}
    return with_chains(document, placed, chains, source)


def _language(text: str) -> str:
    """A text that is too short to tell is cut as English if it has only English letters."""
    sample = text[:_GUESS_FROM]
    words = [word.strip(".,;:!?\"'") for word in sample.split()]
    return guess_language(words) or (
        "en" if "".join(filter(str.isalpha, sample)).isascii() else "xx"
    )


def _holds(span: Span, places: list[int]) -> bool:
    return bisect_left(places, span[0]) < bisect_left(places, span[1])


def trimmed(text: str, parts: Parts) -> Parts:
    """The parts without white space at their edges. One of nothing else is left out."""
    kept = []
    for start, stop in sorted(parts):
        if piece := text[start:stop].lstrip():
            start = stop - len(piece)
            kept.append((start, start + len(piece.rstrip())))
    return tuple(kept)


def split_words(document: Document, edges: list[int], source: Source) -> Document:
    """A document that has no chains yet, with no word across one of the sorted `edges`."""
    text = document.text or ""
    tokens: list[Token] = []
    firsts = []  # where each old word now starts
    for token in document.tokens:
        firsts.append(len(tokens))
        start, stop = token.chars or (0, 0)
        inside = edges[bisect_right(edges, start) : bisect_left(edges, stop)]
        if not inside:
            tokens.append(token)
            continue
        source.findings.split_words.append(token.text)
        for chars in trimmed(text, tuple(pairwise([start, *inside, stop]))):
            piece = text[slice(*chars)]
            tokens.append(replace(token, text=normalized(piece) or piece, chars=chars))
    firsts.append(len(tokens))
    sentences = tuple(Sentence(firsts[s.start], firsts[s.stop], s.id) for s in document.sentences)
    return replace(document, tokens=tuple(tokens), sentences=sentences)


def with_chains(
    document: Document, marks: dict[str, Mark], chains: Iterable[Iterable[str]], source: Source
) -> Document:
    """`marks` are in code points. Chains and their mentions come in the order of the text."""
    starts = [token.chars[0] for token in document.tokens if token.chars]
    stops = [token.chars[1] for token in document.tokens if token.chars]
    mentions = {}
    for id, mark in marks.items():
        runs = (range(bisect_right(stops, a), bisect_left(starts, b)) for a, b in mark.parts)
        if words := sorted({word for run in runs for word in run}):
            has_gap = words[-1] - words[0] >= len(words)
            nodes = tuple(map(document.node_of, words)) if has_gap else ()
            mentions[id] = Mention(words[0], words[-1], nodes=nodes)
        else:
            source.bad_mention(f"the span {quoted(id)} covers no word", mark.line)
    found = (
        tuple(sorted((mentions[id] for id in ids if id in mentions), key=_place)) for ids in chains
    )
    ordered = sorted(filter(None, found), key=lambda chain: list(map(_place, chain)))
    return replace(document, chains=tuple(ordered))


def _place(mention: Mention) -> tuple[object, ...]:
    return mention.span, mention.nodes


def with_text(document: Document) -> Document:
    """A document that has no text gets one, with a line for each sentence."""
    spelled = raw_text(document)
    if spelled is document:
        return document
    characters = list(spelled.text or "")
    for sentence in spelled.sentences[1:]:
        _, gap = spelled.tokens[sentence.start - 1].chars or (0, 0)
        start, _ = spelled.tokens[sentence.start].chars or (0, 0)
        characters[gap:start] = "\n" * (start - gap)
    return replace(spelled, text="".join(characters))


def chains_in_characters(document: Document, lost: omissions.Omissions) -> list[list[Span]]:
    """The chains of a document that has its text. Counts all else, which no tool's file holds."""
    omissions.count(lost, document, *omissions.BESIDE_WORDS_AND_CHAINS)
    text = document.text or ""
    places = [token.chars or (0, 0) for token in document.tokens]
    chains = []
    for cluster in document.clusters():
        spans = tuple((places[first][0], places[last][1]) for first, last in cluster)
        chain = list(trimmed(text, spans))
        lost["mentions of nothing but white space"] += len(cluster) - len(chain)
        if chain:
            chains.append(chain)
    return chains
