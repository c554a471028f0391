"""What one mention's own words say of its entity.

Models are trained on these values, so a change here changes what their weights mean.
"""

from dataclasses import dataclass, replace
from enum import IntEnum

from coref_zoo.discourse.voices import Voice, Voices
from coref_zoo.document import Document, Span, Token
from coref_zoo.lang import Language, Pronoun, Title
from coref_zoo.text import profiles


class Role(IntEnum):
    ME = 0
    QUOTED_ME = 1
    US = 2
    YOU = 3
    QUOTED_YOU = 4
    PRONOUN = 5  # any other
    NAME = 6
    DESCRIPTION = 7


@dataclass(frozen=True, slots=True)
class Traits:
    """None, or empty, is unknown."""

    role: Role
    voice: Voice = Voice()  # whose words it stands in
    gender: str | None = None  # Masc, Fem or Neut
    number: str | None = None  # Sing or Plur
    title: str | None = None
    name: frozenset[str] = frozenset()  # the words of its name, without titles
    speaker: str | None = None  # the named speaker that it stands for
    reported_turn: int = 0  # the turn of direct speech that it seems to speak
    name_in_order: tuple[str, ...] = ()
    title_gender: str | None = None


class TraitReader:
    """Reads the mentions of one document.

    If the language has a tagger, the document must have its lemmas and tags. Other languages are
    read from their words alone, even if the document has tags, since users' text will have none.
    """

    def __init__(self, document: Document, language: Language, voices: Voices) -> None:
        self.language, self._voices = language, voices
        if not self.language.has_tagger and any(map(_is_annotated, document.tokens)):
            document = replace(document, tokens=tuple(map(Token, document.words)))
        self.document, self._words = document, document.words
        self._starts = set(document.sentence_starts)
        self._common = {word for word in self._words if word.islower()}
        self._common |= self.language.words.determiners
        self._nouns = language.common_nouns(self._words)
        self._spellings = set(self._words)
        self._known: dict[Span, Traits] = {}

    def read(self, span: Span) -> Traits:
        if span not in self._known:
            self._known[span] = self._read(*span)
        return self._known[span]

    def _read(self, start: int, end: int) -> Traits:
        span, voice = (start, end), self._voices.at(start)
        pronoun = self.language.pronoun_at(self.document, start, as_trained=True)
        if start == end and pronoun:
            return self._of_pronoun(start, pronoun, voice)
        while end > start and self._words[end] in self.language.words.possessive_endings:
            end -= 1
        read_grammar = self._by_tags if self.language.has_tagger else self._by_words
        head, gender, number = read_grammar(start, end)
        title, name = self._name(start, head, end)
        is_bare_name = self._words[start][:1].isupper() and end - start < 4
        words = [self._lemma(index) for index in range(start, end + 1)] if is_bare_name else []
        title_gender = title.gender if title else None
        return Traits(
            Role.NAME if name else Role.DESCRIPTION,
            voice,
            title_gender or gender,
            number,
            title.word if title else None,
            frozenset(name),
            self._voices.speaker_called(words),
            self._voices.reported_turn(span),
            name,
            title_gender,
        )

    def _of_pronoun(self, index: int, pronoun: Pronoun, voice: Voice) -> Traits:
        person, number, gender = pronoun.person, pronoun.number, pronoun.gender
        if person == "1" and number == "Sing":
            role = Role.QUOTED_ME if voice.turn else Role.ME
            speaker = voice.speaker if pronoun.is_speaker else None
            return Traits(role, voice, number=number, speaker=speaker)
        if person == "1":
            return Traits(Role.US, voice, number=number)
        if person == "2":  # it has no number, since `вы` is as often one person as several
            return Traits(Role.QUOTED_YOU if voice.turn else Role.YOU, voice)
        may_speak = pronoun.is_subject and gender != "Neut"
        turn = self._voices.reported_turn((index, index)) if may_speak else 0
        return Traits(Role.PRONOUN, voice, gender, number, reported_turn=turn)

    def _by_words(self, start: int, end: int) -> tuple[int, str | None, str | None]:
        """The head, the gender and the number."""
        head = self.language.find_head(self.document, start, end)
        word = self._words[head]
        if self._is_before_and(head, end):
            return head, None, "Plur"
        if word[0].isupper() and head not in self._starts and word not in self._nouns:
            return head, None, None  # `James` and `the Beatles` look alike
        number = None if self._is_name(head) else self.language.number_of_noun(word.lower())
        return head, self.language.gender_of_noun(word.lower()), number

    def _by_tags(self, start: int, end: int) -> tuple[int, str | None, str | None]:
        """Only a person's name tells a gender, since `врач` may be `она`."""
        found = profiles.profile(
            self.document, start, end, coordination=True, language=self.language
        )
        is_person = self._is_name(found.head) and profiles.ANIMACIES[found.animacy] == "Anim"
        gender = profiles.GENDERS[found.gender] if is_person and found.gender else None
        return found.head, gender, profiles.NUMBERS[found.number] if found.number else None

    def _is_before_and(self, head: int, end: int) -> bool:
        return head < end and self._words[head + 1] in self.language.words.and_words

    def _lemma(self, index: int) -> str:
        word = self.document.tokens[index].lemma or self._words[index]
        for ending in self.language.words.genitive_endings:
            if word.endswith(ending) and word.removesuffix(ending) in self._spellings:
                return word.removesuffix(ending).lower()
        return word.lower().rstrip(".")

    def _title(self, lemma: str) -> Title | None:
        title = self.language.titles.get(lemma)
        return title if title and title.is_trained else None

    def _is_name(self, index: int) -> bool:
        word = self._words[index]
        if self.language.has_tagger:
            return self.document.tokens[index].upos == "PROPN"
        is_common = word in self._nouns or (index in self._starts and word.lower() in self._common)
        return word[0].isupper() and not is_common and not self.language.pronoun(word)

    def _is_place_beside_person(self, index: int, head: int) -> bool:
        """`России` in `президент России Олег Тихонов`"""
        own, heads = (self.document.tokens[word].features for word in (index, head))
        return own.get("Animacy") == "Inan" and heads.get("Animacy") == "Anim"

    def _name(self, start: int, head: int, end: int) -> tuple[Title | None, tuple[str, ...]]:
        """The title and the other words of the run of names around the head."""

        def belongs(index: int) -> bool:
            if self._words[index] == "." or self._title(self._lemma(index)):
                return True
            return self._is_name(index) and not self._is_place_beside_person(index, head)

        if self._is_before_and(head, end) or not belongs(head):
            return None, ()
        first = last = head
        while first > start and belongs(first - 1):
            first -= 1
        while last < end and belongs(last + 1):
            last += 1
        if not any(map(self._is_name, range(first, last + 1))):
            return None, ()
        words = [word for word in map(self._lemma, range(first, last + 1)) if word]
        # A last word is a name even if it could be a title: `Mr. King`, `Ida Prince`.
        titles = [word for word in words[:-1] if self._title(word)]
        title = self._title(words[0]) if titles else None  # none in `Martin Luther King Jr`
        return title, tuple(word for word in words if word not in titles)


def _is_annotated(token: Token) -> bool:
    return any((token.lemma, token.upos, token.xpos, token.feats, token.parent is not None))
