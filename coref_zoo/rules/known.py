"""Makes one chain of each entity that the user knows, and keeps two of them apart."""

from collections import defaultdict

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.traits import Role
from coref_zoo.document import Span
from coref_zoo.entities.known import GENDERS, KnownEntity
from coref_zoo.lang import PersonName
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link


def link_known(analysis: Analysis, links: list[Link]) -> list[Link]:
    """A mention that is no known name goes with the one that its links lead back to."""
    named = {index: link.known for index, link in enumerate(links) if link.known}
    if not named:
        return links
    chains = Chains([link._replace(stands_alone=True) if link.known else link for link in links])
    chain_of: defaultdict[KnownEntity, int] = defaultdict(chains.new_chain)
    moves = {index: chain_of[entity] for index, entity in named.items()}
    strangers = _strangers(analysis, chains, named)
    # A chain that opens without a name goes with its first: `a woman ... she ... Ida Berg`.
    names = sorted([*moves, *strangers], reverse=True)
    openings = {chains.chain_of[index]: moves.get(index, chains.chain_of[index]) for index in names}
    models = {index: chains.chain_of[index] for index in strangers}
    others: defaultdict[int, int] = defaultdict(chains.new_chain)
    moves |= {i: c if openings[c] == c else others[c] for i, c in models.items()}
    chains.chain_of = [openings.get(chain, chain) for chain in chains.chain_of]
    chains.place_with_followers(moves, stays=lambda index: False)
    genders = {chain: GENDERS.get(entity.gender or "") for entity, chain in chain_of.items()}
    _mend_genders(analysis, chains, genders)
    return chains.relinked()


def _strangers(analysis: Analysis, chains: Chains, named: dict[int, KnownEntity]) -> list[int]:
    """The names of people that share a chain with known people, and can be none of those."""
    language, known_in = analysis.language, defaultdict(set)
    for index, entity in named.items():
        if entity.type in ("person", None):
            known_in[chains.chain_of[index]].add(entity)
    people = {
        chain: [one.as_person(name, language) for one in known for name in one.names]
        for chain, known in known_in.items()
    }

    def is_stranger(span: Span, known: list[PersonName]) -> bool:
        traits = analysis.traits.read(span)
        name = language.parse_name(" ".join([traits.title or "", *traits.name_in_order]))
        is_person = bool(traits.name) and chains.type_of(span) == "person"
        return is_person and not any(map(name.may_be_one_person, known))

    return [
        index
        for index, (span, chain) in enumerate(zip(chains.spans, chains.chain_of, strict=True))
        if index not in named and chain in people and is_stranger(span, people[chain])
    ]


def _mend_genders(analysis: Analysis, chains: Chains, genders: dict[int, str | None]) -> None:
    """A known man's "she" leaves him, for a known woman of that sentence or the one before."""
    sentence_of = analysis.document.sentence_of
    latest: dict[str | None, tuple[int, int]] = {}  # by gender, the last chain and its sentence
    moved = set()
    for index, span in enumerate(chains.spans):
        antecedent, sentence = chains.antecedents[index], sentence_of(span[0])
        if antecedent is not None and antecedent in moved and not chains.links[index].known:
            chains.chain_of[index] = chains.chain_of[antecedent]
            moved.add(index)
        gender = genders.get(chains.chain_of[index])
        traits = analysis.traits.read(span) if gender else None
        if traits and traits.role == Role.PRONOUN and {gender, traits.gender} == {"Masc", "Fem"}:
            other, its_sentence = latest.get(traits.gender, (0, -2))
            chains.chain_of[index] = other if sentence - its_sentence <= 1 else chains.new_chain()
            moved.add(index)
        latest[genders.get(chains.chain_of[index])] = chains.chain_of[index], sentence
