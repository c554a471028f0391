"""What resolving needs to know about a document in any language."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from coref_zoo.document import Document, Span
from coref_zoo.text.pronouns import pronoun
from coref_zoo.text.speech import speech_turns

LONGEST_NAME = 10  # words
_LONGEST_MENTION = 60  # words that are looked at
_PAIRS = {"(": ")", "[": "]", "«": "»", "“": "”", "„": "“", '"': '"', "‘": "’"}


class Edit(NamedTuple):
    """Put `text` in place of the characters `start` to `stop`."""

    start: int
    stop: int
    text: str


class ChainedText:
    """A document with its text. Chains are known by their number."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.text = document.text or ""
        self.words = document.words
        self.chars = [token.chars or (0, 0) for token in document.tokens]
        self.chains = [sorted(set(cluster)) for cluster in document.clusters()]
        # Words that open a longer mention: a pronoun among them is a possessive.
        self.openers = {
            start
            for spans in self.chains
            for start, end in spans
            if end > start and self.is_word(start + 1)
        }
        owners: dict[int, set[int]] = {}
        for chain, spans in enumerate(self.chains):
            for start, end in spans:
                words = [i for i in range(start, min(end, start + 3) + 1) if self.is_word(i)]
                if len(words) == 1 and end - start < 3 and self.person(words[0]) == "3":
                    owners.setdefault(words[0], set()).add(chain)
        # Third-person pronouns in text order, with their chain.
        self.pronouns = {word: min(own) for word, own in sorted(owners.items()) if len(own) == 1}

    def is_word(self, index: int) -> bool:
        return any(map(str.isalnum, self.words[index]))

    def person(self, index: int) -> str | None:
        """The person of a personal or possessive pronoun."""
        known = pronoun(self.words[index])
        return known.features.get("Person") if known and known.kind != "reflexive" else None

    def near(self, index: int, offset: int) -> str:
        """A word of the same sentence, in lower case; empty if there is none there."""
        sentence = self.document.sentences[self.document.sentence_of(index)]
        is_inside = sentence.start <= index + offset < sentence.stop
        return self.words[index + offset].lower() if is_inside else ""

    def is_glued(self, index: int) -> bool:
        """Whether no space precedes the word."""
        return 0 < index < len(self.words) and self.chars[index - 1][1] == self.chars[index][0]

    def is_initial(self, index: int) -> bool:
        """Whether any word here would have a capital."""
        return self.near(index, -1) in ("", ":", ".", "!", "?", "-", "—", "–", "'", *_PAIRS)

    def is_in_compound(self, index: int) -> bool:
        """`he-man`, `his/her`."""
        return any(
            self.near(index, side) in ("-", "/") and self.is_glued(index + max(side, 0))
            for side in (-1, 1)
        )

    @cached_property
    def capitalised(self) -> set[str]:
        """Words that have a capital where only a name would."""
        return {w for i, w in enumerate(self.words) if w[:1].isupper() and not self.is_initial(i)}

    @cached_property
    def _turns(self) -> list[int]:
        return speech_turns(self.document)

    def may_move(self, span: Span, index: int) -> bool:
        """Whether a name can stand at `index`: `my boat` is another boat in another's mouth."""
        start, end = span
        if start <= index <= end:
            return False
        if not any(self.person(i) in ("1", "2") for i in range(start, end + 1)):
            return True
        tokens = self.document.tokens
        is_same_speaker = tokens[start].speaker == tokens[index].speaker
        return is_same_speaker and self._turns[start] == self._turns[index]

    @cached_property
    def usual(self) -> dict[int, tuple[str | None, str | None]]:
        """The number and gender of most of each chain's pronouns. A tie has no entry."""
        counts: dict[int, Counter[tuple[str | None, str | None]]] = {}
        for index, chain in self.pronouns.items():
            if (form := self.form(index))[0]:
                counts.setdefault(chain, Counter())[form] += 1
        tops = {chain: count.most_common(2) for chain, count in counts.items()}
        return {c: top[0][0] for c, top in tops.items() if len(top) == 1 or top[0][1] > top[1][1]}

    def form(self, index: int) -> tuple[str | None, str | None]:
        known = pronoun(self.words[index])
        features = known.features if known else {}
        # Russian оно has the forms of он in every other case.
        gender = "Masc" if self.words[index].lower() == "оно" else features.get("Gender")
        return features.get("Number"), gender

    def phrases(self, chain: int) -> Iterator[Span]:
        """The chain's mentions without punctuation at their edges or anything past a bracket."""
        for start, end in self.chains[chain]:
            sentence = self.document.sentences[self.document.sentence_of(start)]
            end = min(end, start + _LONGEST_MENTION, sentence.stop - 1)
            inside = [i for i in range(start, end + 1) if self.is_word(i)]
            if not inside:
                continue
            if self.words[inside[0] - 1] not in ("$", "£", "€", "#", "@") or inside[0] == start:
                start = inside[0]
            asides = (i for i in range(start, end + 1) if self.words[i] in ("(", "["))
            stop = next(asides, end + 1)
            if stop <= end and self.words[end] not in (")", "]") and self.is_word(end):
                closing = next((i for i in range(stop, end) if self.words[i] in (")", "]")), end)
                if self.words[closing + (closing < end)].islower() and stop - start < 2:
                    continue  # `the (very old) mill`
            yield start, max(i for i in inside if i < stop)

    def balanced(self, start: int, end: int) -> Span | None:
        """The span with its last quotation closed; None if its marks do not pair."""
        expected: list[str] = []
        for word in self.words[start : end + 1]:
            if expected and word == expected[-1]:
                expected.pop()
            elif word in _PAIRS:
                expected.append(_PAIRS[word])
            elif word in ("»", "”", ")", "]"):
                return None
        if expected[::-1] == self.words[end + 1 : end + 1 + len(expected)]:
            return start, end + len(expected)
        return None

    def gap(self, index: int) -> str:
        """The space before a word, as it is copied: a line break is not."""
        return "" if self.is_glued(index) else " "

    def spelling(self, index: int) -> str:
        return self.text[slice(*self.chars[index])]

    def cased(self, name: str, index: int) -> str:
        """The name with the capitals that the word at `index` has from its place."""
        word = self.words[index]
        if word.isupper() and len(word) > 1:
            return name.upper()
        return capital(name) if word[0].isupper() and self.is_initial(index) else name


def capital(text: str) -> str:
    """With a capital first, unless it is spelled like `iPhone`."""
    return text if text[1:2].isupper() else text[:1].upper() + text[1:]
