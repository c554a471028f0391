"""One span for each mention, where a model offers both `poor Miss Taylor` and `Miss Taylor`."""

from collections import defaultdict

from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Document, Span
from coref_zoo.formats.zeros import Zero
from coref_zoo.inference.decisions import Decision, clusters_of
from coref_zoo.lang import get_language

# From this probability on, a span stays beside one with its head, as `Ida` does in `Tom and Ida`.
_SURE = 0.9


def without_rivals(
    passage: Passage,
    decisions: list[Decision],
    probabilities: list[float],
    zeros: list[Zero] | None = None,
) -> tuple[list[Decision], list[Zero] | None]:
    """Leaves out each span that loses to a rival. The rest of its chain stays together.

    `probabilities` are that each decision's span is a mention. A span that is left out keeps its
    place among the decisions, with no link to or from it.
    """
    probability_of = {one.span: p for one, p in zip(decisions, probabilities, strict=True)}
    chains = clusters_of(decisions)
    lost_to = _rivals_in_chains(chains, probability_of)
    left_out = lost_to.keys() | _lone_rivals(passage, chains, probability_of)
    decisions = [
        one._replace(antecedent=None, stands_alone=False) if one.span in left_out else one
        for one in _linked_past(decisions, chains, lost_to)
    ]
    if zeros is not None:
        zeros = [
            zero._replace(mention=lost_to[zero.mention]) if zero.mention in lost_to else zero
            for zero in zeros
        ]
    return decisions, zeros


def _rivals_in_chains(
    chains: list[list[Span]], probability_of: dict[Span, float]
) -> dict[Span, Span]:
    """Each span that starts or ends with a likelier one of its chain, and that one."""
    lost_to = {}
    for chain in chains:
        by_start: dict[int, Span] = {}
        by_end: dict[int, Span] = {}
        for span in sorted(chain, key=probability_of.__getitem__, reverse=True):
            start, end = span
            if winner := by_start.get(start) or by_end.get(end):
                lost_to[span] = winner
            else:
                by_start[start] = by_end[end] = span
    return lost_to


def _lone_rivals(
    passage: Passage, chains: list[list[Span]], probability_of: dict[Span, float]
) -> set[Span]:
    """The unsure singletons that start or end with a likelier mention, and have its head."""
    language, words = get_language(passage.language), passage.document.words

    def head(span: Span) -> int:
        """From the words alone, so that a corpus's trees tell nothing."""
        start, end = span
        phrase = Document.from_words([words[start : end + 1]])
        return start + language.find_head(phrase, 0, end - start)

    unsure = {chain[0] for chain in chains if len(chain) == 1 and probability_of[chain[0]] < _SURE}
    mentions = (span for chain in chains for span in chain)
    by_start, by_end = defaultdict[int, list[Span]](list), defaultdict[int, list[Span]](list)
    lost = set()
    for span in sorted(mentions, key=probability_of.__getitem__, reverse=True):
        start, end = span
        if span in unsure and any(head(span) == head(one) for one in by_start[start] + by_end[end]):
            lost.add(span)
        else:
            by_start[start].append(span)
            by_end[end].append(span)
    return lost


def _linked_past(
    decisions: list[Decision], chains: list[list[Span]], lost_to: dict[Span, Span]
) -> list[Decision]:
    """The same chains, in which no span that stays has a lost one as its antecedent."""
    decision_of = {one.span: one for one in decisions}
    place = {one.span: number for number, one in enumerate(decisions)}
    first_of: dict[Span, Span] = {}
    for chain in chains:
        staying = [span for span in chain if span not in lost_to]
        first_of |= dict.fromkeys(staying[1:], staying[0])

    def relinked(one: Decision) -> Decision:
        antecedent, log_odds = one.antecedent, one.log_odds
        while antecedent in lost_to:
            if place[lost_to[antecedent]] < place[one.span]:
                antecedent = lost_to[antecedent]
            else:
                lost = decision_of[antecedent]
                antecedent, log_odds = lost.antecedent, min(log_odds, lost.log_odds)
        return one._replace(antecedent=antecedent or first_of.get(one.span), log_odds=log_odds)

    return [relinked(one) if one.antecedent in lost_to else one for one in decisions]
