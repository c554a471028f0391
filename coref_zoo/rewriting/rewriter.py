"""Chooses the edits for a range of a document."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from coref_zoo.document import Span
from coref_zoo.entities import NamedChains
from coref_zoo.lang.mention_name import MentionName
from coref_zoo.lang.person_name import differ
from coref_zoo.lang.replacing import Change, NameGuess, Replacement, is_unbroken
from coref_zoo.rewriting.edits import Edit
from coref_zoo.rewriting.name_chooser import NameChooser
from coref_zoo.rewriting.probabilities import Antecedents, NameProbabilities
from coref_zoo.rewriting.titles import Titles

EDIT_THRESHOLD = 0.8

_LONGEST_DESCRIPTION = 4  # words; a longer one says something of its own
_LONGEST_VERB = 8  # words, with its auxiliaries and adverbs
_NO_CHAIN = -1  # for an `I` or `you` that is in no chain


@dataclass(frozen=True)
class Options:
    """Those of `Result.rewrite`."""

    threshold: float = 0.0
    descriptions: bool = False
    first_only: bool = False
    brackets: bool = False
    speakers: bool = False


class Rewriter:
    """Without `links`, the chains are taken as certain."""

    def __init__(self, named: NamedChains, links: Antecedents | None = None) -> None:
        self.named, self._chained = named, named.chained
        self._labels = {span for span, _ in named.chained.document.labels}
        self._titles = Titles(named.chained, named.analysis)
        self.probabilities = NameProbabilities(named, links)
        # There is one of each for either value of `Options.speakers`.
        self._choosers = {
            flag: NameChooser(named, self.probabilities, flag) for flag in (False, True)
        }
        replacer = named.chained.language.replacer
        self._replacers = {
            flag: replacer(named.chained, one) for flag, one in self._choosers.items()
        }

    def edits(self, start: int, stop: int, options: Options) -> list[Edit]:
        """Those that lie within the characters `start` to `stop`, in order and without overlap."""
        edits = (
            Edit(*change, chain, replacement.probability)
            for chain, replacement in self.replacements(start, stop, options)
            for change in replacement.changes
        )
        return sorted(edits, key=lambda edit: edit.chars)

    def replacements(
        self, start: int, stop: int, options: Options
    ) -> Iterator[tuple[int, Replacement]]:
        """What the edits are made from: the replacement of each mention, after its chain."""
        if not self._chained.language.pronouns:
            return
        chars = self._chained.chars
        named: set[int | str] = set()  # the chains and speakers that the range has named so far
        taken: set[int] = set()  # characters
        for index in range(bisect_left(chars, (start,)), bisect_left(chars, (stop,))):
            for chain, own in self._mentions_at(index, options):
                referent = self._referent(chain, index)
                if options.first_only and referent in named:
                    continue
                found = self._replacement(chain, own, index, options)
                if found and found.probability >= options.threshold:
                    places = {at for change in found.changes for at in range(*change.chars)}
                    is_inside = all(
                        start <= c.chars[0] <= c.chars[1] <= stop for c in found.changes
                    )
                    if is_inside and taken.isdisjoint(places):
                        yield chain, found
                        taken |= places
                        named.add(referent)
                if own and self.named.chains[chain].names[0].covers(own):
                    named.add(referent)

    @cached_property
    def _phrases(self) -> dict[int, list[tuple[int, MentionName]]]:
        """The mentions that are no pronouns, by their first word."""
        found: dict[int, list[tuple[int, MentionName]]] = {}
        for number, chain in enumerate(self.named.chains):
            for name in chain.mention_names:
                if name.span:
                    found.setdefault(name.span[0], []).append((number, name))
        return found

    def _mentions_at(self, index: int, options: Options) -> list[tuple[int, MentionName | None]]:
        """The mentions that start here: each one's chain, and its name unless it is a pronoun."""
        chained = self._chained
        found: list[tuple[int, MentionName | None]] = []
        if options.descriptions or options.first_only:
            found += self._phrases.get(index, [])
        person = chained.person(index)
        if index in chained.pronouns and (person == "3" or options.speakers):
            found.append((chained.pronouns[index][0], None))
        elif options.speakers and person in ("1", "2") and self._is_surely_pronoun(index):
            found.append((_NO_CHAIN, None))
        return found

    def _is_surely_pronoun(self, index: int) -> bool:
        """For a word that is no mention: not the `I` of `Charles I`, nor a `mine`."""
        pronoun = self._chained.language.pronoun_at(self._chained.document, index)
        return pronoun is not None and not pronoun.is_also_noun

    def _referent(self, chain: int, index: int) -> int | str:
        """The speaker that a mention stands for, or else its chain."""
        if chain != _NO_CHAIN:
            return self.named.chains[chain].speaker or chain
        return self._choosers[True].speaker_meant(index) or chain

    def _replacement(
        self, chain: int, own: MentionName | None, index: int, options: Options
    ) -> Replacement | None:
        """`own` is the mention's own name, or None for a pronoun."""
        if own:
            is_wanted = options.descriptions and not self._is_own_object(chain, own.mention)
            return self._for_phrase(chain, own, options) if is_wanted else None
        if self._titles.hold(index):
            return None
        chooser, replacer = self._choosers[options.speakers], self._replacers[options.speakers]
        is_third = self._chained.person(index) == "3"
        if is_third and self._is_own_object(*self._chained.pronouns[index]):
            return None
        if is_third and not options.brackets:
            return replacer.replace_pronoun(index)
        guesses = chooser.for_pronoun(index) if is_third else chooser.for_speaker(index)
        if options.brackets:
            return self._in_brackets(guesses, replacer.end_of_pronoun(index))
        return replacer.replace_speaker(index, guesses)

    def _is_own_object(self, chain: int, mention: Span) -> bool:
        """Or its own subject. The link of `he called him` is wrong, since it would be `himself`."""
        mentions = self._chained.chains[chain]
        place = bisect_left(mentions, mention)
        return any(
            0 < second[0] - first[1] <= _LONGEST_VERB
            and self._chained.near(first[1], second[0] - first[1])
            and self._replacers[False].share_verb(first, second)
            for first, second in pairwise(mentions[max(place - 1, 0) : place + 2])
        )

    def _for_phrase(self, chain: int, own: MentionName, options: Options) -> Replacement | None:
        """Puts the proper name in place of a shorter name or a description."""
        chained, (start, end) = self._chained, own.span or own.mention
        name = self.named.chains[chain].names[0]
        is_shorter = not own.is_proper or (name.covers(own) and not own.words >= name.words)
        if (
            not name.is_proper
            or not is_shorter
            or own.is_immovable
            or differ(own.number, name.number)
        ):
            return None
        is_plain = all(map(chained.is_word, range(start, end + 1))) or own.is_proper
        if (
            end - start >= _LONGEST_DESCRIPTION
            or not is_plain
            or self._would_repeat_name(chain, own)
        ):
            return None
        guess = self._choosers[False].guess(chain, own.mention, name)
        if options.brackets:
            return self._in_brackets([guess], end)
        if not is_unbroken(chained, start, end):
            return None
        return self._replacers[False].replace_phrase(own, guess)

    def _would_repeat_name(self, chain: int, own: MentionName) -> bool:
        """Whether it is a label, an abbreviation in brackets, an apposition or a predicate."""
        chained, (start, end) = self._chained, own.mention
        before, after = chained.near(start, -1), chained.near(end, 1)
        is_label = after == ":" or own.mention in self._labels
        if is_label or (before, after) == ("(", ")") or chained.is_in_compound(end):
            return True
        if not own.is_proper and before in chained.language.words.before_predicate:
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

    def _in_brackets(self, guesses: list[NameGuess], last: int) -> Replacement | None:
        wording = self._replacers[False].label(guesses, last)
        if wording is None or self._chained.is_in_compound(last):
            return None
        text = f"{self._chained.spelling(last)} [{wording.text}]"
        return Replacement([Change(self._chained.chars[last], text)], wording.guesses)
