"""Parts two people whom a wrong link has put into one chain, in a text that is read whole.

`link` never splits a cluster, so without this one wrong link in a chapter would join two characters
for good. The names are grouped as in a book. Unlike there, a link stays if it may be right.
"""

from collections import Counter, defaultdict

from coref_zoo.analysis import Analysis
from coref_zoo.collection.evidence import Evidence
from coref_zoo.collection.grouping import Group, group_names
from coref_zoo.collection.name_forms import is_short
from coref_zoo.entities.aliases import is_introduced
from coref_zoo.lang import Language, PersonName
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.rules.books.characters import evidence_of, meant
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link
from coref_zoo.rules.names import find_names
from coref_zoo.text.detokenization import raw_text


def part_rivals(analysis: Analysis, links: list[Link]) -> list[Link]:
    chains = Chains(links)
    if analysis.parts or not _links_unlike_names(analysis, chains):
        return links
    forms = find_names(analysis, chains)
    evidence = evidence_of(analysis, chains, forms)
    people = list(filter(evidence.is_person, group_names(evidence, analysis.language)))
    number_of = {form: number for number, group in enumerate(people) for form in group}
    person_at = {
        chains.index_of[span]: number_of[form]
        for span in forms
        if (form := meant(chains, forms, span)) in number_of
    }
    # A chain belongs to the person whom it names most. A rival goes to their own best chain.
    uses = Counter((chains.chain_of[index], person) for index, person in person_at.items())
    owner: dict[int, int] = {}
    home: defaultdict[int, int] = defaultdict(chains.new_chain)
    for (chain, person), _ in uses.most_common():
        if owner.setdefault(chain, person) == person:
            home.setdefault(person, chain)
    rivals = {
        (chain, person)
        for chain, person in uses
        if person != owner[chain]
        if _are_two(people[person], people[owner[chain]], evidence, analysis.language)
    }
    if rivals:
        rivals -= _introduced(analysis, chains, person_at, owner)
    if not rivals:
        return links
    moves = {
        index: home[person]
        if (chains.chain_of[index], person) in rivals
        else chains.chain_of[index]
        for index, person in person_at.items()
    }
    chains.place_with_followers(moves, stays=lambda index: False)
    return chains.relinked()


def _links_unlike_names(analysis: Analysis, chains: Chains) -> bool:
    """A quick test, which spares most texts the reading of their names."""
    first: dict[int, tuple[str | None, frozenset[str]]] = {}
    for span, chain in zip(chains.spans, chains.chain_of, strict=True):
        if span in chains.reported and (traits := analysis.traits.read(span)).name:
            title, name = first.setdefault(chain, (traits.title, traits.name))
            if not traits.name <= name or traits.title not in (None, title):
                return True
    return False


def _introduced(
    analysis: Analysis, chains: Chains, person_at: dict[int, int], owner: dict[int, int]
) -> set[tuple[int, int]]:
    """Each chain and person whose name a sentence equates with that of the chain's owner."""
    chained = ChainedText(raw_text(analysis.tagged), [], analysis.language)
    last_name: dict[int, int] = {}
    found = set()
    for later in sorted(person_at):
        chain = chains.chain_of[later]
        earlier, last_name[chain] = last_name.get(chain, later), later
        people = {person_at[earlier], person_at[later]}
        spans = chains.spans[earlier], chains.spans[later]
        in_one_sentence = len({analysis.document.sentence_of(start) for start, _ in spans}) == 1
        if in_one_sentence and owner[chain] in people and is_introduced(chained, *spans):
            found |= {(chain, person) for person in people}
    return found


def _are_two(rival: Group, owner: Group, evidence: Evidence, language: Language) -> bool:
    if evidence.tells_apart(rival, owner):
        return True
    if any(form.is_epithet for form in rival + owner):
        return False
    if not is_short(rival[0]) and sum(evidence.counts[form] for form in rival) < 2:
        return False  # it may be given as another name: `born Ida Holm`
    titled = [any(form.title for form in group) for group in (rival, owner)]
    if all(map(is_short, rival + owner)) and sum(titled) == 1:
        return False  # `Ida` may be `Mrs. Lund`
    return not _fullest(rival, language).may_be_one_person(_fullest(owner, language))


def _fullest(group: Group, language: Language) -> PersonName:
    fullest = max(group, key=lambda form: len(form.words))
    return language.parse_name(" ".join(fullest.words))
