"""Which mention the author's words name as the speaker of a turn: `"Go," said Ann`."""

from collections.abc import Collection, Iterable, Mapping

from coref_zoo.discourse.quotations import Turn
from coref_zoo.document import Span
from coref_zoo.entities import english_words as closed
from coref_zoo.entities.traits import Role, TraitReader
from coref_zoo.entities.types import Votes, chain_type
from coref_zoo.text.heads import find_head
from coref_zoo.text.pronouns import pronoun

_SAYING = frozenset(
    "said says say saying asked asks replied replies answered cried exclaimed shouted whispered "  # noqa: SIM905
    "added adds continued remarked observed muttered murmured called told tells explained wrote "
    "writes began went thought declared demanded inquired insisted returned repeated snapped "
    "spoke put broke yelled screamed laughed sighed admitted agreed recalled recalls noted".split()
)
_SUBJECTS = frozenset({"i", "he", "she", "я", "он", "она"})
_AFTER_SUBJECT = _SAYING | closed.PREPOSITIONS | closed.CONJUNCTIONS | closed.ADVERBS
_STOPS = frozenset({".", "!", "?", "…", "...", ";"})
_LONGEST_REMARK = 8  # words within which a Russian remark has its subject


def addresses_someone(words: Iterable[str]) -> bool:
    return any(word == "?" or person(word) == "2" for word in words)


def person(word: str) -> str | None:
    """Of a pronoun: "1", "2" or "3"."""
    found = pronoun(word)
    return found.features.get("Person") if found else None


