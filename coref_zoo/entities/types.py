"""The type of an entity, from the types of its mentions."""

from collections import Counter
from collections.abc import Iterable, Mapping

from coref_zoo.document import Mention

TYPES = ("person", "organization", "place", "other")

Votes = Mapping[str, float]  # the weight of one mention's vote for some of `TYPES`

_LABELS = {
    **dict.fromkeys(["person", "per"], "person"),
    **dict.fromkeys(["organization", "organisation", "org"], "organization"),
    **dict.fromkeys(["place", "location", "loc", "gpe"], "place"),
}


def annotated_type(mention: Mention) -> str | None:
    """CorefUD's `etype`, as one of `TYPES`."""
    label = dict(mention.fields).get("etype")
    return _LABELS.get(label.lower(), "other") if label else None


def chain_type(votes: Iterable[Votes]) -> str | None:
    """The type with the most votes of a chain's mentions."""
    total: Counter[str] = Counter()
    for one in votes:
        total.update(one)
    return total.most_common(1)[0][0] if total else None
