"""The type of an entity, from the types of its mentions."""

from collections import Counter
from collections.abc import Iterable, Mapping

from coref_zoo.document import Document, Mention, Span
from coref_zoo.entities.words import TITLES
from coref_zoo.lang.ru import morphology as russian
from coref_zoo.text.heads import find_head
from coref_zoo.text.pronouns import pronoun

TYPES = ("person", "organization", "place", "other")

Votes = Mapping[str, float]  # for each of some of `TYPES`

_LABELS = {
    **dict.fromkeys(["person", "per"], "person"),
    **dict.fromkeys(["organization", "organisation", "org"], "organization"),
    **dict.fromkeys(["place", "location", "loc", "gpe"], "place"),
}
_HINT = 0.5  # the vote of `я`, `ты` or a title for a person; a name's vote is 1


def annotated_type(mention: Mention) -> str | None:
    """CorefUD's `etype`, as one of `TYPES`."""
    label = dict(mention.fields).get("etype")
    return _LABELS.get(label.lower(), "other") if label else None


def chain_type(votes: Iterable[Votes]) -> str | None:
    total: Counter[str] = Counter()
    for one in votes:
        total.update(one)
    return total.most_common(1)[0][0] if total else None


def russian_votes(document: Document, spans: Iterable[Span]) -> dict[Span, Votes]:
    """From natasha's tagger of names, so a chain with no name mostly has no type.

    The document needs tags, by which a mention's head is found.
    """
    labels: dict[int, list[str | None]] = {}  # of the words of each sentence that has a mention
    votes: dict[Span, Votes] = {}
    for span in spans:
        head = find_head(document, *span)
        number = document.sentence_of(head)
        sentence = document.sentences[number]
        if document.tokens[head].lemma in TITLES:
            votes[span] = {"person": _HINT}
            continue
        if found := pronoun(document.words[head]):
            if found.features.get("Person") in ("1", "2"):
                votes[span] = {"person": _HINT}
            continue
        if number not in labels:
            labels[number] = russian.name_labels(document.words[sentence.start : sentence.stop])
        if label := _label_of(document, head, span[1], labels[number][head - sentence.start :]):
            votes[span] = {_LABELS[label.lower()]: 1.0}
    return votes


def _label_of(document: Document, head: int, end: int, labels: list[str | None]) -> str | None:
    """The head's label, or that of a name in quotes right after it: `компания «Нева»`."""
    is_quoted = head + 2 <= end and document.words[head + 1] in ("«", '"', "“", "„")
    if labels[0] or not is_quoted or "Animacy=Anim" in (document.tokens[head].feats or ""):
        return labels[0]
    return labels[2] if len(labels) > 2 else None
