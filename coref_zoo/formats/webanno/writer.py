"""Writes chains in the Coreference layer that WebAnno and INCEpTION have built in."""

from bisect import bisect_left, bisect_right
from collections import defaultdict

from coref_zoo.document import Document, Span
from coref_zoo.formats import omissions, standoff
from coref_zoo.formats.counting import utf16_length
from coref_zoo.formats.webanno.escapes import escape

_HEADER = (
    "#FORMAT=WebAnno TSV 3.3\n"
    "#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink"
    "|referenceRelation|referenceType\n"
    "\n"
)


def dump(document: Document, lost: omissions.Omissions) -> str:
    document = standoff.with_text(document)
    text = document.text or ""
    chars = tuple(token.chars or (0, 0) for token in document.tokens)
    sentences = [standoff.trimmed(text, chars[s.start : s.stop]) for s in document.sentences]
    words = [word for sentence in sentences for word in sentence]
    lost["words of nothing but white space"] += len(document.tokens) - len(words)
    cells = _cells(words, standoff.chains_in_characters(document, lost))
    lines = []
    outside = 0  # characters that show, and are in no sentence
    done = offset = 0  # the end of the last word, in code points and in UTF-16 units
    for number, sentence in enumerate(filter(None, sentences), 1):
        outside += len("".join(text[done : sentence[0][0]].split()))
        lines.append("")
        lines += [
            f"#Text={escape(line)}" for line in text[sentence[0][0] : sentence[-1][1]].split("\n")
        ]
        for index, (start, stop) in enumerate(sentence, 1):
            begin = offset + utf16_length(text[done:start])
            done, offset = stop, begin + utf16_length(text[start:stop])
            row = [f"{number}-{index}", f"{begin}-{offset}", escape(text[start:stop])]
            lines.append("\t".join([*row, *cells.get((start, stop), ("_", "_")), ""]))
    lost["characters between sentences"] += outside + len("".join(text[done:].split()))
    return _HEADER + "".join(f"{line}\n" for line in lines)


def _cells(words: list[Span], chains: list[list[Span]]) -> dict[Span, list[str]]:
    """The two columns of each word that is in a mention."""
    starts, stops = [start for start, _ in words], [stop for _, stop in words]
    cells: dict[Span, list[tuple[str, str]]] = defaultdict(list)
    for chain, spans in enumerate(chains, 1):
        for place, (start, stop) in enumerate(spans, 1):
            for word in words[bisect_right(stops, start) : bisect_left(starts, stop)]:
                cells[word].append((f"*->{chain}-{place}", f"*[{chain}]"))
    return {word: list(map("|".join, zip(*found, strict=True))) for word, found in cells.items()}
