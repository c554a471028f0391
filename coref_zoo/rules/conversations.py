"""Rules for texts whose speakers are known: transcripts, chats and e-mails."""

from collections import defaultdict

from coref_zoo.analysis import Analysis
from coref_zoo.document import Span
from coref_zoo.rules.chains import Chains
from coref_zoo.rules.links import Link

_PERSON = {"person": 1.0}


def link_speakers(analysis: Analysis, links: list[Link]) -> list[Link]:
    if not analysis.speakers.people:
        return links
    talk = _Conversation(analysis, _with_labels(links, analysis.document.labels))
    chains = talk.chains
    chain_of: dict[str, int] = {}
    taken = set()
    # A person keeps their first mention's chain, unless another of the people is already in it.
    for index, person in talk.own.items():
        chain = chains.chain_of[index]
        if person not in chain_of:
            may_keep = chain not in taken and talk.may_keep_antecedent(index)
            chain_of[person] = chain if may_keep else chains.new_chain()
        taken.add(chain)
    moves = {index: chain_of[person] for index, person in talk.own.items()}
    chains.place_with_followers(moves, talk.is_own)
    of_speakers = set(chain_of.values())
    strangers = (i for i in talk.pronouns["1"] if i not in moves)  # their speaker is not known
    chains.detach([i for i in strangers if chains.chain_of[i] in of_speakers], talk.is_own)
    return chains.relinked()


def link_addressees(analysis: Analysis, links: list[Link]) -> list[Link]:
    if not analysis.speakers.people:
        return links
    talk = _Conversation(analysis, links)
    chains = talk.chains
    moves = {
        index: talk.chain_of[person]
        for index in talk.pronouns["2"]
        if (person := analysis.speakers.addressee_at(chains.spans[index][0]))
    }
    chains.place_with_followers(moves, talk.is_own)
    mistaken = list(filter(talk.is_with_its_speaker, talk.pronouns["2"]))
    chains.detach(mistaken, lambda index: talk.is_own(index) or index in moves)
    return chains.relinked()


class _Conversation:
    """Which mentions stand for one of the people who take part. Mentions are known by index.

    Attributes:
        pronouns: By grammatical person, those outside quotations, but not "we" or "they".
        own: The person of each label and each "I", in text order.
        chain_of: Each person's chain, which is that of the first of their own mentions.
    """

    def __init__(self, analysis: Analysis, links: list[Link]) -> None:
        self.chains = chains = Chains(links)
        self._speakers, self._words = analysis.speakers, analysis.document.words
        self._labels = dict(analysis.document.labels)
        self.pronouns: defaultdict[str | None, list[int]] = defaultdict(list)
        self.own: dict[int, str] = {}
        for index, span in enumerate(chains.spans):
            grammatical = self._grammatical_person(span)
            self.pronouns[grammatical].append(index)
            speaker = self._speakers.speaker_at(span[0]) if grammatical == "1" else None
            if person := self._labels.get(span, speaker):
                self.own[index] = person
        firsts = {person: chains.chain_of[index] for index, person in reversed(self.own.items())}
        self.chain_of = defaultdict(chains.new_chain, firsts)

    def is_own(self, index: int) -> bool:
        return index in self.own

    def is_with_its_speaker(self, index: int) -> bool:
        speaker = self._speakers.speaker_at(self.chains.spans[index][0])
        return speaker is not None and self.chains.chain_of[index] == self.chain_of[speaker]

    def may_keep_antecedent(self, index: int) -> bool:
        """A person's first label can follow only "you", or a phrase with a word of their name."""
        span, antecedent, *_ = self.chains.links[index]
        if span not in self._labels or antecedent is None:
            return True
        phrase = " ".join(self._words[antecedent[0] : antecedent[1] + 1])
        own, earlier = (self._speakers.name_in(text).words for text in (self._labels[span], phrase))
        return not set(own).isdisjoint(earlier) or self._grammatical_person(antecedent) == "2"

    def _grammatical_person(self, span: Span) -> str | None:
        pronoun = self._speakers.pronoun_at(span[0]) if span[0] == span[1] else None
        if pronoun is None or pronoun.is_also_noun:
            return None
        return pronoun.person if pronoun.person == "2" or pronoun.number == "Sing" else None


def _with_labels(links: list[Link], labels: tuple[tuple[Span, str], ...]) -> list[Link]:
    """Each label is a mention, and replaces the spans that overlap it and no other label."""
    label_at = {word: span for span, _ in labels for word in range(span[0], span[1] + 1)}
    kept = {span: Link(span, None, types=_PERSON) for span, _ in labels}
    replacement: dict[Span | None, Span] = {}
    for link in links:
        start, end = link.span
        overlapped = {label_at[word] for word in range(start, end + 1) if word in label_at}
        if link.span in overlapped:
            kept[link.span] = link._replace(types=_PERSON)
        elif len(overlapped) == 1:
            replacement[link.span] = overlapped.pop()
        else:
            kept[link.span] = link
    for span, link in kept.items():
        if label := replacement.get(link.antecedent):
            kept[span] = link._replace(antecedent=label if label < span else None)
    return [kept[span] for span in sorted(kept)]
