"""Puts the "I" of a quotation in a narrative into the chain of its speaker."""

from collections import defaultdict
from collections.abc import Iterable

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.cues import Cues
from coref_zoo.discourse.exchanges import attribute
from coref_zoo.discourse.quotations import Quotation
from coref_zoo.discourse.speeches import People, Speech
from coref_zoo.discourse.traits import Role, Traits
from coref_zoo.document import Span
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link


def link_quoted_i(analysis: Analysis, links: list[Link]) -> list[Link]:
    quotations = analysis.narrative_quotations
    if not any(first_persons(analysis, quotation) for quotation in quotations):
        return links
    chains = Chains(links)
    cues = Cues(analysis.traits, quotations, chains.spans, chains.reported, chains.type_of)
    if not analysis.parts:  # in a long text, `same_name` has told the names apart
        _part_speakers(analysis, chains, filter(None, map(cues.speaker, quotations)))
    _part_owners(analysis, chains, cues, filter(None, map(cues.speaker, quotations)))
    speeches = attribute(quotations, cues, _people(analysis, chains, cues))
    overruled = {
        chains.index_of[speech.subject.mention]: speech.speaker.chain
        for speech in speeches
        if speech.subject and speech.speaker and speech.speaker != speech.subject
    }
    chains.place(overruled)
    for speech in speeches:
        spans = (span for one in speech.quotations for span in first_persons(analysis, one))
        for index in (chains.index_of[span] for span in spans if span in chains.index_of):
            if speech.speaker is not None:
                chains.place({index: speech.speaker.chain})
            elif (antecedent := chains.antecedents[index]) is not None:
                chains.chain_of[index] = chains.chain_of[antecedent]  # wherever that has gone
    return chains.relinked()


def speeches_of(analysis: Analysis, chains: Chains) -> list[Speech]:
    """Of all the quotations. In a known speaker's turn, only a remark tells who is quoted."""
    cues = Cues(analysis.traits, analysis.quotations, chains.spans, chains.reported, chains.type_of)
    people = _people(analysis, chains, cues)
    narrative = attribute(analysis.narrative_quotations, cues, people)
    in_turns = [
        Speech([quotation], subject := people.at(cues.speaker(quotation)), speaker=subject)
        for quotation in analysis.quotations
        if analysis.document.tokens[quotation.paragraph.start].speaker is not None
    ]
    return narrative + in_turns


def _people(analysis: Analysis, chains: Chains, cues: Cues) -> People:
    chain_of = dict(zip(chains.spans, chains.chain_of, strict=True))
    return People(analysis.traits, chain_of, chains.reported, cues.spoken, cues.is_person)


def _part_speakers(analysis: Analysis, chains: Chains, speakers: Iterable[Span]) -> None:
    """A model may join Ann and Bob through the "I" of each, so that placing an "I" would change
    nothing. Bob leaves that chain, with the mentions that follow him."""
    read = analysis.traits.read
    first_of: dict[int, Traits] = {}  # each chain's first speaker that has a name or a gender
    chain_of: defaultdict[frozenset[str], int] = defaultdict(chains.new_chain)  # by name
    moves = {}
    for span in speakers:
        index, own = chains.index_of[span], read(span)
        if own.name or own.gender:
            first = first_of.setdefault(chains.chain_of[index], own)
            antecedent = chains.links[index].antecedent
            is_through_i = antecedent and read(antecedent).role in (Role.ME, Role.QUOTED_ME)
            has_other_name = own.name and first.name and own.name.isdisjoint(first.name)
            if is_through_i and (has_other_name or {own.gender, first.gender} == {"Masc", "Fem"}):
                moves[index] = chain_of[own.name]
    chains.place_with_followers(moves, stays=lambda index: False)


def _part_owners(analysis: Analysis, chains: Chains, cues: Cues, speakers: Iterable[Span]) -> None:
    """In `said Tom's mother` or `said his mother`, the speaker is not Tom."""
    for start, end in speakers:
        index = chains.index_of[start, end]
        parts = ((start, last) for last in range(start, end) if (start, last) in chains.index_of)
        has_pronoun = analysis.language.pronoun(analysis.document.words[start])
        owners = (one for one in parts if cues.is_owner(one) or has_pronoun and one[1] == start)
        if any(chains.chain_of[chains.index_of[one]] == chains.chain_of[index] for one in owners):
            chains.detach([index], stays=lambda index: False)


def first_persons(analysis: Analysis, quotation: Quotation) -> list[Span]:
    """Each "I", "me" and "my" that is the quotation's own, and not of one within it."""
    return [
        (word, word)
        for word in quotation.words
        if (pronoun := analysis.language.pronoun_at(analysis.document, word))
        if (pronoun.person, pronoun.number) == ("1", "Sing") and word not in quotation.nested
    ]
