"""Answers with given entities."""

import coref_zoo

_TYPES = {"org": "organization", "place": "place", "other": "other", "untyped": None}
_GENDERS = {"he": "masculine", "she": "feminine"}


def answer(id, *entities, **keys):
    """An entity is `Name|Alias`, and then perhaps `/org`, `/she` or the like, and `=known-id`."""
    found = []
    for cluster, entity in enumerate(entities):
        entity, _, known = entity.partition("=")
        names, _, kind = entity.partition("/")
        name, *aliases = names.split("|")
        found.append(
            {"cluster": cluster, "type": _TYPES.get(kind, "person"), "count": 2, "name": name}
            | {"aliases": aliases, "gender": _GENDERS.get(kind), "id": known or None}
        )
    return {"id": id, "entities": found} | keys


def places(entities):
    return {e.id: [(one["document"], one["cluster"]) for one in e.clusters] for e in entities}


def groups(*documents):
    """The documents that each document's first entity is joined with, by their numbers."""
    answers = [answer(number, *one.split("; ")) for number, one in enumerate(documents)]
    found = places(coref_zoo.link(answers)).values()
    return [own for each in found if (own := [number for number, cluster in each if not cluster])]
