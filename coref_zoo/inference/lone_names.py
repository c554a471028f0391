"""Keeps the proper names that a model found and linked to nothing."""

from itertools import groupby

from coref_zoo.analysis import Analysis
from coref_zoo.document import Span
from coref_zoo.inference.decisions import clusters_of
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.rules import Link
from coref_zoo.rules.names import read_names


def with_lone_names(analysis: Analysis, links: list[Link]) -> list[Link]:
    """Each such name stands alone, unless it overlaps a name that is reported already."""
    reported = {span for cluster in clusters_of(links) for span in cluster}
    link_of = {link.span: link for link in links}
    names = _proper_names(analysis, links)

    # A model may offer `Tom Lund and Eva Holm`, and neither of the two.
    members: dict[Span, Link] = {}
    for span, name in list(names.items()):
        runs = _capitalised_runs(analysis.document.words, name)
        if name.number == "Plur" and len(runs) > 1:
            del names[span]
            members |= {run: Link(run, None, link_of[span].probability) for run in runs}
    if new := [link for span, link in members.items() if span not in link_of]:
        names |= _proper_names(analysis, new)

    def precedence(span: Span) -> tuple[bool, int, int]:
        """Of the many spans around one name, the tightest that has all of it is kept."""
        return span not in reported, -len(places_of(names[span])), span[1] - span[0]

    taken: set[int] = set()
    for span in sorted(names, key=precedence):
        if span in reported:
            taken.update(places_of(names[span]))
        elif taken.isdisjoint(places_of(names[span])):
            taken.update(places_of(names[span]))
            link_of[span] = (link_of.get(span) or members[span])._replace(stands_alone=True)
    return sorted(link_of.values(), key=lambda link: link.span)


def _proper_names(analysis: Analysis, links: list[Link]) -> dict[Span, MentionName]:
    return {span: name for span, name in read_names(analysis, links).items() if name.is_proper}


def places_of(name: MentionName) -> range:
    start, end = name.span or name.mention
    return range(start, end + 1)


def _capitalised_runs(words: list[str], name: MentionName) -> list[Span]:
    """A hyphen or a stop does not end a run."""
    groups = groupby(
        places_of(name), lambda index: words[index][0].isupper() or words[index] in "-."
    )
    runs = [list(group) for is_name, group in groups if is_name]
    return [(run[0], run[-1]) for run in runs]
