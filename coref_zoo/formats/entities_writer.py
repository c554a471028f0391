"""Writes chains as CorefUD's `Entity` brackets, as udapi and the UD validator want them.

A file has one declaration: `eid-etype-head-other`, and then any further fields of its first
document. A later document's fields that are not among those go into `other`, as `name:value`.
Ids are unique in the file, and stay as they were where they are free.

A mention that has no head gets its highest word in the tree. With no tree, or from a CorefUD file,
the head is left unsaid, since a guess would pass for annotation. That is not possible where a
field follows it. A mention cannot go past its sentence, so one that does is cut to its head's.
"""

import re
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from itertools import groupby

from coref_zoo.document import Chain, Document, Mention, Node
from coref_zoo.formats import omissions
from coref_zoo.formats.brackets import Pair, crossing, join_brackets
from coref_zoo.formats.entities import ID_FIELDS, STANDARD_FIELDS
from coref_zoo.text.heads import find_head

_RESERVED = re.compile(r"[-()|\t\r\n]")
_RENAMED = {"entity": "etype"}  # as early releases of GUM call it
_Runs = list[tuple[int, int]]


class EntityWriter:
    """Holds what must last through a file: the ids in use, and the declared fields."""

    def __init__(self) -> None:
        self.fields: tuple[str, ...] = ()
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
        self.fields = self.fields or _declaration(document)
        self.renamed = {}
        pairs, bad = [], set()
        for whole in document.chains:
            chain = tuple(_within_a_sentence(mention, document) for mention in whole)
            lost[omissions.PAST_A_SENTENCE] += sum(
                a is not b for a, b in zip(chain, whole, strict=True)
            )
            entity = self._entity(chain)
            runs = [_runs(mention, document, places) for mention in chain]
            bad |= {(entity, number) for number in _interleaved(runs)}
            for number in sorted(range(len(chain)), key=lambda n: [-r[0] for r in runs[n]]):
                mention, parts = chain[number], runs[number]
                lost["second heads of mentions"] += max(len(mention.heads) - 1, 0)
                values = self._values(mention)
                is_needed = any(values.get(name) for name in self.fields[3:])
                if head := _head(mention, document, is_needed):
                    values["head"] = str(_position(places[head], parts))
                rest = "".join(f"-{values.get(name, '')}" for name in self.fields[1:]).rstrip("-")
                for part, (first, last) in enumerate(parts, 1):
                    label = entity if len(parts) == 1 else f"{entity}[{part}/{len(parts)}]"
                    pairs.append(Pair(first, last, label + rest, label, (entity, number)))
        left_out: set[Hashable] = {*bad, *crossing(pairs, may_touch=True)}
        lost[omissions.CROSSING] += len(left_out)
        cells = join_brackets([pair for pair in pairs if pair.mention not in left_out], "")
        return {nodes[place]: cell for place, cell in cells.items()}

    def _entity(self, chain: Chain) -> str:
        source = chain[0].entity or ""
        entity = f"e{source}" if source.isdigit() else source
        while entity in self._used or not re.fullmatch(r"[\w.]+", entity):
            self._counter += 1
            entity = f"e{self._counter}"
        self._used.add(entity)
        self.renamed[source] = entity
        return entity

    def _values(self, mention: Mention) -> dict[str, str]:
        """The mention's fields under the declared names, escaped."""
        values: dict[str, str] = {}
        others: list[str] = []
        for name, value in mention.fields:
            name = _RENAMED.get(name, name)
            if name == "other":
                others.insert(0, value)
            elif name in self.fields:
                values[name] = value
            else:
                others.append(f"{name}:{value.replace(',', '%2C')}")
        values["other"] = ",".join(others)
        return {
            name: _RESERVED.sub(lambda match: f"%{ord(match[0]):02X}", value)
            for name, value in values.items()
        }


def _declaration(document: Document) -> tuple[str, ...]:
    used = (name for mention in omissions.mentions_of(document) for name, _ in mention.fields)
    names = (_RENAMED.get(name, name) for name in (*document.entity_fields, *used))
    further = (name for name in names if name not in ID_FIELDS and re.fullmatch("[a-z]+", name))
    return tuple(dict.fromkeys([*STANDARD_FIELDS, *further]))


def _within_a_sentence(mention: Mention, document: Document) -> Mention:
    """The mention itself, or else its part in the sentence of its head or of its first word."""
    nodes = mention.nodes or (document.node_of(mention.start), document.node_of(mention.end))
    if nodes[0].sentence == nodes[-1].sentence:
        return mention
    head = mention.zero_head or (document.node_of(mention.heads[0]) if mention.heads else nodes[0])
    sentence = document.sentences[head.sentence]
    return replace(
        mention,
        start=max(mention.start, sentence.start),
        end=min(mention.end, sentence.stop - 1),
        nodes=tuple(node for node in mention.nodes if node.sentence == head.sentence),
    )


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


def _head(mention: Mention, document: Document, is_needed: bool) -> Node | None:
    if mention.zero_head:
        return mention.zero_head
    if mention.heads:
        return document.node_of(mention.heads[0])
    if mention.entity and not is_needed:
        return None
    first = mention.nodes[0] if mention.nodes else document.node_of(mention.start)
    if len(mention.nodes) == 1 or (not mention.nodes and mention.start == mention.end):
        return first
    ranked = sorted(
        (document.tokens[word].upos == "PUNCT", depth, node)
        for word in range(mention.start, mention.end + 1)
        if (depth := document.depths[word]) is not None
        and ((node := document.node_of(word)) in mention.nodes or not mention.nodes)
    )
    if ranked:
        return ranked[0][2]
    if not is_needed:
        return None
    return first if mention.nodes else document.node_of(find_head(document, *mention.span))


def _position(place: int, runs: _Runs) -> int:
    """A node's position among those of its mention, from 1."""
    return sum(min(last, place) - first + 1 for first, last in runs if first <= place) or 1
