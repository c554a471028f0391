"""The head of an English phrase that has no tree."""

from collections.abc import Sequence

from coref_zoo.document import Token
from coref_zoo.lang.en.lexicon import WORDS
from coref_zoo.lang.heads import word_class

_AFTER_HEAD = WORDS.after_head | {*",;:([—–", "--"}


def phrase_head(tokens: Sequence[Token], words: list[int]) -> int:
    """The last noun before the first preposition, conjunction, verb or comma after a noun."""
    is_word = set(words)
    head = None
    for i, token in enumerate(tokens):
        kind = word_class(token)
        if head is not None:
            hyphenated = "-" in (tokens[i - 1].text, tokens[min(i + 1, len(tokens) - 1)].text)
            closes = token.text in _AFTER_HEAD or kind in ("ADP", "VERB", "AUX", "SCONJ")
            if closes and not hyphenated:
                break
        if i in is_word and token.text not in ("'s", "’s") and kind in (None, "NOUN", "PROPN"):
            head = i
    if head is None:
        return next((i for i in words if word_class(tokens[i]) in ("PRON", "NUM")), words[-1])
    return head
