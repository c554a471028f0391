"""Makes a model's links agree with what is known of a conversation.

A speaker's label, name and "I" are one entity, and so are an e-mail's addressee and its "you". Two
of those people are never one entity. Every other mention keeps its antecedent, and goes with it.
"""

import numpy as np

from coref_zoo.document import Document, Span
from coref_zoo.inference.decisions import Decision, clusters_of
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.parties import Parties

_CERTAIN = 10.0  # log odds
_PERSON = {"person": 1.0}


def addressed(linked: Linked, document: Document) -> Linked:
    """What the model made of a document, with the rules above if it is a conversation."""
    if not document.labels:
        return linked
    decisions = addressed_decisions(linked.decisions, document)
    types = linked.types | {span: _PERSON for span, _ in document.labels if linked.types}
    return linked._replace(
        decisions=decisions, antecedent_indices=_candidates(linked, decisions), types=types
    )


def addressed_decisions(decisions: list[Decision], document: Document) -> list[Decision]:
    decisions, parties = _with_labels(decisions, document), Parties(document)
    known = _known_people(decisions, document, parties)
    chain_of: dict[Span, Span] = {}  # each mention's first mention
    person_of: dict[Span, str] = {}  # by a chain's first mention
    latest: dict[str, Span] = {}
    result = []
    for decision in decisions:
        span, antecedent, person = decision.span, decision.antecedent, known.get(decision.span)
        linked_to = person_of.get(chain_of[antecedent]) if antecedent else None
        if person in latest:
            antecedent = antecedent if linked_to == person else latest[person]
            decision = decision._replace(antecedent=antecedent, log_odds=_CERTAIN)
        elif linked_to and (person or _cannot_be(linked_to, span, document, parties)):
            decision = decision._replace(antecedent=None, log_odds=_CERTAIN if person else 0.0)
        chain_of[span] = chain_of[decision.antecedent] if decision.antecedent else span
        if person:
            person_of[chain_of[span]], latest[person] = person, span
        result.append(decision)
    return result


def _known_people(
    decisions: list[Decision], document: Document, parties: Parties
) -> dict[Span, str]:
    spans = [decision.span for decision in decisions]
    chained = {span for cluster in clusters_of(decisions) for span in cluster}
    known = dict(parties.named(spans, chained))
    for span in spans:
        token, person = document.tokens[span[0]], parties.grammatical_person(span)
        if name := token.speaker if person == 1 else token.addressee if person == 2 else None:
            known[span] = name
    return known | dict(document.labels)


def _cannot_be(person: str, span: Span, document: Document, parties: Parties) -> bool:
    """Nobody calls themselves "you" or "she", and an unknown speaker is no known one."""
    token, grammatical = document.tokens[span[0]], parties.grammatical_person(span)
    if grammatical == 1:
        return person != token.speaker
    return grammatical is not None and person in (token.speaker, token.addressee)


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
