"""Makes one chain of each named entity of a long text, from its first chapter to its last.

One wrong link would join two characters for good, so names do not follow links. They are grouped
by the evidence of the whole text, and every other mention goes with the name that it leads back to.
"""

from bisect import bisect_right
from itertools import pairwise

from coref_zoo.analysis import Analysis
from coref_zoo.collection.evidence import Evidence
from coref_zoo.collection.grouping import group_names
from coref_zoo.collection.name_forms import NameForm
from coref_zoo.discourse.cues import Cues
from coref_zoo.discourse.traits import Role
from coref_zoo.document import Span
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link
from coref_zoo.rules.names import find_names

_LONGEST_WAY = 20  # links that are followed from a short name to a fuller one


def join_names(analysis: Analysis, links: list[Link]) -> list[Link]:
    if not analysis.parts:
        return links
    chains = Chains(links)
    forms = find_names(analysis, chains)
    chain_of: dict[NameForm, int] = {}
    for group in group_names(evidence_of(analysis, chains, forms), analysis.language):
        chain_of |= dict.fromkeys(group, chains.new_chain())
    moves = {chains.index_of[span]: chain_of[meant(chains, forms, span)] for span in forms}
    # A chain that opens without a name goes with its first name: `a man ... he ... Mr. Lund`.
    openings = {chains.chain_of[index]: chain for index, chain in reversed(moves.items())}
    chains.chain_of = [openings.get(chain, chain) for chain in chains.chain_of]
    chains.place_with_followers(moves, stays=lambda index: False)
    return chains.relinked()


def evidence_of(analysis: Analysis, chains: Chains, forms: dict[Span, NameForm]) -> Evidence:
    evidence = Evidence()
    leads_to: dict[Span | None, NameForm] = {}  # each mention's nearest name, along its links
    for link, chain in zip(chains.links, chains.chain_of, strict=True):
        span = link.span
        if form := forms.get(span):
            leads_to[span] = form
            part = bisect_right(analysis.parts, span[0], key=lambda part: part.start)
            evidence.add(form, part, span[0], analysis.document.sentence_of(span[0]), chain)
            evidence.types[form].update(link.types)
        elif form := leads_to.get(link.antecedent):
            leads_to[span] = form
            traits = analysis.traits.read(span)
            if traits.role == Role.PRONOUN and traits.gender:
                evidence.genders[form][traits.gender] += 1
    quotations, mentions = analysis.narrative_quotations, chains.reported | forms.keys()
    cues = Cues(analysis.traits, quotations, chains.spans, mentions, chains.type_of)
    for quotation, answer in pairwise(quotations):
        if answer.follows(quotation) and (called := leads_to.get(cues.addressee(quotation))):  # noqa: SIM102
            if speaker := leads_to.get(cues.speaker(answer)):
                evidence.answers[called][speaker] += 1
    return evidence


def meant(chains: Chains, forms: dict[Span, NameForm], span: Span) -> NameForm:
    """The fuller name that a short one links to, as `Smith` does to `Jo Smith`; or else its own."""
    form, antecedent = forms[span], chains.antecedents[chains.index_of[span]]
    for _ in range(_LONGEST_WAY):
        if antecedent is None:
            break
        other = forms.get(chains.spans[antecedent])
        if other and (other != form or form.title):
            agrees = form.title in (None, other.title) and form.gender in (None, other.gender)
            return other if agrees and set(form.words) < set(other.words) else form
        antecedent = chains.antecedents[antecedent]
    return form
