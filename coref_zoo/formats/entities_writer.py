"""Writes chains as CorefUD's `Entity` brackets, with ids that are unique in the file.

Mentions that came from a CorefUD file keep their fields, and their ids where those are free.
Any other mention gets a head: its own, or else its highest word in the tree. With no tree, the
head of a mention of several words is left unsaid, since a guess would pass for annotation.
"""

import re
from collections import defaultdict
from collections.abc import Hashable
from itertools import groupby

from coref_zoo.document import Chain, Document, Mention, Node
from coref_zoo.formats import omissions
from coref_zoo.formats.brackets import Pair, crossing, join_brackets
from coref_zoo.formats.entities import ID_FIELDS, STANDARD_FIELDS

_RESERVED = re.compile(r"[-()|\t\r\n]")
_Runs = list[tuple[int, int]]


class EntityWriter:
    """Holds what must last through a file: the ids in use, and the fields last declared."""

    def __init__(self) -> None:
        self.fields: tuple[str, ...] = STANDARD_FIELDS
        self.renamed: dict[str, str] = {}  # the last document's ids: in its source -> as written
        self._used: set[str] = set()
        self._counter = 0

    def cells(self, document: Document, lost: omissions.Omissions) -> dict[Node, str]:
        """The value of `Entity` for each word or empty node that has one."""
        nodes = [document.node_of(word) for word in range(len(document.tokens))]
        for index, sentence in enumerate(document.sentences):
            nodes += [Node(index, word, sub) for word, sub, _ in sentence.empty_nodes]
        nodes.sort()
        places = {node: place for place, node in enumerate(nodes)}
        self._declare(document)
        self.renamed = {}
        pairs, bad = [], set()
        for chain in document.chains:
            entity = self._entity(chain)
            runs = [_runs(mention, document, places) for mention in chain]
            bad |= {(entity, number) for number in _interleaved(runs)}
            for number in sorted(range(len(chain)), key=lambda n: [-r[0] for r in runs[n]]):
                mention, parts = chain[number], runs[number]
                lost["second heads of mentions"] += max(len(mention.heads) - 1, 0)
                rest = self._fields(mention, _head(mention, document, parts, places))
                for part, (first, last) in enumerate(parts, 1):
                    label = entity if len(parts) == 1 else f"{entity}[{part}/{len(parts)}]"
                    pairs.append(Pair(first, last, label + rest, label, (entity, number)))
        left_out: set[Hashable] = {*bad, *crossing(pairs, may_touch=True)}
        lost[omissions.CROSSING] += len(left_out)
        cells = join_brackets([pair for pair in pairs if pair.mention not in left_out], "")
        return {nodes[place]: cell for place, cell in cells.items()}

    def _declare(self, document: Document) -> None:
        mentions = list(omissions.mentions_of(document))
        if not mentions:
            return
        declared = document.entity_fields
        is_as_read = all(m.entity and not (m.heads or m.zero_head) for m in mentions)
        if not declared or not ("head" in declared or is_as_read):
            declared = STANDARD_FIELDS
        names = dict.fromkeys([*declared, *(name for m in mentions for name, _ in m.fields)])
        self.fields = ("eid", *(name for name in names if name not in ID_FIELDS))

    def _entity(self, chain: Chain) -> str:
        source = chain[0].entity or ""
        entity = f"e{source}" if source.isdigit() else source
        while entity in self._used or not re.fullmatch(r"[\w.]+", entity):
            self._counter += 1
            entity = f"e{self._counter}"
        self._used.add(entity)
        self.renamed[source] = entity
        return entity

    def _fields(self, mention: Mention, head: int | None) -> str:
        """All that follows the id. The last field may hold hyphens."""
        values = dict(mention.fields, head=str(head or ""))
        cells = [
            _RESERVED.sub(lambda match: f"%{ord(match[0]):02X}", values.get(name, ""))
            for name in self.fields[1:]
        ]
        if cells and "%2D" not in values.get(self.fields[-1], ""):
            cells[-1] = cells[-1].replace("%2D", "-")
        while cells and not cells[-1]:
            cells.pop()
        return "".join(f"-{cell}" for cell in cells)


def _runs(mention: Mention, document: Document, places: dict[Node, int]) -> _Runs:
    """The first and last place of each unbroken part."""
    if not mention.nodes:
        return [(places[document.node_of(mention.start)], places[document.node_of(mention.end)])]
    numbered = enumerate(places[node] for node in mention.nodes)
    runs = (list(run) for _, run in groupby(numbered, key=lambda item: item[1] - item[0]))
    return [(run[0][1], run[-1][1]) for run in runs]


def _interleaved(mentions: list[_Runs]) -> set[int]:
    """The discontinuous mentions of a chain whose parts a reader would give to another."""
    openings = sorted(
        (first, -last, [-run[0] for run in runs], number, part)
        for number, runs in enumerate(mentions)
        if len(runs) > 1
        for part, (first, last) in enumerate(runs)
    )
    waiting: dict[tuple[int, int], list[int]] = defaultdict(list)
    bad = set()
    for *_, number, part in openings:
        parts = len(mentions[number])
        if part:
            if waiting[part, parts][-1] != number:
                bad.add(number)
            waiting[part, parts].remove(number)
        waiting[part + 1, parts].append(number)
    return bad


def _head(mention: Mention, document: Document, runs: _Runs, places: dict[Node, int]) -> int | None:
    """The head's position among the mention's nodes, from 1."""
    if mention.zero_head:
        head = mention.zero_head
    elif mention.heads:
        head = document.node_of(mention.heads[0])
    elif mention.entity:
        return None
    elif runs[0][0] == runs[-1][1]:
        return 1
    else:
        words = range(mention.start, mention.end + 1)
        ranked = sorted(
            (document.tokens[word].upos == "PUNCT", depth, node)
            for word in words
            if (depth := document.depths[word]) is not None
            and ((node := document.node_of(word)) in mention.nodes or not mention.nodes)
        )
        if not ranked:
            return None
        head = ranked[0][2]
    place = places[head]
    return sum(min(last, place) - first + 1 for first, last in runs if first <= place) or None
