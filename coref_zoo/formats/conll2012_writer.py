"""Writes CoNLL-2012 with the shared task's twelve columns, and any further ones of the source."""

import re

from coref_zoo.document import Document, Token
from coref_zoo.formats import omissions
from coref_zoo.formats.brackets import Pair, crossing, join_brackets
from coref_zoo.formats.conll2012 import NO_PART, no_columns, parse_header
from coref_zoo.formats.ontonotes import genre_of

_NAME_AND_PART = re.compile(r"(.+)_(0|[1-9][0-9]{0,2})")
_SPACE = re.compile(r"\s")


def dump(document: Document, lost: omissions.Omissions) -> str:
    omissions.count(lost, document, *omissions.ONLY_COREFUD)
    header, name, part = _header(document)
    lost["genres"] += document.genre not in (None, genre_of(name))
    name = _SPACE.sub("_", name).lstrip("#\ufeff") or "_"
    cells = _brackets(document, lost)
    lines = [f"#begin document {header}"]
    for sentence in document.sentences:
        tokens = document.tokens[sentence.start : sentence.stop]
        columns = [token.columns for token in tokens]
        if not any(columns):
            columns = no_columns(len(tokens))
        width = max(4, *map(len, columns))
        for index, (token, kept) in enumerate(zip(tokens, columns, strict=True)):
            parse, frameset, sense, *more = kept or ["*", "-", "-"] + ["*"] * (width - 3)
            word, tag, lemma, speaker = _values(token, lost)
            row = [name, part, str(index), word, tag, parse, lemma, frameset, sense, speaker]
            lines.append("\t".join([*row, *more, cells.get(sentence.start + index, "-")]))
        lines.append("")
    return "\n".join([*lines, "#end document", ""])


def _header(document: Document) -> tuple[str, str, str]:
    """The header, the name and the part column. The source's header stays while it fits the id."""
    if document.header:
        name, part = parse_header(document.header)
        if document.id == f"{name}_{part}":
            return document.header, name, str(part)
        if document.id == name and not part:
            return document.header, name, "0" if part is None else NO_PART
    id = " ".join(document.id.splitlines())
    if match := _NAME_AND_PART.fullmatch(id):
        return f"({match[1]}); part {int(match[2]):03}", match[1], match[2]
    return f"({id}); part 000", id, NO_PART


def _values(token: Token, lost: omissions.Omissions) -> list[str]:
    """The word, tag, lemma and speaker. There is one tag column, and the corpus's own tag wins."""
    tag = token.xpos or token.upos
    lost["universal tags"] += bool(token.xpos and token.upos)
    lost["lemmas and tags that are a bare - or _"] += sum(
        value in ("-", "_") for value in (tag, token.lemma)
    )
    values = [token.escaped or token.text, tag or "-", token.lemma or "-", token.speaker or "-"]
    cells = [_SPACE.sub("_", value) or "_" for value in values]
    if cells != values:
        lost[omissions.RESPELLED] += sum(a != b for a, b in zip(cells, values, strict=True))
    return cells


def _brackets(document: Document, lost: omissions.Omissions) -> dict[int, str]:
    pairs = [
        Pair(start, end, str(chain), str(chain), (chain, number))
        for chain, cluster in enumerate(document.clusters())
        for number, (start, end) in enumerate(cluster)
    ]
    bad = crossing(pairs, may_touch=False)
    lost[omissions.CROSSING] += len(bad)
    return join_brackets([pair for pair in pairs if pair.mention not in bad], "|")
