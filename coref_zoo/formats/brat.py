"""Reads and writes brat's standoff: NAME.txt has a document's text, and NAME.ann its annotation.

    T1  Person 0 4;9 12       Nora Roe     a span, here of two parts, and its text
    R1  Coreference Arg1:T2 Arg2:T1        a relation
    *   Coreference T1 T2 T3               an equivalence
    E1  Meeting:T4 Agent:T1                an event, for which its trigger T4 stands

A tab follows the id and precedes the text. Offsets count characters and exclude their end. A span
cannot hold a line break, so brat cuts it into parts there. Every span is a mention, whatever its
type. Attributes, normalisations and notes are not read. See https://brat.nlplab.org/standoff.html
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError, FormatError
from coref_zoo.formats import limits, omissions, standoff
from coref_zoo.formats.counting import Mark
from coref_zoo.formats.decoding import NOT_UNICODE, decode
from coref_zoo.formats.relations import Relation, linked
from coref_zoo.formats.source import Source, quoted

CONFIGURATION = """\
[entities]
Mention

[relations]
Coreference\tArg1:Mention, Arg2:Mention
<OVERLAP>\tArg1:Mention, Arg2:Mention, <OVL-TYPE>:<ANY>

[events]

[attributes]
"""
CONFIGURATION_NAMES = ("annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf")

_PART = r"-?[0-9]{1,18}[ \xa0]+-?[0-9]{1,18}"
_SPAN = re.compile(rf"(T\S+)\s+(\S+)\s+({_PART}(?: *; *{_PART})*)(?:\s+(.*))?")
_RELATION = re.compile(r"R[0-9]\S*\s+(\S+)\s+[^\s:]+:(\S+)\s+[^\s:]+:(\S+)(?:\t.*)?")
_EQUIVALENCE = re.compile(r"\*\s+(\S+)((?:\s+[TE][0-9]\S*)+)")
_EVENT = re.compile(r"(E[0-9]\S*)\s+[^\s:]+:(\S+)(?:\s.*)?")
_UNREAD = re.compile(r"[AMN][0-9]\S*\s.*|#.*")
_ID = re.compile(r"([TRE][0-9]\S*|\*)\t")
_WITHIN_A_LINE = re.compile(r"\S(?:[^\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")


def is_annotation(path: Path, first_line: str) -> bool:
    """brat keeps an empty .ann file for a text that has no annotation yet."""
    kinds = (_SPAN, _RELATION, _EQUIVALENCE, _EVENT, _UNREAD)
    is_line = any(kind.fullmatch(first_line) for kind in kinds)
    return path.suffix.lower() == ".ann" and (is_line or not first_line)


def partner(path: Path) -> Path | None:
    """The .txt file of an .ann file, or the reverse, if it is there."""
    other = {".ann": ".txt", ".txt": ".ann"}.get(path.suffix.lower())
    if other is None:
        return None
    return next(filter(Path.is_file, map(path.with_suffix, (other, other.upper()))), None)


def read(source: Source) -> Iterator[Document]:
    text = _text_for(source.path)
    marks, relations = _annotation(source)
    chains = linked(marks, relations, source)
    yield replace(
        standoff.from_text(source.made_up_id(), text, marks, chains, source), format="brat"
    )


def _text_for(annotation: Path) -> str:
    path = partner(annotation)
    if path is None:
        name = annotation.with_suffix(".txt").name
        raise FormatError(annotation, None, f"its text, {name}, is missing. Put it beside it.")
    if path.stat().st_size > limits.JSON_LINE:
        raise FormatError(path, None, f"this is past the limit of {limits.JSON_LINE:,} bytes.")
    try:
        return decode(path.read_bytes())
    except CorefZooError:
        raise FormatError(path, None, f"the text {NOT_UNICODE}") from None


def _annotation(source: Source) -> tuple[dict[str, Mark], list[Relation]]:
    marks: dict[str, Mark] = {}
    relations, triggers = [], {}
    last_span: str | None = None  # while its quote may go on: some programs leave line breaks in it
    for line in filter(None, map(str.strip, source.lines())):
        previous, last_span = last_span, None
        if (match := _SPAN.fullmatch(line)) and (match[1][1].isdigit() or "\t" in line):
            last_span = match[1]
            if last_span in marks:
                raise source.error(f"a second span has the id {quoted(last_span)}. Renumber it.")
            offsets = [part.split() for part in match[3].split(";")]
            parts = tuple((int(start), int(stop)) for start, stop in offsets)
            marks[last_span] = Mark(parts, source.line, match[4], (match[2],))
        elif match := _RELATION.fullmatch(line):
            relations.append(Relation((match[1],), (match[2], match[3]), source.line))
        elif match := _EQUIVALENCE.fullmatch(line):
            relations.append(Relation((match[1],), tuple(match[2].split()), source.line))
        elif match := _EVENT.fullmatch(line):
            triggers[match[1]] = match[2]
        elif _UNREAD.fullmatch(line):
            continue
        elif previous and _is_cut_short(marks[previous]) and not _ID.match(line):
            last_span = previous
            marks[previous] = marks[previous]._replace(quote=f"{marks[previous].quote} {line}")
        else:
            raise source.error(
                f"{quoted(line)} is not a line of brat's standoff, as 'T1 Person 0 4 Nora' and "
                "'R1 Coreference Arg1:T2 Arg2:T1' are. Mend or remove it."
            )
    return marks, [
        relation._replace(ends=tuple(triggers.get(end, end) for end in relation.ends))
        for relation in relations
    ]


def _is_cut_short(mark: Mark) -> bool:
    return 0 < len(mark.quote or "") < sum(stop - start for start, stop in mark.parts)


def dump_text(document: Document) -> str:
    return standoff.with_text(document).text or ""


def dump(document: Document, lost: omissions.Omissions) -> str:
    """Each mention is linked to the one before it in its chain."""
    document = standoff.with_text(document)
    text = document.text or ""
    spans, links = standoff.numbered(standoff.chains_in_characters(document, lost))
    lines = []
    for number, span in spans.items():
        parts = list(_WITHIN_A_LINE.finditer(text, *span))
        offsets = ";".join(f"{part.start()} {part.end()}" for part in parts)
        lines.append(f"T{number}\tMention {offsets}\t{' '.join(part[0] for part in parts)}\n")
    for number, (later, earlier) in enumerate(links, 1):
        lines.append(f"R{number}\tCoreference Arg1:T{later} Arg2:T{earlier}\t\n")
    return "".join(lines)
