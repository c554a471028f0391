"""Every format, with how it is read and written."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from coref_zoo.document import Document
from coref_zoo.formats import (
    brat,
    conll2012,
    conll2012_writer,
    corefud,
    corefud_writer,
    gap,
    jsonlines,
    jsonlines_writer,
    label_studio,
    rucoco,
    rucor,
    webanno,
)
from coref_zoo.formats.entities_writer import EntityWriter
from coref_zoo.formats.omissions import Omissions
from coref_zoo.formats.source import Source, Unreadable

Dump = Callable[[Document, Omissions], str]


@dataclass(frozen=True)
class Format:
    title: str
    read: Callable[[Source], Iterator[Document | Unreadable]]
    new_dump: Callable[[], Dump] | None = None  # for one output; None if it is only read
    extension: str = ""
    is_from_tool: bool = False  # its chains are spans of a text, with relations between them
    is_array: bool = False  # its documents are the items of a JSON array
    has_file_each: bool = False  # a file holds one document, so a corpus is a folder
    dump_text: Callable[[Document], str] | None = None  # the .txt file beside each
    folder_files: Mapping[str, str] = field(default_factory=dict)  # what a folder has one of


_tool = partial(Format, is_from_tool=True)

TABLE = {
    "conll2012": Format("CoNLL-2012", conll2012.read, lambda: conll2012_writer.dump, ".conll"),
    "corefud": Format(
        "CorefUD",
        corefud.read,
        lambda: partial(corefud_writer.dump, entities=EntityWriter()),
        ".conllu",
    ),
    "rucor": Format("RuCor", lambda source: rucor.read(source.path, source.skips_bad_mentions)),
    "jsonlines": Format("JSON Lines", jsonlines.read, lambda: jsonlines_writer.dump, ".jsonl"),
    "rucoco": Format("RuCoCo", rucoco.read),
    "gap": Format("GAP", gap.read),
    "brat": _tool(
        "brat",
        brat.read,
        lambda: brat.dump,
        ".ann",
        has_file_each=True,
        dump_text=brat.dump_text,
        folder_files={"annotation.conf": brat.CONFIGURATION},
    ),
    "webanno": _tool("WebAnno TSV", webanno.read, lambda: webanno.dump, ".tsv", has_file_each=True),
    "label-studio": _tool(
        "Label Studio", label_studio.read, lambda: label_studio.dump, ".json", is_array=True
    ),
}
FORMATS = tuple(TABLE)
WRITABLE = tuple(name for name, format in TABLE.items() if format.new_dump)
TOOL_FORMATS = tuple(name for name, format in TABLE.items() if format.is_from_tool)
