"""Makes a document of a text and of chains that are given in characters, and the reverse.

The words are those that a model gets from the same raw text, but that a word is split where a
mention starts or ends inside it. White space at a mention's edge is not part of it.
A span that has no word, as tools mark a dropped subject, is counted and left out of its chain.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from coref_zoo.discourse.reading import layout_of, with_layout
from coref_zoo.document import Document, Mention, Sentence, Span, Token
from coref_zoo.formats import omissions
from coref_zoo.formats.counting import Mark, Parts, recounted
from coref_zoo.formats.findings import SPLIT, WORDLESS
from coref_zoo.formats.offsets import Words
from coref_zoo.formats.source import Source
from coref_zoo.text.language import guess_language
from coref_zoo.text.layout import Layout
from coref_zoo.text.tokenization import normalized, raw_text, tokenize

_GUESS_FROM = 20_000  # characters
_place = attrgetter("span", "nodes")


def from_text(
    id: str,
    text: str,
    marks: dict[str, Mark],
    chains: Iterable[Iterable[str]],
    source: Source,
    layout: Layout | None = None,
) -> Document:
    """`chains` holds the ids of `marks`. Without a `layout`, the text's own look decides."""
    source.check_unescaped(id + text)
    counted, faults = recounted(text, marks)
    for name, fault in faults.items():
        source.bad_mention(fault, marks[name].line)
    spans = {id: trimmed(text, parts) for id, parts in counted.items()}
    layout = layout or layout_of(text)
    # What a conversation's layout hides, such as a time, stays if a mention starts or ends in it.
    ends = sorted(end for parts in spans.values() for a, b in parts for end in (a, b - 1))
    layout.hidden = [s for s in layout.hidden if bisect_left(ends, s[0]) == bisect_left(ends, s[1])]
    words = (word.strip(".,;:!?\"'") for word in text[:_GUESS_FROM].split())
    document = tokenize(text, source.choices.language or guess_language(words) or "xx", id, layout)
    source.check_size(tokens=len(document.tokens))
    document = with_layout(split_words(document, spans, source), layout)
    return with_chains(document, spans, chains, source)


def trimmed(text: str, parts: Parts) -> Parts:
    """The parts without white space at their edges. One of nothing else is left out."""
    kept = []
    for start, stop in sorted(parts):
        if piece := text[start:stop].lstrip():
            start = stop - len(piece)
            kept.append((start, start + len(piece.rstrip())))
    return tuple(kept)


def split_words(document: Document, spans: dict[str, Parts], source: Source) -> Document:
    """A document that has no chains yet, with no word across the edge of a span."""
    edges = sorted({edge for parts in spans.values() for part in parts for edge in part})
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
        source.findings.note(SPLIT, token.text)
        for chars in trimmed(text, tuple(pairwise([start, *inside, stop]))):
            piece = text[slice(*chars)]
            tokens.append(replace(token, text=normalized(piece) or piece, chars=chars))
    firsts.append(len(tokens))
    sentences = tuple(Sentence(firsts[s.start], firsts[s.stop], s.id) for s in document.sentences)
    return replace(document, tokens=tuple(tokens), sentences=sentences)


def with_chains(
    document: Document, spans: dict[str, Parts], chains: Iterable[Iterable[str]], source: Source
) -> Document:
    """Chains and their mentions come in the order of the text."""
    placed, mentions = Words(document), {}
    for id, parts in spans.items():
        if not (runs := [run for part in parts if (run := placed.touching(*part))]):
            source.findings.note(WORDLESS, id)
            continue
        words = runs[0] if len(runs) == 1 else sorted(set().union(*runs))
        has_gap = words[-1] - words[0] >= len(words)
        nodes = tuple(map(document.node_of, words)) if has_gap else ()
        mentions[id] = Mention(words[0], words[-1], nodes=nodes)
    found = (
        tuple(sorted((mentions[id] for id in ids if id in mentions), key=_place)) for ids in chains
    )
    ordered = sorted(filter(None, found), key=lambda chain: list(map(_place, chain)))
    return replace(document, chains=tuple(ordered))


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


def numbered(chains: list[list[Span]]) -> tuple[dict[int, Span], list[tuple[int, int]]]:
    """The mentions, numbered from 1, and a link from each to the one before in its chain."""
    owners = [chain for chain, spans in enumerate(chains) for _ in spans]
    links = [(n + 1, n) for n, (owner, next) in enumerate(pairwise(owners), 1) if owner == next]
    return dict(enumerate((span for spans in chains for span in spans), 1)), links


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
