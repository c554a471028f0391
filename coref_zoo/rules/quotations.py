"""Puts the "I" of a quotation in a narrative into the chain of its speaker."""

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.cues import Cues
from coref_zoo.discourse.exchanges import attribute
from coref_zoo.discourse.quotations import Quotation
from coref_zoo.document import Span
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link


def link_quoted_i(analysis: Analysis, links: list[Link]) -> list[Link]:
    quotations = analysis.narrative_quotations
    if not any(_first_persons(analysis, quotation) for quotation in quotations):
        return links
    chains = Chains(links)

    def chain_of(span: Span | None) -> int | None:
        return None if span is None else chains.chain_of[chains.index_of[span]]

    cues = Cues(analysis.traits, quotations, chains.spans, chains.reported, chains.type_of)
    for speech in attribute(quotations, cues, chain_of):
        spans = (span for one in speech.quotations for span in _first_persons(analysis, one))
        for index in (chains.index_of[span] for span in spans if span in chains.index_of):
            if speech.speaker is not None:
                chains.place({index: speech.speaker})
            elif (antecedent := chains.antecedents[index]) is not None:
                chains.chain_of[index] = chains.chain_of[antecedent]  # wherever that has gone
    return chains.relinked()


def _first_persons(analysis: Analysis, quotation: Quotation) -> list[Span]:
    """Each "I", "me" and "my" that is the quotation's own, and not of one within it."""
    return [
        (word, word)
        for word in quotation.words
        if (pronoun := analysis.language.pronoun_at(analysis.document, word))
        if (pronoun.person, pronoun.number) == ("1", "Sing") and word not in quotation.nested
    ]
