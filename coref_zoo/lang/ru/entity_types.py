"""The types of Russian mentions, from natasha's tagger of names."""

from collections.abc import Iterable

from coref_zoo.document import Document, Span
from coref_zoo.lang.language import Language
from coref_zoo.lang.ru import morphology

_TYPES = {"PER": "person", "ORG": "organization", "LOC": "place"}
_HINT = 0.5  # the vote of `я`, `ты` or a title for a person; a name's vote is 1


def type_votes(
    document: Document, spans: Iterable[Span], language: Language
) -> dict[Span, dict[str, float]]:
    votes: dict[Span, dict[str, float]] = {}
    heads: dict[Span, int] = {}  # of the mentions that may be names
    for span in spans:
        head = language.find_head(document, *span)
        title = language.titles.get(document.tokens[head].lemma or "")
        pronoun = language.pronoun(document.words[head])
        if (title and title.is_trained) or (pronoun and pronoun.person in ("1", "2")):
            votes[span] = {"person": _HINT}
        elif not pronoun:
            heads[span] = head
    sentences = [
        document.sentences[n] for n in sorted(set(map(document.sentence_of, heads.values())))
    ]
    found = morphology.name_labels([document.words[one.start : one.stop] for one in sentences])
    labels = {
        word: label
        for sentence, own in zip(sentences, found, strict=True)
        for word, label in enumerate(own, sentence.start)
    }
    for span, head in heads.items():
        quoted = labels.get(head + 2) if _has_quoted_name(document, head, span[1]) else None
        if label := labels[head] or quoted:
            votes[span] = {_TYPES[label]: 1.0}
    return votes


def _has_quoted_name(document: Document, head: int, end: int) -> bool:
    """Whether a name in quotation marks follows the head, and names it: `компания «Нева»`."""
    is_quoted = head + 2 <= end and document.words[head + 1] in ("«", '"', "“", "„")
    return is_quoted and document.tokens[head].features.get("Animacy") != "Anim"
