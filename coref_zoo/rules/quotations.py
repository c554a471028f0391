"""Rules for the direct speech of a narrative."""

from collections.abc import Iterator

from coref_zoo.analysis import Analysis
from coref_zoo.discourse.cues import Cues
from coref_zoo.discourse.exchanges import Speech, attribute
from coref_zoo.discourse.traits import Role
from coref_zoo.document import Span
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link

_ME, _YOU = (Role.ME, Role.QUOTED_ME), (Role.YOU, Role.QUOTED_YOU)


def link_quoted_i(analysis: Analysis, links: list[Link]) -> list[Link]:
    if not _has_quoted_pronoun(analysis, "1"):
        return links
    story = _Story(analysis, links)
    for speech in story.speeches():
        for index in story.pronouns(speech, _ME):
            story.place(index, speech.speaker)
    return story.chains.relinked()


def link_quoted_you(analysis: Analysis, links: list[Link]) -> list[Link]:
    if not _has_quoted_pronoun(analysis, "2"):
        return links
    story = _Story(analysis, links)
    chains = story.chains
    for speech in story.speeches():
        for index in story.pronouns(speech, _YOU):
            story.place(index, speech.hearer)
            if chains.chain_of[index] == speech.speaker:
                chains.place({index: chains.new_chain()})
    return chains.relinked()


def _has_quoted_pronoun(analysis: Analysis, person: str) -> bool:
    """A quick test, which spares most texts the work of the rules."""
    words = analysis.document.words
    quoted = {words[word] for one in analysis.narrative_quotations for word in one.words}
    pronouns = filter(None, map(analysis.language.pronoun, quoted))
    return any(pronoun.person == person for pronoun in pronouns)


class _Story:
    def __init__(self, analysis: Analysis, links: list[Link]) -> None:
        self.chains = chains = Chains(links)
        self._traits = analysis.traits
        self.quotations = analysis.narrative_quotations
        self.cues = Cues(
            self._traits, self.quotations, chains.spans, chains.reported, chains.type_of
        )

    def speeches(self) -> list[Speech]:
        return attribute(self.quotations, self.cues, self._chain_of)

    def pronouns(self, speech: Speech, roles: tuple[Role, ...]) -> Iterator[int]:
        """The mentions with those roles that are the speech's own words."""
        for quotation in speech.quotations:
            for word in quotation.words:
                span = (word, word)
                is_own = span in self.chains.index_of and word not in quotation.nested
                if is_own and self._traits.read(span).role in roles:
                    yield self.chains.index_of[span]

    def place(self, index: int, chain: int | None) -> None:
        """Into that chain. If it is unknown, the mention goes where its antecedent went."""
        if chain is not None:
            self.chains.place({index: chain})
        elif (antecedent := self.chains.antecedents[index]) is not None:
            self.chains.chain_of[index] = self.chains.chain_of[antecedent]

    def _chain_of(self, span: Span | None) -> int | None:
        return None if span is None else self.chains.chain_of[self.chains.index_of[span]]
