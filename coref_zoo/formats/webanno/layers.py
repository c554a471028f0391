"""Finds mentions and relations in the annotation columns of WebAnno TSV.

Mentions are the elements of chain layers, and the spans of each layer that has coreference
relations. An export leaves out a layer that the document does not use. So a document with neither
takes its mentions from the project's own span layer, if it has just one.
"""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from coref_zoo.document import Span
from coref_zoo.formats.counting import Mark
from coref_zoo.formats.relations import UNLABELLED, Relation, is_coreference, is_coreference_name
from coref_zoo.formats.source import Source, quoted
from coref_zoo.formats.webanno.escapes import stacked, unescape

_BUILT_IN = ("de.tudarmstadt.", "org.dkpro.")
_NUMBERED = re.compile(r"(?<!\\)\[([0-9]+)\]$")
_ELEMENT = re.compile(r"(.*)->([0-9]{1,9})-([0-9]{1,9})")
_REFERENCE = re.compile(r"([0-9]+-[0-9.]+)(?:\[([0-9]+)_([0-9]+)\])?")


class Layer(NamedTuple):
    kind: str  # SP, CH or RL
    name: str
    features: list[str]
    column: int  # its first, among the annotation columns

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    def cells(self, unit: "Unit") -> list[str]:
        return unit.cells[self.column : self.column + len(self.features)]


class Unit(NamedTuple):
    """A word, or a part of one."""

    id: str
    chars: Span  # code points in the document's text
    cells: list[str]
    line: int


def annotation(
    layers: list[Layer], units: list[Unit], source: Source
) -> tuple[dict[str, Mark], list[Relation]]:
    marks: dict[str, Mark] = {}
    relations: list[Relation] = []
    span_layers = {layer.name: layer for layer in layers if layer.kind == "SP"}
    with_mentions = set()
    for layer in layers:
        if layer.kind == "CH":
            relations += _read_chains(layer, units, marks, source)
            continue
        if layer.kind == "RL":
            ends = [layer.features[-1].removeprefix("BT_")]
            found = _relations(layer, span_layers.get(ends[0]), units, source)
        else:
            ends, found = [layer.name, *layer.features], _slots(layer, span_layers, units)
        is_named = layer.kind == "RL" and is_coreference_name(layer.short_name)
        if is_named or any(is_coreference(relation, source) for relation in found):
            with_mentions.update(ends)
        relations += found
    own = [name for name in span_layers if not name.startswith(_BUILT_IN)]
    if not marks and not with_mentions and len(own) == 1:
        with_mentions.update(own)
    for name, layer in span_layers.items():
        if name in with_mentions:
            for unit in units:
                for id, labels in _spans(layer, unit):
                    _extend(marks, id, unit, labels)
    return marks, relations


def _extend(marks: dict[str, Mark], id: str, unit: Unit, labels: tuple[str, ...] = ()) -> None:
    mark = marks.get(id) or Mark((unit.chars,), unit.line, labels=labels)
    ((start, stop),) = mark.parts
    marks[id] = mark._replace(parts=((min(start, unit.chars[0]), max(stop, unit.chars[1])),))


def _spans(layer: Layer, unit: Unit) -> list[tuple[str, tuple[str, ...]]]:
    """Each span's id and values. In older files a feature without a value may be `_`."""
    cells = zip(layer.features, layer.cells(unit), strict=True)
    # A slot's column, which is named after a layer, holds the numbers of other spans.
    own = [stacked(cell) for name, cell in cells if "." not in name or name.startswith("ROLE_")]
    fullest = max(own, key=len, default=[])
    ids = (_span_id(layer.name, unit.id, _number(value)) for value in fullest)
    return [(id, _labels(own, index)) for index, id in enumerate(ids)]