class Cues:
    """`spans` are those that a model kept, and `reported` those among them that it reports.
    `spoken` has the tokens of all turns."""

    def __init__(
        self,
        reader: TraitReader,
        language: str,
        spans: Iterable[Span],
        reported: Collection[Span],
        types: Mapping[Span, Votes],
        spoken: Collection[int],
    ) -> None:
        self._spoken = spoken
        self._document, self._words = reader.document, reader.document.words
        self._is_russian = language == "ru"
        self._reader, self._reported, self._types = reader, reported, types
        self._starting: dict[int, list[Span]] = {}
        for span in spans:
            self._starting.setdefault(span[0], []).append(span)

    def reporter(self, turn: Turn) -> Span | None:
        """The subject of a remark after a piece of the turn, or of the words that introduce it."""
        for piece in turn.pieces:
            after = self._run(range(piece.stop, turn.paragraph.stop))
            remark = self._russian_remark if self._is_russian else self._english_remark
            if after and (found := remark(piece.stop - 1, after)):
                return found
        first = turn.pieces[0].start
        before = self._run(range(first - 1, turn.paragraph.start - 1, -1))[::-1]
        if before and {",", ":"} & set(self._words[before[-1] : first]):
            return self._introducer(before)
        return self._introducer(before) if before and self._words[before[-1]] in _SAYING else None

    def actor(self, turn: Turn, *, before: bool) -> Span | None:
        """The person who opens the paragraph's sentence before the turn, or the one after it."""
        sentences, sentence_of = self._document.sentences, self._document.sentence_of
        first, last = turn.pieces[0].start, turn.pieces[-1].stop - 1
        number = sentence_of(first) - 1 if before else sentence_of(last) + 1
        start = sentences[number].start if 0 <= number < len(sentences) else -1
        is_narrated = start in turn.paragraph and start not in self._spoken
        span = self._subject_at(start) if is_narrated else None
        return span if span and self._is_person(span) else None

    def addressee(self, turn: Turn) -> Span | None:
        """A name that commas set off: `Tom, go home`, `Are you well, Tom?`"""
        for piece in turn.pieces:
            for index in piece:
                if index == piece.start or self._words[index - 1] in (",", *_STOPS):
                    for span in self._starting.get(index, ()):
                        if self._is_call(span) and self._is_named_person(span):
                            return span
        return None

    def _is_call(self, span: Span) -> bool:
        """In `I met a friend, Mr. Lund.` the name is an apposition: no "you" is near it."""
        start, end = span
        after = "".join(self._words[end + 1 : end + 2])
        if span not in self._reported or end - start > 3 or after not in (",", *_STOPS):
            return False
        if self._words[start - 1] != ",":
            return after in (",", "!")
        sentence = self._document.sentences[self._document.sentence_of(start)]
        words = self._words[sentence.start : sentence.stop]
        return start - sentence.start <= 3 or addresses_someone(words)

    def _run(self, tokens: range) -> list[int]:
        """The words of narration from there on, as far as a sentence's end or more speech."""
        found: list[int] = []
        for index in tokens:
            word = self._words[index]
            if index in self._spoken or (word in _STOPS and (found or tokens.step < 0)):
                break
            if word[0].isalnum():
                found.append(index)
        return found

    def _english_remark(self, last_spoken: int, words: list[int]) -> Span | None:
        first = self._words[words[0]]
        goes_on = first.islower() or "," in self._words[last_spoken : words[0]]
        if span := self._subject_at(words[0]):
            verbs = self._words[span[1] + 1 : span[1] + 3]
            has_verb = self._words[last_spoken] != "." and not _SAYING.isdisjoint(verbs)
            return span if goes_on or has_verb else None
        if first in _SAYING or (first.islower() and first.endswith("ed")):
            return next(filter(None, map(self._subject_at, words[1:3])), None)
        return None

    def _russian_remark(self, last_spoken: int, words: list[int]) -> Span | None:
        marks = self._words[last_spoken : words[0]]
        has_dash = any(mark in ("-", "--", "—", "–") for mark in marks)
        if not has_dash and not self._words[words[0]].islower():
            return None
        return next(filter(None, map(self._subject_at, words[:_LONGEST_REMARK])), None)

    def _introducer(self, words: list[int]) -> Span | None:
        """The subject right before a verb of saying, or else the sentence's first person."""
        subjects = list(filter(None, map(self._subject_at, words)))
        saying = [s for s in subjects if _SAYING.intersection(self._words[s[1] + 1 : s[1] + 2])]
        if saying:
            return min(saying, key=lambda span: (-span[1], span[0]))
        people = (span for span in subjects if self._is_person(span))
        return next((s for s in people if self._words[s[0] - 1] not in closed.PREPOSITIONS), None)

    def _subject_at(self, start: int) -> Span | None:
        """The longest reported mention that starts there, or else the shortest whole phrase."""
        spans = [span for span in self._starting.get(start, ()) if self._may_speak(span)]
        reported = [span for span in spans if span in self._reported]
        return max(reported) if reported else min(filter(self._is_whole, spans), default=None)

    def _may_speak(self, span: Span) -> bool:
        start, end = span
        if start == end and self._words[start].lower() in _SUBJECTS:
            return True
        traits = self._reader.read(span)
        if traits.role not in (Role.NAME, Role.DESCRIPTION) or traits.number == "Plur":
            return False
        if self._is_russian:
            feats = self._document.tokens[find_head(self._document, *span)].feats or ""
            return "Case=Nom" in feats and ("Animacy=Anim" in feats or bool(traits.name))
        is_owner = not {"'s", "’s"}.isdisjoint(self._words[end : end + 2])
        is_thing = span in self._reported and self._type(span) in ("organization", "place")
        return not is_owner and not is_thing and self._words[start] not in _AFTER_SUBJECT

    def _is_whole(self, span: Span) -> bool:
        after = "".join(self._words[span[1] + 1 : span[1] + 2])
        if self._reader.read(span).role != Role.DESCRIPTION:
            return not after[:1].isupper()
        return not after.isalnum() or after in _AFTER_SUBJECT or after.endswith("ly")

    def _type(self, span: Span) -> str | None:
        return chain_type([self._types.get(span, {})])

    def _is_person(self, span: Span) -> bool:
        traits = self._reader.read(span)
        if traits.role == Role.ME or traits.gender in ("Masc", "Fem"):
            return True
        return self._type(span) == "person" or (bool(traits.name) and self._type(span) is None)

    def _is_named_person(self, span: Span) -> bool:
        return bool(self._reader.read(span).name) and self._is_person(span)
