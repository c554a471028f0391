"""A document with its chains, as the code that reads and replaces names sees it."""

import html
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from coref_zoo.document import Document, Span
from coref_zoo.lang.pronouns import Pronoun

if TYPE_CHECKING:
    from coref_zoo.lang.language import Language

LONGEST_NAME = 10  # words
_LONGEST_MENTION = 60  # words that are looked at
_BEFORE_CAPITAL = frozenset(":.!?-—–'\"([«“„‘*•>|") | {""}
_BEFORE_NICKNAME, _AFTER_NICKNAME = frozenset("\"“«‘'("), frozenset("\"”»’')")

Agreement = tuple[str | None, str | None]  # number and gender


class ChainedText:
    """The document must have its text and offsets. Chains are known by their number."""

    def __init__(
        self, document: Document, chains: Iterable[Iterable[Span]], language: "Language"
    ) -> None:
        self.document, self.language = document, language
        self.text = document.text or ""
        self.chars = [token.chars or (0, 0) for token in document.tokens]
        self.chains = [sorted(set(chain)) for chain in chains]
        self._sentence_at = [one for one in document.sentences for _ in range(one.start, one.stop)]
        self.words = list(document.words)  # in lower case where a sentence is all in capitals
        self._caseless: set[int] = set()  # the starts of sentences whose capitals tell nothing
        for sentence in document.sentences:
            own = self.words[sentence.start : sentence.stop]
            joined = "".join(own)
            if joined.isupper() and sum(word[:2].isalpha() and len(word) > 1 for word in own) > 1:
                self.words[sentence.start : sentence.stop] = map(str.lower, own)
                self._caseless.add(sentence.start)
            elif joined.islower():
                self._caseless.add(sentence.start)
        self._pronoun_of = {word: language.pronoun(word) for word in set(self.words)}
        # Words that open a longer mention. A pronoun among them is a possessive.
        self.phrase_openers = {
            start
            for spans in self.chains
            for start, end in spans
            if end > start and self.is_word(start + 1)
        }
        owners: dict[int, dict[int, Span]] = {}
        for chain, spans in enumerate(self.chains):
            for span in spans:
                if (index := self.as_pronoun(span)) is not None:
                    owners.setdefault(index, {})[chain] = span
        # The chain and span of each personal or possessive pronoun that is a mention.
        self.pronouns = {i: own.popitem() for i, own in sorted(owners.items()) if len(own) == 1}

    def as_pronoun(self, span: Span) -> int | None:
        """The index of the pronoun that the mention is, apart from punctuation or a `both`."""
        start, end = span
        words = [i for i in range(start, end + 1) if self.is_word(i)] if end - start < 3 else []
        if (
            words
            and self.person(words[0])
            and {self.words[i] for i in words[1:]} <= self.language.words.after_pronoun
        ):
            return words[0]
        return None

    def is_word(self, index: int) -> bool:
        """False for punctuation."""
        word = self.words[index]
        return word.isalnum() or any(map(str.isalnum, word))

    def pronoun(self, index: int) -> Pronoun | None:
        return self._pronoun_of[self.words[index]]

    def person(self, index: int) -> str | None:
        """The person of a personal or possessive pronoun."""
        known = self.pronoun(index)
        return known.person if known and known.kind != "reflexive" else None

    def near(self, index: int, offset: int) -> str:
        """A word of the same sentence, in lower case; empty if there is none there."""
        sentence = self._sentence_at[index]
        is_inside = sentence.start <= index + offset < sentence.stop
        return self.words[index + offset].lower() if is_inside else ""

    def between(self, index: int) -> str:
        """What lies between the word and the one before: spaces, or markup that is no word."""
        return self.text[self.chars[index - 1][1] if index else 0 : self.chars[index][0]]

    def is_glued(self, index: int) -> bool:
        """Whether no space precedes the word."""
        return 0 < index < len(self.words) and not any(map(str.isspace, self.between(index)))

    def is_initial(self, index: int) -> bool:
        """Whether any word here would have a capital."""
        return self.near(index, -1) in _BEFORE_CAPITAL

    def is_caseless(self, index: int) -> bool:
        """Whether the word's sentence is all in capitals, or has none."""
        return self._sentence_at[index].start in self._caseless

    def is_shouted(self, index: int) -> bool:
        """Whether the word is in a sentence that is all in capitals."""
        return self.words[index] != self.document.words[index]

    def is_in_compound(self, index: int) -> bool:
        """Whether a hyphen or a slash ties the word to another: `he-man`, `his/her`."""
        return any(
            self.near(index, side) in ("-", "/") and self.is_glued(index + max(side, 0))
            for side in (-1, 1)
        )

    @cached_property
    def capitalised(self) -> set[str]:
        """Words that have a capital where only a name would."""
        return {w for i, w in enumerate(self.words) if w[:1].isupper() and not self.is_initial(i)}

    @cached_property
    def lower_case(self) -> set[str]:
        """Words that lack a capital where a name would have one."""
        return {w for i, w in enumerate(self.words) if w.islower() and not self.is_caseless(i)}

    @cached_property
    def chain_of(self) -> dict[Span, int]:
        return {span: chain for chain, spans in enumerate(self.chains) for span in spans}

    @cached_property
    def labels(self) -> dict[Span, str]:
        """The labels whose text is exactly their speaker's name, with that name."""
        return {
            (start, end): person
            for (start, end), person in self.document.labels
            if html.unescape(self.text[self.chars[start][0] : self.chars[end][1]]) == person
        }

    @cached_property
    def agreements(self) -> list[Counter[Agreement]]:
        """For each chain, how many of its third-person pronouns have each number and gender."""
        counts: list[Counter[Agreement]] = [Counter() for _ in self.chains]
        for index, (chain, _) in self.pronouns.items():
            if self.person(index) == "3" and (agreement := self.agreement(index))[0]:
                counts[chain][agreement] += 1
        return counts

    @cached_property
    def usual_agreement(self) -> dict[int, Agreement]:
        """The number and gender of most of each chain's pronouns. A tie has no entry."""
        tops = {chain: count.most_common(2) for chain, count in enumerate(self.agreements) if count}
        return {c: top[0][0] for c, top in tops.items() if len(top) == 1 or top[0][1] > top[1][1]}

    def agreement(self, index: int) -> Agreement:
        """The number and gender of a pronoun."""
        known = self.pronoun(index)
        return self.language.agreement(known) if known else (None, None)

    def phrase(self, span: Span) -> Span | None:
        """The mention without punctuation at its edges or anything past a bracket."""
        start, end = span
        sentence = self._sentence_at[start]
        end = min(end, start + _LONGEST_MENTION, sentence.stop - 1)
        inside = [i for i in range(start, end + 1) if self.is_word(i)]
        if not inside:
            return None
        has_sign = inside[0] > start and self.words[inside[0] - 1] in ("$", "£", "€", "#", "@", "/")
        start = inside[0] - has_sign
        brackets = (i for i in range(start + 1, end + 1) if self.words[i] in ("(", "["))
        opening = (i for i in brackets if not self.is_glued(i) and not self.opens_nickname(i, end))
        stop = next(opening, end + 1)
        if stop <= end and self.is_word(end):
            closing = next((i for i in range(stop, end) if self.words[i] in (")", "]")), end)
            if self.words[closing + (closing < end)].islower() and stop - start < 2:
                return None  # `the (very old) mill`
        return start, max(i for i in inside if i < stop)

    def opens_nickname(self, index: int, end: int) -> bool:
        """Whether it is the first mark of `Robert "Bobby" Kincaid`, a name that ends by `end`."""
        if (
            not 0 < index <= min(end, len(self.words) - 1) - 3
            or self.words[index] not in _BEFORE_NICKNAME
        ):
            return False
        before, _, nickname, closing, after = self.words[index - 1 : index + 4]
        are_names = all(word[:1].isupper() for word in (before, nickname, after))
        return are_names and closing in _AFTER_NICKNAME and not nickname.isupper()

    def gap(self, index: int) -> str:
        """What goes before a word that is copied: one space or nothing, never markup."""
        return "" if self.is_glued(index) else " "

    def written(self, start: int, end: int) -> str:
        """The words `start` to `end`, with single spaces where the text has any."""
        words = self.document.words
        return "".join(self.gap(i) + words[i] for i in range(start, end + 1)).lstrip()

    def spelling(self, index: int) -> str:
        """The word exactly as the text has it."""
        return self.text[slice(*self.chars[index])]

    def cased(self, name: str, index: int) -> str:
        """The name with the capitals that the word at `index` has from its place."""
        word = self.document.words[index]
        if self.is_shouted(index) or (word.isupper() and len(word) > 1 and self.person(index)):
            return name.upper()
        return capital(name) if word[0].isupper() and self.is_initial(index) else name


def capital(text: str) -> str:
    """With a capital first, unless it is spelled like `iPhone` or `spk_1`."""
    is_fixed = text[1:2].isupper() or "_" in text.partition(" ")[0]
    return text if is_fixed else text[:1].upper() + text[1:]
