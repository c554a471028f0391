"""Reads the named clusters of one result, as JSON."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from coref_zoo.collection.name_forms import NameForm, Words, form_of, is_personal
from coref_zoo.lang import by_alphabet, get_language

_LONGEST_MENTION = 6  # tokens; a longer one is more than a name
_GENDERS = {"masculine": "Masc", "feminine": "Fem"}


class Sighting(NamedTuple):
    """One mention that is a name."""

    token: int
    sentence: int
    form: NameForm


class NamedCluster(NamedTuple):
    """A cluster that has a proper name. `names` has that one first, and then its aliases."""

    cluster: int
    id: str | None  # of the known or earlier entity that it is
    names: dict[str, NameForm]
    type: str | None
    gender: str | None  # Masc or Fem, of a person
    mentions: int
    language: str
    sightings: list[Sighting]


def named_clusters(answer: Mapping[str, Any]) -> list[NamedCluster]:
    mentions = defaultdict(list)
    for mention in answer.get("mentions", ()):
        mentions[mention["cluster"]].append(mention)
    starts = answer.get("sentence_starts", ())
    read = (named_cluster(entity, answer.get("language")) for entity in answer["entities"])
    found = list(filter(None, read))
    # A cluster's aliases leave out a name that another cluster has more often. It is evidence too.
    known = {form.words for named in found for form in named.names.values()}
    sighted = (_sightings(named, mentions[named.cluster], starts, known) for named in found)
    return [
        named._replace(sightings=sightings or named.sightings)
        for named, sightings in zip(found, sighted, strict=True)
    ]


def named_cluster(entity: Mapping[str, Any], code: str | None) -> NamedCluster | None:
    """From an entity's own keys. Its names are sighted once, far from those of any other."""
    name, id, kind = entity["name"] or "", entity.get("id"), entity.get("type")
    id = None if id is None else str(id)  # a known entity's may be a number
    language = get_language(code) if code else by_alphabet(name)
    gender = _GENDERS.get(entity.get("gender") or "")
    is_person = is_personal(name, kind, gender, language)
    forms = {one: form_of(one, is_person, language) for one in (name, *entity.get("aliases", ()))}
    is_group = is_person and entity.get("number") == "plural"  # `the Lunds`, `Ida and Tom`
    if id is None and (forms[name] is None or is_group):
        return None
    names = {one: form or NameForm(None, (one,)) for one, form in forms.items() if form or id}
    cluster = int(entity["cluster"])
    sightings = [Sighting(1000 * cluster, cluster, form) for form in names.values()]
    kind, gender = ("person", gender) if is_person else (kind, None)
    return NamedCluster(
        cluster, id, names, kind, gender, int(entity["count"]), language.code, sightings
    )


def _sightings(
    named: NamedCluster, mentions: list[Mapping[str, Any]], starts: list[int], known: set[Words]
) -> list[Sighting]:
    """A name that no mention spells, as a Russian one in another case, is sighted at the first."""
    if not mentions:
        return []
    language = get_language(named.language)
    endings = tuple(language.words.possessive_endings)
    found = []
    for mention in mentions:
        (start, end), text = mention["span"], mention["text"]
        if end - start < _LONGEST_MENTION and not text.islower():
            text = text[:-2] if text.endswith(endings) and not text[-2:].isalpha() else text
            form = form_of(text, named.type == "person", language)
            if form and form.words in known:
                found.append((start, form))
    seen = {form for _, form in found}
    found += [(mentions[0]["span"][0], form) for form in named.names.values() if form not in seen]
    return [Sighting(start, bisect_right(starts, start), form) for start, form in found]
