"""Gathers an annotation tool's spans into chains, by those of its relations that are coreference.

Projects name their relations as they like. Unless the user lists them, the usual names count,
in any letter case. So does any name in a layer that is made for coreference, but for bridging,
split antecedents and their kin.

A label that spans share is a relation too, named `labels`, if most spans have a numbered one such
as `Nora-0`. Appositions then link nothing: such a project may keep them apart, as LitBank does.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from coref_zoo.formats.counting import Mark
from coref_zoo.formats.findings import LABELLED
from coref_zoo.formats.source import Source, quoted

UNLABELLED = "unlabelled"
_LABELS = "labels"

_COREFERENCE = re.compile(
    rf"{UNLABELLED}|.*(coref|anaphor|cataphor|кореф|анафор).*|ana|cata|appos(ition|itive)?"
    rf"|ident(ity|ical)?|same(as|entity)?|equiv(alent|alence)?|alias|antecedent|refers?to|{_LABELS}"
)
_NUMBERED = re.compile(r"(.+[-_ #]|[ec]|entity|chain|cluster|coref|group)[0-9]+", re.IGNORECASE)
_NEAR_MISS = re.compile(
    r"bridg|split|associat|member|subset|superset|partof|partwhole|wholepart|meronym|^no[nt]"
)


class Relation(NamedTuple):
    names: tuple[str, ...]  # its labels, or UNLABELLED
    ends: tuple[str, ...]  # the ids of two spans or more
    line: int
    in_coreference_layer: bool = False


def is_coreference_name(name: str, in_coreference_layer: bool = False) -> bool:
    letters = re.sub(r"[\W_]", "", name.lower())
    if _NEAR_MISS.search(letters):
        return False
    return in_coreference_layer or _COREFERENCE.fullmatch(letters) is not None


def is_coreference(relation: Relation, source: Source) -> bool:
    if chosen := source.choices.relations:
        return any(name.lower() in chosen for name in relation.names)
    if relation.in_coreference_layer:
        return all(is_coreference_name(name, True) for name in relation.names)
    return any(map(is_coreference_name, relation.names))


def linked(marks: dict[str, Mark], relations: Iterable[Relation], source: Source) -> list[set[str]]:
    """The ids of each chain's spans. A span that nothing links is a chain of its own."""
    from scipy.cluster.hierarchy import DisjointSet  # slow to import

    source.check_size(mentions=len(marks))
    chains, chosen = DisjointSet(marks), source.choices.relations
    labelled = _by_label(marks, _LABELS in chosen)
    shared = {label: tuple(ids) for label, ids in labelled.items() if len(ids) > 1}
    for relation in (*relations, *(Relation((_LABELS,), ids, 0) for ids in shared.values())):
        is_apposition = relation.names[0].lower().startswith("appos")
        is_overruled = is_apposition and labelled and not chosen
        if is_overruled or not is_coreference(relation, source):
            source.findings.other_relations["+".join(relation.names)] += 1
            continue
        ends = [end for end in relation.ends if end in chains]
        for end in (end for end in relation.ends if end not in chains):
            problem = f"a relation points to the span {quoted(end)}, which is not there"
            source.bad_mention(problem, relation.line)
        for end in ends[1:]:
            chains.merge(ends[0], end)
            source.findings.links += 1
            source.findings.appositions += is_apposition
    for label in shared if not chosen or _LABELS in chosen else ():
        source.findings.note(LABELLED, label)
    # A mention may be marked twice: once with its chain's label, and once with its type.
    named = {id for ids in labelled.values() for id in ids}
    by_place = {marks[id].parts: id for id in marks if id in named}
    copies = {id for id in marks.keys() - named if marks[id].parts in by_place}
    for id in copies:
        chains.merge(id, by_place[marks[id].parts])
    return [ids - copies for ids in chains.subsets()]


def _by_label(marks: dict[str, Mark], are_chosen: bool) -> dict[str, list[str]]:
    """The spans of each label that names a chain. If the user says that labels do, any may."""
    places = {mark.parts for mark in marks.values()}
    tests: list[Callable[[str], object]] = [_NUMBERED.fullmatch, str.isdigit, bool]
    for names_a_chain in tests if are_chosen else tests[:1]:
        found = defaultdict(list)
        for id, mark in marks.items():
            for label in filter(names_a_chain, dict.fromkeys(mark.labels)):
                found[label].append(id)
        if 2 * len({marks[id].parts for ids in found.values() for id in ids}) > len(places):
            return found
    return {}
