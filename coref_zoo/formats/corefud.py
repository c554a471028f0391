"""Reads CoNLL-U, with CorefUD's mentions (see `entities`) if it has them.

    # newdoc id = NAME
    # global.Entity = eid-etype-head-other
    # sent_id = 1
    ID  FORM  LEMMA  UPOS  XPOS  FEATS  HEAD  DEPREL  DEPS  MISC

A blank line ends a sentence. `3-4` is a multiword token and `3.1` an empty node; neither is a
word. A file without `# newdoc` is one document. The genre is `# meta::genre`. The speaker is
a sentence's `# speaker`, or a word's `Speaker=` in MISC. A sentence with HEAD 0 and no DEPREL
throughout has no tree.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from coref_zoo.document import Document, Node, Sentence, Token
from coref_zoo.errors import FormatError
from coref_zoo.formats.entities import STANDARD_FIELDS, EntityReader
from coref_zoo.formats.source import Source, Unreadable, is_number, quoted

ROW_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_NEWDOC = re.compile(r"#\s*newdoc(?:\s+id\b)?(?:\s*=|\s|$)(.*)")


def read(source: Source) -> Iterator[Document | Unreadable]:
    builder = _Builder(source, None, ())
    is_faulty = False  # if so, all is passed over until the next document begins
    for line in source.unchecked_lines():
        row = line.strip(" \t")
        if newdoc := _NEWDOC.match(row):
            previous, builder = builder, _Builder(source, newdoc[1].strip(), builder.fields)
            if not is_faulty:
                yield from previous.finish(following=builder)
            is_faulty = False
        if is_faulty:
            continue
        try:
            source.check_line(line)
            if not row or row.isspace():
                builder.end_sentence()
            elif row[0] != "#":
                builder.add_row(row)
            elif not newdoc:
                builder.add_comment(row)
        except FormatError as error:
            yield Unreadable(builder.name, error)
            is_faulty = True
    if not is_faulty:
        yield from builder.finish()


def split_row(row: str) -> list[str]:
    """Ten cells, if tabs, runs of spaces or single spaces can give that many."""
    cells = row.split("\t")
    if len(cells) == 10:
        return [cell.strip(" ") for cell in cells] if " " in row else cells
    for separator in (r"[ \t]{2,}|\t", r"[ \t]+"):
        if len(spaced := re.split(separator, row)) == 10:
            return spaced
    return cells


class _Builder:
    """One document, row by row."""

    def __init__(self, source: Source, name: str | None, fields: tuple[str, ...]) -> None:
        self.source, self.name, self.fields = source, name, fields
        self.genre: str | None = None
        self.tokens: list[Token] = []
        self.sentences: list[Sentence] = []
        self.entities = EntityReader(source)
        self._start_sentence()

    def _start_sentence(self) -> None:
        self.start = len(self.tokens)
        self.sentence_id: str | None = None
        self.speaker: str | None = None
        self.comments: list[str] = []
        self.multiwords: list[tuple[int, int, Token]] = []
        self.empty_nodes: list[tuple[int, int, Token]] = []
        self.last_parent = (0, 0)  # the highest HEAD, and its line

    def add_comment(self, row: str) -> None:
        key, equals, value = (part.strip() for part in row[1:].partition("="))
        if key in ("sent_id", "text"):  # the blank line before it may be lost
            self.end_sentence()
        if equals and key == "global.Entity":
            self.fields = tuple(value.split("-"))
        elif equals and key == "sent_id":
            self.sentence_id = value or None
        elif equals and key == "speaker":
            self.speaker = value or None
        elif equals and key == "meta::genre":
            self.genre = value or None
        else:
            self.comments.append(row)

    def add_row(self, row: str) -> None:
        cells = split_row(row)
        if len(cells) != 10:
            raise self.source.error(
                f"a CoNLL-U row has 10 columns with tabs between, but this has {len(cells)}. "
                "Write _ in each empty column."
            )
        match = ROW_ID.fullmatch(cells[0])
        if match and cells[0].partition("-")[0] == "1":
            self.end_sentence()
        words = len(self.tokens) - self.start
        if not match or int(match[1]) != words + (match[2] != "."):
            raise self.source.error(
                f"the id is {quoted(cells[0])} where {words + 1} must be. "
                "Number each sentence's words from 1, and check that no row is lost."
            )
        token, entity = self._token(cells)
        if match[2] == "-":
            if entity:
                self.source.bad_mention("Entity is on a multiword token, not on one of its words")
            self.multiwords.append((words + 1, int(match[3]), token))
            return
        if match[2]:
            last = self.empty_nodes[-1][:2] if self.empty_nodes else (0, 0)
            if (words, int(match[3])) <= max(last, (words, 0)):
                raise self.source.error(
                    f"the empty node {cells[0]} is out of order. Count from {words}.1 upwards."
                )
            node = Node(len(self.sentences), words, int(match[3]))
            self.empty_nodes.append((words, node.sub, token))
        else:
            node = Node(len(self.sentences), words + 1)
            self.tokens.append(token)
        self.entities.add(node, self.start, entity, self.fields or STANDARD_FIELDS)

    def _token(self, cells: list[str]) -> tuple[Token, str]:
        if not cells[1]:
            raise self.source.error("the word, in column 2, is empty. Fill it in.")
        lemma, upos, xpos, feats, head, deprel, deps, misc = (
            None if cell in ("_", "") else cell for cell in cells[2:]
        )
        if head and not is_number(head):
            raise self.source.error(
                f"HEAD, in column 7, is {quoted(head)}. Write a word's id, 0 or _."
            )
        parent = int(head) if head else None
        if parent and parent > self.last_parent[0]:
            self.last_parent = (parent, self.source.line)
        entity, speaker, kept = "", self.speaker, []
        for item in misc.split("|") if misc else ():
            if item.startswith("Entity="):
                entity += item.removeprefix("Entity=")
            elif item.startswith("Speaker="):
                speaker = item.removeprefix("Speaker=") or None
            elif item.startswith("MentionSpan="):
                raise self.source.error(
                    "MentionSpan belongs to CorefUD 0.x. Use release 1.0 or later, "
                    "which marks mentions with Entity."
                )
            else:
                kept.append(item)
        misc = "|".join(kept) or None
        return Token(
            cells[1], lemma, upos, xpos, feats, parent, deprel, deps, misc, speaker
        ), entity

    def end_sentence(self) -> None:
        words = len(self.tokens) - self.start
        if not words:
            return
        if self.last_parent[0] > words:
            raise self.source.error(
                f"HEAD is {self.last_parent[0]}, but the sentence ends at word {words}. "
                "Check that the file is not cut short.",
                self.last_parent[1],
            )
        tokens = self.tokens[self.start :]
        if all(not token.parent and token.deprel is None for token in tokens):
            self.tokens[self.start :] = [replace(token, parent=None) for token in tokens]
        self.sentences.append(
            Sentence(
                self.start,
                len(self.tokens),
                self.sentence_id,
                tuple(self.comments),
                tuple(self.multiwords),
                tuple(self.empty_nodes),
            )
        )
        self._start_sentence()

    def finish(self, following: "_Builder | None" = None) -> Iterator[Document | Unreadable]:
        """The document, unless it has no rows. Comments below its last row go to the next one."""
        try:
            self.end_sentence()
            if following:
                following.comments, following.sentence_id = self.comments, self.sentence_id
            if self.tokens or self.empty_nodes:
                yield self._document()
        except FormatError as error:
            yield Unreadable(self.name, error)

    def _document(self) -> Document:
        if self.empty_nodes:
            raise self.source.error("the last sentence has an empty node but no word. Add one.")
        if self.name is None:
            self.source.warn_if_huge(len(self.tokens), "# newdoc id = NAME")
        return Document(
            self.name or self.source.made_up_id(),
            tuple(self.tokens),
            tuple(self.sentences),
            self.entities.finish(),
            genre=self.genre,
            format="corefud",
            named=bool(self.name),
            entity_fields=self.fields,
        )
