"""Which names may stand for a pronoun, in any language."""

from functools import cached_property

from coref_zoo.document import Span
from coref_zoo.entities import NamedChains
from coref_zoo.entities.speaker_names import as_name, speaker_of_i
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.lang.person_name import differ
from coref_zoo.lang.replacing import NameGuess, NameSource
from coref_zoo.rewriting.probabilities import NameProbabilities
from coref_zoo.rewriting.speaker_changes import SpeakerChanges

_DECISIVE = 5  # this many pronouns of one gender outweigh the usual gender of a name
_DASHES = frozenset("—–-")


class NameChooser(NameSource):
    """With `names_speakers`, the `my` of a copied name is replaced even for the same speaker."""

    def __init__(
        self, named: NamedChains, probabilities: NameProbabilities, names_speakers: bool
    ) -> None:
        self._named, self._chained, self.types = named, named.chained, named.types
        self._probabilities, self._names_speakers = probabilities, names_speakers

    def for_pronoun(self, index: int) -> list[NameGuess]:
        """There are none if the pronoun disagrees with most of its chain's."""
        chained = self._chained
        if index not in chained.pronouns or self._is_code(index):
            return []
        chain, mention = chained.pronouns[index]
        number, gender = agreement = chained.agreement(index)
        if number and agreement != chained.usual_agreement.get(chain):
            return []
        is_decided = chained.agreements[chain][agreement] >= _DECISIVE
        return [
            self.guess(chain, mention, name)
            for name in self._probabilities.names_for(chain, mention)
            if not name.is_immovable
            and (is_decided or name.is_thing or not differ(name.gender, gender))
            and not self._is_introduced(name, index)
        ]

    def for_speaker(self, index: int) -> list[NameGuess]:
        """For `I` or `you`: a proper name, or with `names_speakers` even an id like `spk_1`."""
        chained = self._chained
        if chained.person(index) == "1" and chained.agreement(index)[0] == "Plur":
            return []
        speaker = self.speaker_meant(index)
        speakers_name = as_name(speaker, chained.language)
        shown = speakers_name or (speaker if self._names_speakers else None)
        label = self._named.reader.read_label(shown, (index, index)) if shown else None
        if index in chained.pronouns:
            chain, mention = chained.pronouns[index]
            for name in self._named.chains[chain].names[:1]:
                if label and name.covers(label):
                    return [NameGuess(mention, name, 1.0)]
                if name.is_proper and name.number != "Plur" and not speakers_name:
                    return [self.guess(chain, mention, name)]
        return [NameGuess(label.mention, label, 1.0)] if label else []

    def for_owner(self, index: int) -> list[NameGuess]:
        person = self._chained.person(index)
        if person == "2" and not self.speaker_meant(index):
            return []  # models seldom know who is addressed
        return self.for_pronoun(index) if person == "3" else self.for_speaker(index)

    def may_stay(self, index: int, target: int) -> bool:
        if self._chained.person(index) == "3" or (self._names_speakers and self.for_owner(index)):
            return False
        return self._speaker_changes.keeps_meaning(index, target)

    def guess(self, chain: int, mention: Span, name: MentionName) -> NameGuess:
        return NameGuess(mention, name, self._probabilities.of(chain, mention, name))

    def speaker_meant(self, index: int) -> str | None:
        """The label of the speaker that `I` or `you` stands for."""
        analysis = self._named.analysis
        if self._chained.person(index) == "1":
            return speaker_of_i(analysis, index)
        return analysis.speakers.addressee_at(index)

    @cached_property
    def _speaker_changes(self) -> SpeakerChanges:
        return SpeakerChanges(self._chained, self._named.analysis)

    def _is_code(self, index: int) -> bool:
        start, stop = self._chained.chars[index]
        text = self._chained.text
        return text[max(start - 1, 0) : start] + text[stop : stop + 1] in ("``", "{}", "<>")

    def _is_introduced(self, name: MentionName, index: int) -> bool:
        """Whether the name holds the pronoun or is said of it: `She is Ida`, `we call her Ida`."""
        if name.span is None:
            return False
        chained, (start, end) = self._chained, name.mention
        if not index < start < index + 4:
            return start <= index <= end
        between = {chained.near(index, offset) for offset in range(1, start - index)}
        return between - _DASHES <= chained.language.words.introducing
