"""Reads a Russian mention as a name, in the nominative."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import LONGEST_NAME, ChainedText
from coref_zoo.lang.marks import with_marks
from coref_zoo.lang.mention_name import MentionName, NameReader
from coref_zoo.lang.ru import morphology
from coref_zoo.lang.ru.lexicon import WORDS
from coref_zoo.lang.ru.morphology import CYRILLIC
from coref_zoo.lang.ru.naming.people import is_womans, read_label
from coref_zoo.lang.ru.naming.phrase_choice import best_phrase, is_quantified, left_out
from coref_zoo.lang.ru.naming.phrases import Phrase
from coref_zoo.lang.ru.tagged_words import (
    TaggedWords,
    Word,
)

_DASHES = frozenset({"—", "–", "-", "--"})
_BREAKS = _DASHES | {",", ";", ":"}
_NUMBERS = {"sing": "Sing", "plur": "Plur"}
_GENDERS = {value: name for name, value in morphology.GENDERS.items()}

Bounds = list[Span]  # of each word, since a compound is several tokens


@dataclass(frozen=True)
class RussianName(MentionName):
    """A name with the words that put it in any case."""

    phrase: Phrase | None = None  # None if the words cannot be declined

    def _compared_as(self, text: str) -> str:
        return morphology.plain(text)


def phrase_of(name: MentionName) -> Phrase | None:
    """None for a name that cannot be declined."""
    return name.phrase if isinstance(name, RussianName) else None


class RussianNameReader(NameReader):
    def __init__(self, chained: ChainedText, types: Sequence[str | None]) -> None:
        super().__init__(chained, types)
        self.words = TaggedWords(chained)
        self._agreements = [
            chained.usual_agreement.get(chain)
            or (None, "Fem" if is_womans(self.words, mentions) else None)
            for chain, mentions in enumerate(chained.chains)
        ]

    def read(self, chain: int, mention: Span) -> MentionName | None:
        whole = self.chained.phrase(mention)
        if whole is None:
            return None
        start, end = whole
        stop = next((i for i in range(start, end + 1) if self._is_break(i)), end + 1)
        is_list = stop <= end and "и" in self.chained.words[max(stop, end - 3) : end]
        if stop <= end and self.chained.words[stop] == "-":
            return self._as_written(mention, whole)  # a compound written with spaces
        if is_list and self.chained.usual_agreement.get(chain, ("Plur",))[0] == "Plur":
            return self._as_written(mention, whole)
        name = self._name(chain, mention, start, stop - 1)
        if stop < end and not (name and name.is_proper):  # `основатель фирмы, Ида Берг`
            last = next((i - 1 for i in range(stop + 1, end + 1) if self._is_break(i)), end)
            second = self._name(chain, mention, stop + 1, last)
            if second and second.person:
                return second
        return name

    def read_label(self, label: str, mention: Span) -> MentionName:
        texts = label.title().split() if label.isupper() and len(label) > 3 else label.split()
        feats = {"Case": "Nom", "Animacy": "Anim"}
        words = [Word(text, " ", "PROPN", feats, True, False) for text in texts]
        phrase = read_label(words)
        gender = _GENDERS.get(phrase.gender or "") if phrase else None
        name = RussianName(mention, None, " ".join(texts), frozenset(), True, "Sing", phrase=phrase)
        return replace(name.of_person(self.chained.language), gender=gender)

    def _is_break(self, index: int) -> bool:
        return self.chained.words[index] in _BREAKS and not self._is_hyphen(index)

    def _is_hyphen(self, index: int) -> bool:
        chained = self.chained
        return (
            chained.words[index] == "-" and chained.is_glued(index) and chained.is_glued(index + 1)
        )

    def _bounds(self, start: int, end: int) -> Bounds:
        bounds: Bounds = []
        for index in range(start, end + 1):
            if bounds and (self._is_hyphen(index) or self._is_hyphen(index - 1)):
                bounds[-1] = bounds[-1][0], index
            else:
                bounds.append((index, index))
        return bounds

    def _name(self, chain: int, mention: Span, start: int, end: int) -> MentionName | None:
        chained, bounds = self.chained, self._bounds(start, end)
        words = [self.words.at(*bound) for bound in bounds]
        skipped = left_out(words)
        words, bounds = words[skipped:], bounds[skipped:]
        if not words:
            return None
        pronouns = [i for i, _ in bounds if chained.pronoun(i) and not self._is_initial(i)]
        has_owner = pronouns[:1] == [bounds[0][0]] and chained.person(pronouns[0]) == "3"
        if any(chained.person(i) not in ("1", "2") for i in pronouns[has_owner:]):
            return None
        found = best_phrase(words[has_owner:], self._agreements[chain], self.types[chain])
        if found is None:
            has_noun = any(word.upos in ("NOUN", "PROPN", "X") for word in words)
            return self._as_written(mention, (bounds[0][0], end)) if has_noun else None
        first, phrase = found
        if first or (has_owner and phrase.is_proper):
            bounds, pronouns = bounds[first + has_owner :], []
        elif has_owner:
            phrase = phrase._replace(words=((words[0], None), *phrase.words), head=phrase.head + 1)
        span = bounds[0][0], end
        if len(bounds) > LONGEST_NAME:
            return self._as_written(mention, (span[0], bounds[LONGEST_NAME][1]))
        name = self._described(chain, mention, span, phrase, pronouns)
        is_cut = phrase.has_tail and words[-1].upos in ("ADJ", "ADP")  # by a bracket or a comma
        is_immovable = not phrase.is_proper and (
            is_cut or is_quantified(words) or self._is_predicate(start)
        )
        return name and replace(name, is_immovable=is_immovable)

    def _described(
        self, chain: int, mention: Span, span: Span, phrase: Phrase, pronouns: list[int]
    ) -> MentionName | None:
        chained, text = self.chained, phrase.declined("nomn")
        if text is None:
            return None
        marks = with_marks(text, chained.text, chained.chars[span[0]][0], chained.chars[span[1]][1])
        if marks is None:
            return None
        parts = [morphology.plain(part.strip('«»"“”„.')) for part in text.split()]
        if phrase.is_proper:
            capitals = [p for p, own in zip(parts, text.split(), strict=True) if not own.islower()]
            identity = capitals if phrase.has_tail and not text[0].isupper() else parts
        else:
            identity = parts[min(phrase.head, len(parts) - 1) :][:1]
        # A person's pronouns tell the gender better than a noun does: `врач` may be `она`.
        defers_to_pronouns = (
            phrase.animacy == "anim" and not phrase.is_proper and chain in chained.usual_agreement
        )
        gender = (
            None
            if defers_to_pronouns or phrase.number == "plur"
            else _GENDERS.get(phrase.gender or "")
        )
        quotes = self.words.quotes_around(*span) if phrase.is_proper and not any(marks) else marks
        is_gloss = chained.near(span[0], -1) == "(" and not CYRILLIC.search(text)
        name = RussianName(
            mention,
            span,
            text.join(marks),
            frozenset(identity).difference(chained.language.titles) or frozenset(identity),
            phrase.is_proper,
            _NUMBERS.get(phrase.number or ""),
            gender,
            is_gloss,
            pronouns=tuple((index, 0) for index in pronouns),
            is_thing=phrase.animacy != "anim",
            has_grammatical_gender=True,
            phrase=phrase._replace(marks=quotes),
        )
        if phrase.is_proper and phrase.animacy == "anim" and not phrase.has_tail:
            return replace(name.of_person(chained.language), gender=gender)
        return name

    def _as_written(self, mention: Span, span: Span) -> MentionName | None:
        """What cannot be declined can still name an entity that has nothing better."""
        chained, (start, end) = self.chained, span
        text = "".join(chained.gap(i) + chained.spelling(i) for i in range(start, end + 1)).strip()
        marks = with_marks(text, chained.text, chained.chars[start][0], chained.chars[end][1])
        if marks is None or end - start >= 2 * LONGEST_NAME:
            return None
        words = frozenset(morphology.plain(text).split())
        is_proper = all(self.words.at(i).is_name for i in (start, end)) and "," not in text
        return RussianName(
            mention,
            span,
            text.join(marks),
            words,
            is_proper,
            is_last_resort=True,
            is_immovable=True,
        )

    def _is_initial(self, index: int) -> bool:
        """The `Я` of `Н. Я. Петров` is no pronoun."""
        return self.chained.words[index] == "Я" and self.chained.near(index, 1) == "."

    def _is_predicate(self, start: int) -> bool:
        """`Яндекс — российская компания` says what it is, and does not name it."""
        before = self.chained.near(start, -1)
        is_after_word = self.chained.near(start, -2)[-1:] not in ",.!?…:"
        return (before in _DASHES and is_after_word) or before in WORDS.before_description
