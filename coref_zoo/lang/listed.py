"""A language that has no tagger and little code, so that its word lists say nearly all."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from coref_zoo.document import Token
from coref_zoo.lang.language import Language
from coref_zoo.lang.listed_names import ListedNameReader
from coref_zoo.lang.replacing import NoReplacer
from coref_zoo.lang.tokens import SpacyTokenizer


class ListedLanguage(Language):
    """Its folder has `pronouns.csv`, `titles.csv` and `words/`."""

    name_reader = ListedNameReader
    replacer = NoReplacer
    nouns_come_first = False  # before their adjectives

    def tokenizer(self) -> Callable[[str], list[str]]:
        return SpacyTokenizer(self.code, self._keep_abbreviations)

    def _keep_abbreviations(self, tokenizer: Any) -> None:
        for word in self.words.non_final_abbreviations:
            tokenizer.add_special_case(word, [{"ORTH": word}])

    def phrase_head(self, tokens: Sequence[Token], words: list[int]) -> int:
        """A name or a noun before the first preposition, conjunction, relative pronoun or comma."""
        core: list[int] = []
        for index, token in enumerate(tokens):
            word = self.normalized(token.text)
            if core and word in self._after_head:
                break
            if index in words and word not in self._before_head:
                core.append(index)
        if not core or not self.nouns_come_first:
            return (core or words)[-1]
        return next((index for index in core if tokens[index].text[0].isupper()), core[0])

    @cached_property
    def _before_head(self) -> frozenset[str]:
        return self.words.determiners | self.words.adjectives_before_nouns

    @cached_property
    def _after_head(self) -> frozenset[str]:
        lists = self.words
        joining = lists.prepositions | lists.conjunctions | lists.and_words | lists.relatives
        return joining | lists.determiners | {*",;:([—–"}
