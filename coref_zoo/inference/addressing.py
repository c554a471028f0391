"""Makes a model's links agree with what is known of a conversation.

A speaker's label, name and "I" are one entity, and so are an e-mail's addressee and its "you". Two
of those people are never one entity, and nobody is "he" or "she" to themselves or their hearer.
Every other mention keeps its antecedent, and goes with it.
"""

import numpy as np

from coref_zoo.document import Document, Span
from coref_zoo.inference.decisions import Decision, clusters_of
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.parties import Parties
from coref_zoo.inference.requests import Request
from coref_zoo.text.pronouns import pronoun

_CERTAIN, _LIKELY = 10.0, 3.0  # log odds
_REACH = 60  # words within which "he" or "she" goes on with one who was spoken of
_PERSON = {"person": 1.0}


def addressed(linked: Linked, request: Request) -> Linked:
    """What the model made of a document, with the rules above if it is a conversation."""
    document = request.document
    if not document.labels:
        return linked
    decisions = addressed_decisions(linked.decisions, document)
    types = linked.types | {span: _PERSON for span, _ in document.labels if linked.types}
    candidates = _candidates(linked, decisions) if request.details else None
    return linked._replace(decisions=decisions, antecedent_indices=candidates, types=types)


def addressed_decisions(decisions: list[Decision], document: Document) -> list[Decision]:
    decisions = _with_labels(decisions, document)
    chains = _Chains(document, decisions)
    return [chains.add(decision) for decision in decisions]


class _Chains:
    """Grows the chains in text order, and knows which of the people each is."""

    def __init__(self, document: Document, decisions: list[Decision]) -> None:
        self._document, self._parties = document, Parties(document)
        self._labels = dict(document.labels)
        chained = {span for cluster in clusters_of(decisions) for span in cluster}
        self._names = dict(self._parties.named([one.span for one in decisions], chained))
        self._first: dict[Span, Span] = {}  # of each mention's chain
        self._person_of: dict[Span, str] = {}  # by a chain's first mention
        self._latest: dict[str, Span] = {}  # each person's last mention
        self._spoken_of: dict[str, int] = {}  # where a sentence last had their name, "he" or "she"
        self._outsiders: dict[str | None, Span] = {}  # the last "he" or "she" that is none of them

    def add(self, decision: Decision) -> Decision:
        span = decision.span
        person, log_odds = self._identity(span)
        linked_to = self._person(decision.antecedent)
        if person in self._latest:
            is_agreed = linked_to == person
            decision = decision._replace(
                antecedent=decision.antecedent if is_agreed else self._latest[person],
                log_odds=max(log_odds, decision.log_odds) if is_agreed else log_odds,
            )
        elif person and (linked_to or not self._may_introduce(decision)):
            decision = decision._replace(antecedent=None, log_odds=log_odds)
        elif linked_to and not person:
            decision = self._checked(decision, linked_to)
        self._first[span] = self._first[decision.antecedent] if decision.antecedent else span
        if person:
            self._person_of[self._first[span]], self._latest[person] = person, span
        is_third = self._parties.grammatical_person(span) == 3
        if (is_third or span in self._names) and span not in self._labels:
            if found := self._person(span):
                self._spoken_of[found] = span[0]
            elif decision.antecedent:
                self._outsiders[self._gender(span)] = span
        return decision

    def _person(self, span: Span | None) -> str | None:
        return self._person_of.get(self._first[span]) if span else None

    def _identity(self, span: Span) -> tuple[str | None, float]:
        """Which of the people a mention is by rule, with the log odds of that."""
        token, grammatical = self._document.tokens[span[0]], self._parties.grammatical_person(span)
        if span in self._labels:
            return self._labels[span], _CERTAIN
        if grammatical == 1:
            return token.speaker, _CERTAIN
        if grammatical == 2:
            return token.addressee or self._parties.hearer(span[0]), _LIKELY
        return self._names.get(span), _CERTAIN

    def _may_introduce(self, decision: Decision) -> bool:
        """A person's first label follows only "you", or a phrase with their name."""
        if decision.span not in self._labels or decision.antecedent is None:
            return True
        own, earlier = (
            {word.lower() for word in self._document.words[start : end + 1]}
            for start, end in (decision.span, decision.antecedent)
        )
        return bool(own & earlier) or self._parties.grammatical_person(decision.antecedent) == 2

    def _checked(self, decision: Decision, person: str) -> Decision:
        """The model has linked to this person a mention that no rule identifies."""
        span = decision.span
        token, grammatical = self._document.tokens[span[0]], self._parties.grammatical_person(span)
        is_present = person in (token.speaker, token.addressee)
        if grammatical == 1 or (grammatical == 2 and is_present):
            return decision._replace(antecedent=None, log_odds=0.0)
        # A label tells who speaks. It does not bring them up, for a "he" to follow.
        is_topic = span[0] - self._spoken_of.get(person, -_REACH) < _REACH
        if grammatical != 3 or token.speaker is None or (is_topic and not is_present):
            return decision
        other = self._outsiders.get(self._gender(span))
        if other and span[0] - other[0] < _REACH:
            return decision._replace(antecedent=other, log_odds=0.0)
        if is_present or person == self._parties.hearer(span[0]):
            return decision._replace(antecedent=None, log_odds=0.0)
        return decision._replace(log_odds=min(decision.log_odds, 0.0))

    def _gender(self, span: Span) -> str | None:
        found = pronoun(self._document.words[span[0]])
        return found.features.get("Gender") if found else None


def _with_labels(decisions: list[Decision], document: Document) -> list[Decision]:
    """Each label is a mention, and takes the place of those that overlap it and no other label."""
    label_at = {word: span for span, _ in document.labels for word in range(span[0], span[1] + 1)}
    kept = {span: Decision(span, None, _CERTAIN, False) for span, _ in document.labels}
    moved: dict[Span, Span] = {}
    for decision in decisions:
        start, end = decision.span
        labels = {label_at[word] for word in range(start, end + 1) if word in label_at}
        if len(labels) == 1 and decision.span not in labels:
            moved[decision.span] = labels.pop()
        else:
            kept[decision.span] = decision
    result: list[Decision] = []
    for span, decision in sorted(kept.items()):
        antecedent = decision.antecedent and moved.get(decision.antecedent, decision.antecedent)
        is_earlier = antecedent is not None and antecedent < span
        result.append(decision._replace(antecedent=antecedent if is_earlier else None))
    return result


def _candidates(linked: Linked, decisions: list[Decision]) -> np.ndarray:
    """The model's candidates by their new numbers, and a last column for the antecedent."""
    index_of = {decision.span: index for index, decision in enumerate(decisions)}
    last = [index_of[decision.antecedent or decision.span] for decision in decisions]
    new = np.array([index_of.get(decision.span, -1) for decision in linked.decisions], dtype=int)
    width = linked.antecedent_indices.shape[1] if len(new) else 0
    table = np.repeat(np.array(last, dtype=np.int32)[:, None], width + 1, axis=1)
    if width:
        rows, old = new[new >= 0], new[linked.antecedent_indices[new >= 0]]
        table[rows, :width] = np.where(old >= 0, old, rows[:, None])
    return table
