"""Sorts the clusters of one story into its entities, by the groups of their names."""

from collections import Counter, defaultdict
from itertools import groupby
from operator import itemgetter

from coref_zoo.collection.answers import NamedCluster
from coref_zoo.collection.evidence import Evidence
from coref_zoo.collection.grouping import group_names
from coref_zoo.collection.name_forms import NameForm
from coref_zoo.lang import get_language

Placed = tuple[int, NamedCluster]  # a document's number, and one of its clusters


def cast_of(story: list[Placed]) -> list[list[Placed]]:
    """The clusters of each entity."""
    members = []
    if story and story[0][0] == story[-1][0]:
        # Within one document the model has judged the things, and the people with unlike names.
        people = [one for one in story if one[1].type == "person"]
        uses = Counter(word for _, cluster in people for word in _words(cluster))
        namesakes = {one.cluster for _, one in people if any(uses[w] > 1 for w in _words(one))}
        members = [[one] for one in story if one[1].cluster not in namesakes]
        story = [one for one in story if one[1].cluster in namesakes]
    return members + _by_names(story) if story else members


def _words(cluster: NamedCluster) -> set[str]:
    return {word for form in cluster.names.values() for word in form.words}


def _by_names(story: list[Placed]) -> list[list[Placed]]:
    """A cluster goes where most of its names do."""
    groups = group_names(_evidence(story), get_language(story[0][1].language))
    group_of = {form: number for number, group in enumerate(groups) for form in group}
    members = defaultdict(list)
    for document, cluster in story:
        votes = Counter(group_of[_meant(one.form, cluster)] for one in cluster.sightings)
        members[votes.most_common(1)[0][0]].append((document, cluster))
    return list(members.values())


def _evidence(story: list[Placed]) -> Evidence:
    evidence = Evidence()
    for document, placed in groupby(story, itemgetter(0)):
        sightings = [(one, cluster) for _, cluster in placed for one in cluster.sightings]
        for (token, sentence, form), cluster in sorted(sightings, key=lambda one: one[0].token):
            evidence.add(form, document, token, sentence, cluster.cluster)
            if cluster.type:
                evidence.types[form][cluster.type] += 1
            if cluster.gender:
                evidence.genders[form][cluster.gender] += 1
    return evidence


def _meant(form: NameForm, cluster: NamedCluster) -> NameForm:
    """The cluster's name for a bare part of it, as `Lund` is of `Ida Lund`; or else the form."""
    name = next(iter(cluster.names.values()))
    return name if not form.title and set(form.words) <= set(name.words) else form
