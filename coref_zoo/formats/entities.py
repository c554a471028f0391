"""Reads CorefUD's mentions from the `Entity` attribute of MISC.

`(e1-person-2` opens a mention of entity e1, `e1)` closes it and `(e1-person-1)` does both.
Brackets are read from left to right. `# global.Entity` names the fields between the hyphens:
`eid` (or GUM's `GRP`) is the entity, and `head` counts from 1 through the mention's words and
empty nodes. `e1[2/3]` is the second of three parts of a discontinuous mention.
Entities never reach across documents, whatever their ids.
"""

import re
from dataclasses import dataclass, field

from coref_zoo.document import Chain, Mention, Node
from coref_zoo.formats.brackets import OpenBrackets, split_brackets
from coref_zoo.formats.source import Source, is_number, quoted

STANDARD_FIELDS = ("eid", "etype", "head", "other")
ID_FIELDS = ("eid", "GRP")
_PART = re.compile(r"(.+)\[([0-9]{1,6})/([0-9]{1,6})\]")


@dataclass
class _Draft:
    """A mention whose brackets are still being read."""

    entity: str
    line: int
    parts: int
    values: dict[str, str]
    opened: int = 0
    ranges: list[range] = field(default_factory=list)  # places among the words and empty nodes


class EntityReader:
    """Collects the chains of one document."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._nodes: list[Node] = []
        self._words: list[int] = []  # for each node, its word or the nearest one in its sentence
        self._drafts: list[_Draft] = []
        self._unfinished: dict[tuple[str, int, int], list[_Draft]] = {}
        self._brackets: OpenBrackets[tuple[_Draft | None, int]] = OpenBrackets(source)

    def add(self, node: Node, sentence_start: int, entity: str, names: tuple[str, ...]) -> None:
        place = len(self._nodes)
        self._nodes.append(node)
        self._words.append(sentence_start + max(node.word - 1, 0))
        self._source.check_size(tokens=place + 1)
        for opens, label, closes in split_brackets(entity) if entity else ():
            if opens:
                values = dict(zip(names, label.split("-", len(names) - 1), strict=False))
                key = next((name for name in ID_FIELDS if name in names), names[0])
                label = values.pop(key, "")
            if not label or not (opens or closes):
                self._source.bad_mention(
                    f"Entity is {quoted(entity)}, where brackets such as '(e1', 'e1)' or '(e1)' "
                    "must be"
                )
                continue
            if opens:
                self._brackets.open(label, (self._draft(label, values), place))
            if closes:
                draft, first = self._brackets.close(label) or (None, 0)
                if draft:
                    draft.ranges.append(range(first, place + 1))

    def _draft(self, label: str, values: dict[str, str]) -> _Draft | None:
        """The mention that an opening bracket starts or continues."""
        match = _PART.fullmatch(label)
        entity, part, parts = (match[1], int(match[2]), int(match[3])) if match else (label, 1, 1)
        if part == 1 and parts:
            draft = _Draft(entity, self._source.line, parts, {})
            self._drafts.append(draft)
        elif waiting := self._unfinished.get((entity, part, parts)):
            draft = waiting.pop()
        else:
            self._source.bad_mention(f"the part {quoted(label)} follows no earlier part")
            return None
        draft.opened = part
        draft.values.update((name, value) for name, value in values.items() if value)
        if part < parts:
            self._unfinished.setdefault((entity, part + 1, parts), []).append(draft)
        return draft

    def finish(self) -> tuple[Chain, ...]:
        self._brackets.finish()
        chains: dict[str, list[Mention]] = {}
        for draft in self._drafts:
            if draft.opened < draft.parts:
                label = f"{draft.entity}[{draft.opened + 1}/{draft.parts}]"
                self._source.bad_mention(f"the part {quoted(label)} never comes", draft.line)
            elif len(draft.ranges) == draft.parts and (mention := self._mention(draft)):
                chains.setdefault(draft.entity, []).append(mention)
        return tuple(map(tuple, chains.values()))

    def _mention(self, draft: _Draft) -> Mention | None:
        nodes, words = self._nodes, self._words
        places = draft.ranges[0] if draft.parts == 1 else sorted(set().union(*draft.ranges))
        heads: tuple[int, ...] = ()
        zero_head = None
        if head := draft.values.pop("head", None):
            if not is_number(head) or not 1 <= int(head) <= len(places):
                self._source.bad_mention(
                    f"the head of a mention of {quoted(draft.entity)} is {quoted(head)}, "
                    f"where a number from 1 to {len(places)} must be",
                    draft.line,
                )
                return None
            place = places[int(head) - 1]
            heads, zero_head = ((), nodes[place]) if nodes[place].sub else ((words[place],), None)
        first, last = places[0], places[-1]
        listed: tuple[Node, ...] = ()
        if zero_head or nodes[first].sub or nodes[last].sub or last - first >= len(places):
            listed = tuple(nodes[place] for place in places)
            real = [place for place in places if not nodes[place].sub] or [first]
            first, last = real[0], real[-1]
        fields = tuple(draft.values.items())
        return Mention(words[first], words[last], heads, listed, zero_head, fields, draft.entity)
