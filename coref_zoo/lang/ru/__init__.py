"""Russian, with a tagger and a dictionary.

Russian texts quote English names and phrases, so English's word lists and tables are read too.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from coref_zoo.document import Document, Span, Token
from coref_zoo.lang import en
from coref_zoo.lang.chained_text import Agreement
from coref_zoo.lang.labels import LabelKind
from coref_zoo.lang.language import Language
from coref_zoo.lang.pronouns import Pronoun
from coref_zoo.lang.ru import (
    entity_types,
    heads,
    invented_forms,
    labels,
    morphology,
    tagging,
    tokens,
)
from coref_zoo.lang.ru.lexicon import FOLDER, full_names
from coref_zoo.lang.ru.morphology import CYRILLIC, PERSONAL_NAME, Parse
from coref_zoo.lang.ru.naming.reader import RussianNameReader
from coref_zoo.lang.ru.rewriting.replacer import RussianReplacer

# Letters of the other Cyrillic alphabets, and a hard sign where only Bulgarian has one.
_NOT_RUSSIAN = re.compile("[ђѓєѕіїјљњћќўџ\u0490-\u04ff]|ъ[^еёюя]")


class Russian(Language):
    name = "Russian"
    example = (
        "Вера Соколова работала на маяке тридцать лет, и она любила своё дело. "
        "Когда начался шторм, Олег Петров был ещё в море. Он устал и замёрз. "
        "Вера ждала его до рассвета."
    )
    short_example = "Вера знает: она права."
    folders = (en.FOLDER, FOLDER)
    has_tagger = True
    has_dialogue_dashes = True
    has_single_marks = False
    capitalises_whole_names = False
    vectors = "navec"
    words_to_recognise = 0  # its alphabet is enough
    name_reader = RussianNameReader
    replacer = RussianReplacer

    def recognises(self, words: Sequence[str]) -> bool:
        cyrillic = [word for word in words if CYRILLIC.search(word)]
        foreign = sum(bool(_NOT_RUSSIAN.search(word)) for word in cyrillic)
        return len(cyrillic) > len(words) / 2 and foreign <= 0.03 * len(cyrillic)

    def normalized(self, text: str) -> str:
        return morphology.plain(text)

    def tokenizer(self) -> Callable[[str], list[str]]:
        return tokens.cut_words

    def sentence_starts(
        self, words: list[str], chars: list[Span], start: int, stop: int
    ) -> Iterable[int]:
        return tokens.sentence_starts(words, chars, start, stop)

    def analyse(self, document: Document, *, replace: bool = False) -> Document:
        return tagging.with_tags(document, replace)

    def phrase_head(self, tokens: Sequence[Token], words: list[int]) -> int:
        if any(CYRILLIC.search(tokens[i].text) for i in words):
            return heads.phrase_head(tokens, words, self)
        return en.heads.phrase_head(tokens, words)

    def agreement(self, pronoun: Pronoun) -> Agreement:
        """`оно` counts as masculine, since it has the forms of `он` in every other case."""
        return pronoun.number, "Masc" if pronoun is self.pronouns["оно"] else pronoun.gender

    def guess_types(
        self, document: Document, spans: Iterable[Span]
    ) -> dict[Span, dict[str, float]]:
        return entity_types.type_votes(document, spans, self)

    def surname_place(self, words: list[str]) -> int | None:
        """`Иванов Иван` has it first, and `Анна Петровна` has none."""
        marks = [{mark for p in _name_readings(word) for mark in p.tag.grammemes} for word in words]
        if marks[1:] and "Surn" in marks[0] and "Name" not in marks[0] and "Surn" not in marks[1]:
            return 0
        return None if marks[1:] and "Patr" in marks[-1] else -1

    def name_forms(self, word: str) -> set[str]:
        """The word and its nominatives: `ольге` may be `ольга`."""
        nominatives = (parse.inflect({"nomn"}) or parse for parse in _name_readings(word))
        return {word, *(morphology.plain(parse.word) for parse in nominatives)}

    def full_names(self, word: str) -> set[str]:
        return {name for form in self.name_forms(word) for name in full_names(form)}

    def gender_of_name(self, word: str) -> str | None:
        """Only if all readings agree: `Александра` may be a man in the genitive."""
        readings = [parse.tag for parse in _name_readings(word) if "Name" in parse.tag]
        genders = {None if "ms-f" in tag else tag.gender for tag in readings}
        if len(genders) == 1:
            return {"masc": "Masc", "femn": "Fem"}.get(genders.pop() or "")
        return super().gender_of_name(word)

    def label_kind(self, word: str) -> LabelKind | None:
        return labels.label_kind(word) if word[1:] and word.isalpha() else None

    def is_personal_verb(self, word: str) -> bool:
        """`думаю`, `знаешь`"""
        has_ending = word.endswith(("у", "ю", "усь", "юсь", "шь", "шься"))
        readings = morphology.parses(word.lower())[:1] if has_ending else ()
        return any(parse.tag.person in ("1per", "2per") for parse in readings)

    def inflected(self, word: str, replaced: Token, gender: str) -> str:
        return invented_forms.inflected(word, replaced, gender)


def _name_readings(word: str) -> list[Parse]:
    """The word's readings as one person's given name, patronymic or surname."""
    readings = morphology.parses(word) if CYRILLIC.match(word) else ()
    return [p for p in readings if PERSONAL_NAME & p.tag.grammemes and p.tag.number == "sing"]
