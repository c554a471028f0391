"""Reads and writes WebAnno TSV 3, as WebAnno and INCEpTION export it. A file is a document.

    #FORMAT=WebAnno TSV 3.3
    #T_SP=LAYER|FEATURE...                      spans:     person[4]|place[5]
    #T_CH=LAYER|referenceRelation|referenceType chains:    *->2-1, the first mention of chain 2
    #T_RL=LAYER|FEATURE...|BT_SPAN_LAYER        relations: coref  3-1[7_4], from span 7 to span 4

    #Text=Ida said she won.
    1-1   0-3   Ida   ...                       a column for each feature of each layer
    1-1.1 0-2   Id    ...                       a part of that word

Offsets count UTF-16 units, as Java does, and exclude their end. `_` is no annotation, `*` is one
without a value, and `|` parts those of one word. `[4]` joins the rows of a span, and a span of one
word may lack it. A backslash escapes these characters, and controls in `#Text`.
"""

from coref_zoo.formats.webanno.reader import is_start, read
from coref_zoo.formats.webanno.writer import dump

__all__ = ["dump", "is_start", "read"]