def _slots(layer: Layer, span_layers: dict[str, Layer], units: list[Unit]) -> list[Relation]:
    """A link feature has two columns: the roles, with `;` between, and the spans that fill them."""
    relations = []
    for column, (name, target) in enumerate(pairwise(layer.features)):
        for unit in units if name.startswith("ROLE_") and target in span_layers else ():
            roles, fillers = map(stacked, layer.cells(unit)[column : column + 2])
            for own, others in zip(roles, fillers, strict=False):
                host = _span_id(layer.name, unit.id, _number(own))
                for role, filler in zip(own.split(";"), others.split(";"), strict=False):
                    if filler not in ("*", "_"):
                        ends = host, _span_id(target, _label(filler), _number(filler))
                        feature = name.partition(":")[2].partition("_")[0]
                        relations.append(Relation((_label(role) or feature,), ends, unit.line))
    return list({relation.ends + relation.names: relation for relation in relations}.values())


def _number(value: str) -> str | None:
    return match[1] if (match := _NUMBERED.search(value)) else None


def _span_id(layer: str, unit: str, number: str | None) -> str:
    name = layer.rpartition(".")[2]
    return f"{name} at {unit}" if number in (None, "0") else f"{name}[{number}]"


def _read_chains(
    layer: Layer, units: list[Unit], marks: dict[str, Mark], source: Source
) -> list[Relation]:
    """Adds the layer's mentions to `marks`. A mention's label is that of its link to the next."""
    if "referenceRelation" not in layer.features:
        raise source.error(f"the chain layer {quoted(layer.name)} has no referenceRelation.", 1)
    column = layer.features.index("referenceRelation")
    chains: dict[str, dict[int, tuple[str, str]]] = defaultdict(dict)
    for unit in units:
        for value in stacked(layer.cells(unit)[column]):
            if match := _ELEMENT.fullmatch(value):
                id = f"{layer.short_name} {match[2]}-{match[3]}"
                _extend(marks, id, unit)
                chains[match[2]][int(match[3])] = id, _label(match[1]) or UNLABELLED
            else:
                problem = f"the chain's link is {quoted(value)}, where one like '*->1-2' must be"
                source.bad_mention(problem, unit.line)
    return [
        Relation((label,), (id, following), marks[id].line, in_coreference_layer=True)
        for chain in chains.values()
        for (id, label), (following, _) in pairwise(chain[place] for place in sorted(chain))
    ]


def _relations(
    layer: Layer, base: Layer | None, units: list[Unit], source: Source
) -> list[Relation]:
    """A relation stands in its target's row, and its last column names its source."""
    base_name = layer.features[-1].removeprefix("BT_")
    rows = {unit.id: unit for unit in units}
    is_for_coreference = is_coreference_name(layer.short_name)

    def end(unit: str, number: str | None) -> str:
        there = _spans(base, rows[unit]) if base and unit in rows else []
        if number in (None, "0") and len(there) == 1:
            return there[0][0]
        return _span_id(base_name, unit, number)

    relations = []
    for unit in units:
        *features, references = map(stacked, layer.cells(unit))
        for index, reference in enumerate(references):
            if match := _REFERENCE.fullmatch(reference):
                names = _names(layer, _labels(features, index))
                ends = end(match[1], match[2]), end(unit.id, match[3])
                relations.append(Relation(names, ends, unit.line, is_for_coreference))
            else:
                problem = f"the relation's source is {quoted(reference)}, not one like '2-1[3_4]'"
                source.bad_mention(problem, unit.line)
    return relations


def _label(value: str) -> str:
    value = _NUMBERED.sub("", value)
    return "" if value in ("*", "_") else unescape(value)


def _labels(features: list[list[str]], index: int) -> tuple[str, ...]:
    """The values that the features have for one of a row's stacked annotations."""
    return tuple(filter(None, (_label(one[index]) for one in features if index < len(one))))


def _names(layer: Layer, labels: tuple[str, ...]) -> tuple[str, ...]:
    """A relation without a label goes by its layer's name. So does syntax, which has `appos`."""
    if labels and layer.short_name != "Dependency":
        return labels
    return (UNLABELLED if layer.short_name == "Relation" else layer.short_name,)
