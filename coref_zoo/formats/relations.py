"""Gathers an annotation tool's spans into chains, by those of its relations that are coreference.

Projects name their relations as they like. Unless the user lists them, the usual names count,
in any letter case. So does any name in a layer that is made for coreference, but for bridging,
split antecedents and their kin.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from coref_zoo.formats.source import Source, quoted

UNLABELLED = "unlabelled"

_COREFERENCE = re.compile(
    rf"{UNLABELLED}|.*(coref|anaphor|cataphor|кореф|анафор).*|ana|cata|appos(ition|itive)?"
    r"|ident(ity|ical)?|same(as|entity)?|equiv(alent|alence)?|alias|antecedent|refers?to"
)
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


def linked(spans: Iterable[str], relations: Iterable[Relation], source: Source) -> list[set[str]]:
    """The ids of each chain's spans. A span that nothing links is a chain of its own."""
    from scipy.cluster.hierarchy import DisjointSet  # slow to import

    chains = DisjointSet(spans)
    source.check_size(mentions=len(chains))
    for relation in relations:
        if not is_coreference(relation, source):
            source.findings.other_relations["+".join(relation.names)] += 1
            continue
        for end in relation.ends:
            if end not in chains:
                source.bad_mention(
                    f"a relation points to the span {quoted(end)}, which is not there",
                    relation.line,
                )
        ends = [end for end in relation.ends if end in chains]
        for end in ends[1:]:
            chains.merge(ends[0], end)
            source.findings.links += 1
    return chains.subsets()
