"""Makes one chain of each character of a long text, from its first chapter to its last.

One wrong link would join two characters for good, so names do not follow links. They are grouped
by the evidence of the whole text, and every other mention goes with the name that it leads back to.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from coref_zoo.discourse.quotations import Turn
from coref_zoo.document import Span
from coref_zoo.entities.cast import cast_of
from coref_zoo.entities.cues import Cues
from coref_zoo.entities.name_forms import Evidence, Form
from coref_zoo.entities.traits import Role, TraitReader
from coref_zoo.inference.books.descriptions import join_descriptions
from coref_zoo.inference.books.names import find_names
from coref_zoo.inference.books.narrator import narrators_mentions, narrators_names
from coref_zoo.inference.chains import LIKELY, SURE, Chains
from coref_zoo.inference.linker import Linked

_LONGEST_WAY = 20  # links that are followed from a short name to a fuller one


def link_characters(
    reader: TraitReader, language: str, linked: Linked, turns: Sequence[Turn]
) -> Linked:
    linked, forms_by_span = find_names(reader, linked)
    chains = Chains(linked)
    forms = {chains.index_of[span]: form for span, form in sorted(forms_by_span.items())}
    spoken = {token for turn in turns for piece in turn.pieces for token in piece}
    evidence, leads_to = _evidence(reader, chains, forms)
    mentions = chains.reported | forms_by_span.keys()
    cues = Cues(reader, language, chains.spans, mentions, linked.types, spoken)
    for turn, answer in pairwise(turns):
        called, speaker = cues.addressee(turn), cues.reporter(answer)
        if called in leads_to and speaker in leads_to and answer.follows(turn):
            evidence.answers[leads_to[called]][leads_to[speaker]] += 1
    cast = cast_of(evidence)
    chain_of: dict[Form, int] = {}
    for entity in cast:
        chain_of |= dict.fromkeys(entity, chains.new_chain())
    fixed = {index: chain_of[_meant(chains, forms, index)] for index in forms}
    if selves := narrators_mentions(reader, chains.spans, spoken):
        narrator = chains.new_chain()
        names = {chains.spans[index]: chain for index, chain in fixed.items()}
        heard = [chains.spans[index] for index in selves]
        own = narrators_names(reader.document, names, heard, spoken, forms_by_span)
        fixed = {index: narrator if chain in own else chain for index, chain in fixed.items()}
        fixed |= dict.fromkeys(selves, narrator)
    fixed = _with_speakers(reader, chains, fixed)

    # A chain that opens without a name goes with its first: `a man ... he ... Mr. Lund`.
    opening: dict[int, int] = {}
    for index in sorted(fixed):
        opening.setdefault(chains.chain_of[index], fixed[index])
    for index, antecedent in enumerate(chains.antecedents):
        if index in fixed:
            chains.move(index, fixed[index], SURE)
        elif antecedent is not None:
            chains.move(index, chains.chain_of[antecedent], LIKELY)
        else:
            chains.move(index, opening.get(index, index), LIKELY)
    join_descriptions(reader.document, language, chains, set(fixed.values()))
    return chains.relinked()


def _with_speakers(reader: TraitReader, chains: Chains, fixed: dict[int, int]) -> dict[int, int]:
    """A named speaker is one entity in every part, and takes the other forms of their name."""
    if not any(reader.speakers):
        return fixed
    of_speaker: defaultdict[str, int] = defaultdict(chains.new_chain)
    own = {}
    for index, span in enumerate(chains.spans):
        traits = reader.read(span)
        if traits.speaker and (traits.role == Role.ME or index in fixed or span in chains.reported):
            own[index] = of_speaker[traits.speaker]
    taken = {fixed[index]: chain for index, chain in own.items() if index in fixed}
    return {index: taken.get(chain, chain) for index, chain in fixed.items()} | own


def _evidence(
    reader: TraitReader, chains: Chains, forms: dict[int, Form]
) -> tuple[Evidence, dict[Span | None, Form]]:
    """With each mention's nearest name, along its links."""
    evidence = Evidence()
    leads_to: dict[Span | None, Form] = {}
    for index, span in enumerate(chains.spans):
        if form := forms.get(index):
            leads_to[span] = form
            sentence = reader.document.sentence_of(span[0])
            evidence.add(form, span[0], sentence, chains.chain_of[index])
            evidence.types[form].update(chains.linked.types.get(span, {}))
        elif form := leads_to.get(chains.linked.decisions[index].antecedent):
            leads_to[span] = form
            traits = reader.read(span)
            if traits.role == Role.PRONOUN and traits.gender:
                evidence.genders[form][traits.gender] += 1
    return evidence, leads_to


def _meant(chains: Chains, forms: dict[int, Form], index: int) -> Form:
    """The fuller name that a short one links to, as `Smith` does to `Jo Smith`; or else its own."""
    form, antecedent = forms[index], chains.antecedents[index]
    for _ in range(_LONGEST_WAY):
        if antecedent is None:
            break
        other = forms.get(antecedent)
        if other and (other != form or form.title):
            agrees = form.title in (None, other.title) and form.gender in (None, other.gender)
            return other if agrees and set(form.words) < set(other.words) else form
        antecedent = chains.antecedents[antecedent]
    return form
