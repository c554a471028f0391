"""Chooses the edits for a range of a document."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from coref_zoo.document import Document
from coref_zoo.entities.chained_text import ChainedText
from coref_zoo.entities.naming.cast import Cast
from coref_zoo.entities.naming.name import Name, differ
from coref_zoo.entities.rewriting.chances import Chances, Links
from coref_zoo.entities.rewriting.edits import Change, Edit, Naming, Replacement, is_unbroken
from coref_zoo.entities.rewriting.english import EnglishSpeller
from coref_zoo.entities.rewriting.english_verbs import clitic_after
from coref_zoo.entities.rewriting.russian import RussianSpeller
from coref_zoo.entities.rewriting.speller import Choices, Speller
from coref_zoo.text.detokenization import raw_text

EDIT_THRESHOLD = 0.68

_SPELLERS: dict[str, type[Speller]] = {"en": EnglishSpeller, "ru": RussianSpeller}
_LONGEST_DESCRIPTION = 4  # words; a longer one says something of its own
_NO_CHAIN = -1  # of a speaker's only `I`

Entity = int | str  # a chain, or a speaker's name


@dataclass(frozen=True)
class Options:
    """Those of `Result.rewrite`."""

    threshold: float = 0.0
    descriptions: bool = False
    first_only: bool = False
    brackets: bool = False
    speakers: bool = False


class Rewriter:
    """Without `links`, the document's chains are taken as certain."""

    def __init__(
        self,
        document: Document,
        language: str,
        types: Sequence[str | None] = (),
        links: Links | None = None,
    ) -> None:
        self._chained = ChainedText(raw_text(document))
        self._language, self._types, self._links = language, types, links
        self._labels = {span for span, _ in document.labels}
        self.text = self._chained.text

    def edits(self, start: int, stop: int, options: Options) -> list[Edit]:
        """Those that lie within the characters `start` to `stop`, in order and apart."""
        if self._language not in _SPELLERS:
            return []
        chars = self._chained.chars
        edits: list[Edit] = []
        named: set[Entity] = set()
        taken: set[int] = set()  # characters
        for index in range(bisect_left(chars, (start,)), bisect_left(chars, (stop,))):
            for chain, own in self._mentions_at(index, options):
                entity = self._entity(chain, index)
                if options.first_only and entity in named:
                    continue
                found = self._replacement(chain, own, index, options)
                if found and found.probability >= options.threshold:
                    places = {at for change in found.changes for at in range(*change.chars)}
                    is_inside = all(
                        start <= c.chars[0] <= c.chars[1] <= stop for c in found.changes
                    )
                    if is_inside and taken.isdisjoint(places):
                        edits += [
                            Edit(*change, chain, found.probability) for change in found.changes
                        ]
                        taken |= places
                        named.add(entity)
                if own and self.speller.cast.members[chain].names[0].covers(own):
                    named.add(entity)
        return sorted(edits, key=lambda edit: edit.chars)

    @cached_property
    def cast(self) -> Cast:
        return Cast(self._chained, self._language, self._types)

    @cached_property
    def speller(self) -> Speller:
        return _SPELLERS[self._language](self.cast, Chances(self.cast, self._links))

    @cached_property
    def _speller_of_speakers(self) -> Speller:
        return type(self.speller)(self.speller.cast, self.speller.chances, names_speakers=True)

    @cached_property
    def _phrases(self) -> dict[int, list[tuple[int, Name]]]:
        """The mentions that are no pronouns, by their first word."""
        found: dict[int, list[tuple[int, Name]]] = {}
        for chain, member in enumerate(self.speller.cast.members):
            for name in member.read:
                if name.span:
                    found.setdefault(name.span[0], []).append((chain, name))
        return found

    def _mentions_at(self, index: int, options: Options) -> list[tuple[int, Name | None]]:
        """Each with its chain, and with its name unless it is a pronoun."""
        chained = self._chained
        found: list[tuple[int, Name | None]] = []
        if options.descriptions or options.first_only:
            found += self._phrases.get(index, [])
        person = chained.person(index)
        if index in chained.pronouns and (person == "3" or options.speakers):
            found.append((chained.pronouns[index][0], None))
        elif options.speakers and person in ("1", "2") and chained.is_surely_pronoun(index):
            found.append((_NO_CHAIN, None))
        return found

    def _entity(self, chain: int, index: int) -> Entity:
        if chain != _NO_CHAIN:
            return self.speller.cast.members[chain].speaker or chain
        return self.speller.speaker_meant(index) or chain

    def _replacement(
        self, chain: int, own: Name | None, index: int, options: Options
    ) -> Replacement | None:
        speller = self._speller_of_speakers if options.speakers else self.speller
        if own:
            return self._for_phrase(chain, own, options) if options.descriptions else None
        is_third = self._chained.person(index) == "3"
        if is_third and not options.brackets:
            return speller.replace_pronoun(index)
        choices = speller.for_pronoun(index) if is_third else speller.for_speaker(index)
        if options.brackets:
            return self._in_brackets(choices, index + bool(clitic_after(self._chained, index)))
        return speller.replace_speaker(index, choices)

    def _for_phrase(self, chain: int, own: Name, options: Options) -> Replacement | None:
        chained, speller = self._chained, self.speller
        name, (start, end) = speller.cast.members[chain].names[0], own.span or own.mention
        is_shorter = not own.is_proper or (name.covers(own) and not own.words >= name.words)
        if not name.is_proper or not is_shorter or own.stays or differ(own.number, name.number):
            return None
        is_plain = all(map(chained.is_word, range(start, end + 1))) or own.is_proper
        if end - start >= _LONGEST_DESCRIPTION or not is_plain or self._is_beside_name(chain, own):
            return None
        naming = Naming(own.mention, name, speller.chances.of(chain, own.mention, name))
        if options.brackets:
            return self._in_brackets([naming], end)
        if not is_unbroken(chained, start, end):
            return None
        return speller.replace_phrase(own, naming)

    def _is_beside_name(self, chain: int, own: Name) -> bool:
        """A speaker's label, an abbreviation in brackets, an apposition or a predicate."""
        chained, (start, end) = self._chained, own.mention
        before, after = chained.near(start, -1), chained.near(end, 1)
        is_label = after == ":" or own.mention in self._labels
        if is_label or (before, after) == ("(", ")") or chained.is_in_compound(end):
            return True
        if not own.is_proper and before in ("is", "was", "are", "were", "as", "became", "как"):
            return True
        mentions = chained.chains[chain]
        place = bisect_left(mentions, own.mention)
        for first, last in mentions[max(place - 1, 0) : place + 2]:
            gap = start - last if first < start else first - end
            is_joined = gap < 2 or (gap == 2 and (before if first < start else after) in (",", "("))
            same_sentence = chained.near(start, first - start)
            if (first, last) != own.mention and is_joined and same_sentence:
                return chained.as_pronoun((first, last)) is None
        return False

    def _in_brackets(self, choices: Choices, last: int) -> Replacement | None:
        wording = self.speller.label(choices, last)
        if wording is None or self._chained.is_in_compound(last):
            return None
        text = f"{self._chained.spelling(last)} [{wording.text}]"
        return Replacement([Change(self._chained.chars[last], text)], wording.namings)
