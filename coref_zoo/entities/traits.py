"""What one mention's own words say of its entity."""

from dataclasses import dataclass, replace
from enum import IntEnum

from coref_zoo.document import Document, Span, Token
from coref_zoo.entities.english_words import DETERMINERS, PLURALS, SINGULARS
from coref_zoo.entities.voices import Voice, Voices
from coref_zoo.entities.words import GENDERED_NOUNS, TITLES
from coref_zoo.text import profiles
from coref_zoo.text.heads import find_head
from coref_zoo.text.pronouns import Pronoun, pronoun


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
    voice: Voice = Voice()  # in which it is said
    gender: str | None = None  # Masc, Fem or Neut
    number: str | None = None  # Sing or Plur
    title: str | None = None
    name: frozenset[str] = frozenset()  # its words, without titles
    speaker: str | None = None  # the named speaker that it stands for
    reported_turn: int = 0  # the turn of direct speech that it seems to speak
    name_in_order: tuple[str, ...] = ()


class TraitReader:
    """Reads the mentions of one document. Russian needs lemmas and tags. Other languages are read
    from their words alone, even if they have tags, since users' text will have none."""

    def __init__(self, document: Document, language: str, turns: list[int]) -> None:
        self._voices = Voices(document, turns)
        self.speakers = [token.speaker for token in document.tokens]
        self._is_russian, self._has_pronouns = language == "ru", language in ("en", "ru", "xx")
        if not self._is_russian:
            document = replace(document, tokens=tuple(map(Token, document.words)))
        self.document, self._words = document, document.words
        self._starts = set(document.sentence_starts)
        self._common = {word for word in self._words if word.islower()} | DETERMINERS

    def read(self, span: Span) -> Traits:
        start, end = span
        voice = self._voices.at(start)
        found = pronoun(self._words[start]) if start == end and self._has_pronouns else None
        if found and not self._is_numeral(start):
            return self._pronoun(start, found, voice)
        while end > start and self._words[end] in ("'s", "’s", "'", "’"):
            end -= 1
        head, gender, number = (self._russian if self._is_russian else self._english)(start, end)
        title, name = self._name(start, head, end)
        is_bare_name = self._words[start][:1].isupper() and end - start < 4
        words = [self._lemma(index) for index in range(start, end + 1)] if is_bare_name else []
        return Traits(
            Role.NAME if name else Role.DESCRIPTION,
            voice,
            TITLES.get(title or "") or gender,
            number,
            title,
            frozenset(name),
            self._voices.speaker_called(words),
            self._voices.reported_turn(span),
            name,
        )

    def _is_numeral(self, index: int) -> bool:
        """`Charles I`"""
        if self._words[index] != "I" or index in self._starts or index - 1 in self._starts:
            return False
        return self._words[index - 1].istitle() and self._words[index - 1].isalpha()

    def _pronoun(self, index: int, found: Pronoun, voice: Voice) -> Traits:
        person, number = found.features.get("Person"), found.features.get("Number")
        if person == "1" and number == "Sing":
            is_sure = self._words[index].lower() != "mine"  # which is also a noun
            role = Role.QUOTED_ME if voice.turn else Role.ME
            return Traits(role, voice, number=number, speaker=voice.speaker if is_sure else None)
        if person == "1":
            return Traits(Role.US, voice, number=number)
        if person == "2":  # `вы` is as often one person as several
            return Traits(Role.QUOTED_YOU if voice.turn else Role.YOU, voice)
        is_subject = self._words[index].lower() in ("he", "she", "they", "он", "она", "они")
        turn = self._voices.reported_turn((index, index)) if is_subject else 0
        return Traits(Role.PRONOUN, voice, found.features.get("Gender"), number, reported_turn=turn)

    def _english(self, start: int, end: int) -> tuple[int, str | None, str | None]:
        """The head, the gender and the number."""
        head = find_head(self.document, start, end)
        word = self._words[head]
        if head < end and self._words[head + 1] == "and":
            return head, None, "Plur"
        if word[0].isupper() and head not in self._starts:
            return head, None, None  # `James` and `the Beatles` look alike
        word = word.lower()
        has_ending = word.endswith("s") and not word.endswith(("ss", "us", "is"))
        is_plural = word in PLURALS or (has_ending and word not in SINGULARS)
        number = None if self._is_name(head) else "Plur" if is_plural else "Sing"
        return head, GENDERED_NOUNS.get(word), number

    def _russian(self, start: int, end: int) -> tuple[int, str | None, str | None]:
        """Only a person's name tells a gender: `врач` may be `она`, and `Газпром` `компания`."""
        found = profiles.profile(self.document, start, end, coordination=True)
        is_person = self._is_name(found.head) and profiles.ANIMACIES[found.animacy] == "Anim"
        gender = profiles.GENDERS[found.gender] if is_person and found.gender else None
        return found.head, gender, profiles.NUMBERS[found.number] if found.number else None

    def _lemma(self, index: int) -> str:
        return (self.document.tokens[index].lemma or self._words[index]).lower().rstrip(".")

    def _is_name(self, index: int) -> bool:
        word = self._words[index]
        if self._is_russian:
            return self.document.tokens[index].upos == "PROPN"
        is_common = index in self._starts and word.lower() in self._common
        return word[0].isupper() and not is_common and not pronoun(word)

    def _is_place_beside_person(self, index: int, head: int) -> bool:
        """`России` in `президент России Олег Тихонов`"""
        own, heads = (self.document.tokens[word].feats or "" for word in (index, head))
        return "Animacy=Inan" in own and "Animacy=Anim" in heads

    def _name(self, start: int, head: int, end: int) -> tuple[str | None, tuple[str, ...]]:
        """The title and the other words of the run of names around the head."""
        if self._words[head + 1 : end + 1][:1] in (["and"], ["и"]):
            return None, ()

        def belongs(index: int) -> bool:
            if self._words[index] == "." or self._lemma(index) in TITLES:
                return True
            return self._is_name(index) and not self._is_place_beside_person(index, head)

        if not belongs(head):
            return None, ()
        first = last = head
        while first > start and belongs(first - 1):
            first -= 1
        while last < end and belongs(last + 1):
            last += 1
        words = [word for word in map(self._lemma, range(first, last + 1)) if word]
        # A last word is a name even if it could be a title: `Mr. King`, `Ida Prince`.
        titles = [word for word in words[:-1] if word in TITLES]
        if not any(map(self._is_name, range(first, last + 1))):
            return None, ()
        has_title = bool(titles) and words[0] in TITLES  # not in `Martin Luther King Jr`
        return titles[0] if has_title else None, tuple(w for w in words if w not in titles)
