"""English. It has no tagger, so word lists and endings stand in for one."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from coref_zoo.document import Token
from coref_zoo.lang.en import heads, tokens
from coref_zoo.lang.en.lexicon import FOLDER, WORDS, looks_plural
from coref_zoo.lang.en.naming.reader import EnglishNameReader
from coref_zoo.lang.en.rewriting.replacer import EnglishReplacer
from coref_zoo.lang.labels import LabelKind
from coref_zoo.lang.language import Language

_LATIN = re.compile("[a-z]")
_ACCENTED = re.compile("[\u00df-\u024f]")
_ABSTRACT_NOUN = re.compile(r"\w{3,}(tion|sion|ment|ness|ity|ency|ogy|ism|ics|ture|\wing)s?")


class English(Language):
    name = "English"
    example = (
        "Marta Lind kept the lighthouse for thirty years, and she never took a holiday. "
        "When the storm came, Jonas Berg was still at sea. He was tired, and his hands were cold. "
        "Marta lit a fire, and she waited for him until dawn."
    )
    folders = (FOLDER,)
    vectors = "glove-wiki-gigaword-300"
    words_to_recognise = 200
    name_reader = EnglishNameReader
    replacer = EnglishReplacer

    def recognises(self, words: Sequence[str]) -> bool:
        latin = [word for word in words if _LATIN.search(word)]
        telltale = sum(word in WORDS.telltale for word in latin)
        accented = sum(bool(_ACCENTED.search(word)) for word in latin)
        return len(latin) > len(words) / 2 and telltale >= 0.04 * len(latin) and telltale > accented

    def tokenizer(self) -> Callable[[str], list[str]]:
        return tokens.cut_words

    def phrase_head(self, tokens: Sequence[Token], words: list[int]) -> int:
        return heads.phrase_head(tokens, words)

    def number_of_noun(self, word: str) -> str:
        return "Plur" if looks_plural(word) else "Sing"

    def full_names(self, word: str) -> set[str]:
        return self._nicknames.canonicals_of(word)

    @cached_property
    def _nicknames(self) -> Any:
        from nicknames import NickNamer  # it is slow to import

        return NickNamer()

    def label_kind(self, word: str) -> LabelKind | None:
        return LabelKind.THING if _ABSTRACT_NOUN.fullmatch(word) else None
