"""The mentions by which an author tells who speaks a quotation, and to whom: `"Go," said Ann`."""

from collections.abc import Callable, Collection, Iterable

from coref_zoo.discourse.quotations import Quotation
from coref_zoo.discourse.traits import Role, TraitReader
from coref_zoo.document import Span
from coref_zoo.text.speech import DASHES

_STOPS = frozenset({".", "!", "?", "…", "...", ";"})
_LONGEST_REMARK = 8  # words within which a remark has its subject, where tags show its case


class Cues:
    """Finds cues among the spans that a model kept.

    Args:
        mentions: Those of `spans` that are known to be mentions.
        type_of: Gives a span's type of entity, if the model can tell.
    """

    def __init__(
        self,
        traits: TraitReader,
        quotations: Iterable[Quotation],
        spans: Iterable[Span],
        mentions: Collection[Span],
        type_of: Callable[[Span], str | None],
    ) -> None:
        self._traits, self._mentions, self._type_of = traits, mentions, type_of
        self._document, self._words = traits.document, traits.document.words
        self.length = len(self._words)  # of the text
        self._language, lists = traits.language, traits.language.words
        self._saying = lists.verbs_of_saying
        self._after_subject = self._saying | lists.prepositions | lists.conjunctions | lists.adverbs
        self.spoken = {word for quotation in quotations for word in quotation.words}
        self._starting: dict[int, list[Span]] = {}
        for span in spans:
            self._starting.setdefault(span[0], []).append(span)

    def speaker(self, quotation: Quotation) -> Span | None:
        """The subject of a remark after a piece of it, or of the words that introduce it."""
        remark = self._remark_by_case if self._language.has_tagger else self._remark_by_order
        for piece in quotation.pieces:
            after = self._narration(range(piece.stop, quotation.paragraph.stop))
            if after and (found := remark(piece.stop - 1, after)):
                return found
        first = quotation.pieces[0].start
        before = self._narration(range(first - 1, quotation.paragraph.start - 1, -1))[::-1]
        if not before:
            return None
        has_pause = not {",", ":"}.isdisjoint(self._words[before[-1] : first])
        is_introduced = has_pause or self._words[before[-1]] in self._saying
        return self._introducer(before) if is_introduced else None

    def actor(self, quotation: Quotation, *, before: bool) -> Span | None:
        """The person who opens the paragraph's sentence before the quotation, or after it."""
        sentence_of = self._document.sentence_of
        first, last = quotation.pieces[0].start, quotation.pieces[-1].stop - 1
        span = self._opener(sentence_of(first) - 1 if before else sentence_of(last) + 1)
        return span if span and span[0] in quotation.paragraph else None

    def lead(self, quotation: Quotation) -> Span | None:
        """For a quotation that opens its paragraph, the person who opens the sentence before."""
        start = quotation.paragraph.start
        is_opening = quotation.pieces[0].start <= start + 1
        return self._opener(self._document.sentence_of(start) - 1) if is_opening else None

    def _opener(self, number: int) -> Span | None:
        """The person with whom a sentence of the narration opens."""
        sentences = self._document.sentences
        start = sentences[number].start if 0 <= number < len(sentences) else -1
        span = None if start in self.spoken else self._subject_at(start)
        return span if span and self.is_person(span) else None

    def addressee(self, quotation: Quotation) -> Span | None:
        """A name that commas set off: `Tom, go home`, `Are you well, Tom?`"""
        for piece in quotation.pieces:
            for index in piece:
                if index == piece.start or self._words[index - 1] in (",", *_STOPS):
                    for span in self._starting.get(index, ()):
                        if self._is_call(span) and self._is_named_person(span):
                            return span
        return None

    def addresses_someone(self, tokens: Iterable[int]) -> bool:
        """Whether the words have "you" or a question."""
        words = [self._words[token] for token in tokens]
        pronouns = filter(None, map(self._language.pronoun, words))
        return "?" in words or any(pronoun.person == "2" for pronoun in pronouns)

    def is_owner(self, span: Span) -> bool:
        """`Tom` or `Tom's` in `Tom's mother`, and `James'` unless that mark ends a quotation."""
        endings = self._language.words.possessive_endings
        return any(
            self._words[index] in endings
            and (len(self._words[index]) > 1 or self._word_after((index, index)).islower())
            for index in range(span[1], min(span[1] + 2, self.length))
        )

    def _is_call(self, span: Span) -> bool:
        """In `I met a friend, Mr. Lund.` the name is an apposition: no "you" is near it."""
        start, end = span
        after = "".join(self._words[end + 1 : end + 2])
        if span not in self._mentions or end - start > 3 or after not in (",", *_STOPS):
            return False
        if self._words[start - 1] != ",":
            return after in (",", "!")
        sentence = self._document.sentences[self._document.sentence_of(start)]
        is_early = start - sentence.start <= 3
        return is_early or self.addresses_someone(range(sentence.start, sentence.stop))

    def _narration(self, tokens: range) -> list[int]:
        """The first words of these tokens, as far as a sentence's end or more speech."""
        found: list[int] = []
        for index in tokens:
            word = self._words[index]
            if index in self.spoken or (word in _STOPS and (found or tokens.step < 0)):
                break
            if word[0].isalnum():
                found.append(index)
        return found

    def _remark_by_order(self, last_spoken: int, words: list[int]) -> Span | None:
        """The subject that opens the remark, or follows its opening verb."""
        first = self._words[words[0]]
        goes_on = first.islower() or "," in self._words[last_spoken : words[0]]
        if span := self._subject_at(words[0]):
            verbs = self._words[span[1] + 1 : span[1] + 3]
            has_verb = self._words[last_spoken] != "." and not self._saying.isdisjoint(verbs)
            return span if goes_on or has_verb else None
        is_past = first.islower() and first.endswith(tuple(self._language.words.past_endings))
        return self._first_subject(words[1:3]) if is_past or first in self._saying else None

    def _remark_by_case(self, last_spoken: int, words: list[int]) -> Span | None:
        """The first subject of a remark that opens with a dash or in lower case."""
        has_dash = not DASHES.isdisjoint(self._words[last_spoken : words[0]])
        is_remark = has_dash or self._words[words[0]].islower()
        return self._first_subject(words[:_LONGEST_REMARK]) if is_remark else None

    def _introducer(self, words: list[int]) -> Span | None:
        """The subject right before a verb of saying, or else the sentence's first person."""
        subjects = list(filter(None, map(self._subject_at, words)))
        sayers = [span for span in subjects if self._word_after(span) in self._saying]
        if sayers:
            return min(sayers, key=lambda span: (-span[1], span[0]))
        prepositions = self._language.words.prepositions
        people = filter(self.is_person, subjects)
        return next((span for span in people if self._words[span[0] - 1] not in prepositions), None)

    def _first_subject(self, words: list[int]) -> Span | None:
        return next(filter(None, map(self._subject_at, words)), None)

    def _subject_at(self, start: int) -> Span | None:
        """The longest mention that starts there and may speak, else the shortest whole phrase."""
        spans = [span for span in self._starting.get(start, ()) if self._may_speak(span)]
        mentions = [span for span in spans if span in self._mentions]
        return max(mentions) if mentions else min(filter(self._is_whole, spans), default=None)

    def _may_speak(self, span: Span) -> bool:
        start, end = span
        if start == end and (pronoun := self._language.pronoun(self._words[start])):
            is_one_person = pronoun.number == "Sing" and pronoun.gender != "Neut"
            return pronoun.is_subject and pronoun.person != "2" and is_one_person
        traits = self._traits.read(span)
        if traits.number == "Plur":
            return False
        if self._language.has_tagger:
            head = self._language.find_head(self._document, start, end)
            features = self._document.tokens[head].features
            is_person = features.get("Animacy") == "Anim" or bool(traits.name)
            return is_person and features.get("Case") == "Nom"
        is_thing = span in self._mentions and self._type_of(span) in ("organization", "place")
        return not (self.is_owner(span) or is_thing or self._words[start] in self._after_subject)

    def _is_whole(self, span: Span) -> bool:
        """Whether the next word cannot be a part of the same phrase."""
        after = self._word_after(span)
        if self._traits.read(span).role != Role.DESCRIPTION:
            return not after[:1].isupper()
        is_adverb = after.endswith(tuple(self._language.words.adverb_endings))
        return not after.isalnum() or after in self._after_subject or is_adverb

    def _word_after(self, span: Span) -> str:
        return "".join(self._words[span[1] + 1 : span[1] + 2])

    def is_person(self, span: Span) -> bool:
        traits, kind = self._traits.read(span), self._type_of(span)
        if traits.role == Role.ME or traits.gender in ("Masc", "Fem"):
            return True
        return kind == "person" or (bool(traits.name) and kind is None)

    def _is_named_person(self, span: Span) -> bool:
        return bool(self._traits.read(span).name) and self.is_person(span)
