"""Cuts English into words as OntoGUM does.

The rules are spaCy's, but hyphens are split, except after a prefix (`co-author`).

An ordinary word with its punctuation is cut by one expression that gives spaCy's result, and spaCy
loads only when something else turns up. On 11,000 words of GUM, `tokenize` takes 0.10 s with the
expression and 0.30 s without it. Importing spaCy, which brings torch, takes 3.4 s more.
"""

import re
from functools import cache
from typing import Any

from coref_zoo.lang.en.lexicon import WORDS
from coref_zoo.lang.tokens import SpacyTokenizer

_ORDINARY = re.compile(
    r"""(["“(]?)([A-Za-z]+?|[0-9]+)(?ai:(n['’]t|['’](?:s|m|d|re|ve|ll)))?([.,;:!?]?)"""
    r"""(["”]?)([.,]?)"""
)
_CLITIC = re.compile(r"(?i)(.*[a-z])(n['’]t|['’](?:s|m|d|re|ve|ll))")
_FUSED = re.compile(
    r"(?i)(can)(not)|(gon|wan)(na)|(got|out|lot)(ta)|(do|does|did|is|was|could|would)(nt)"
)
_INITIALS = re.compile(r"[A-HJ-Z]|([A-Za-z]\.)+[A-Za-z]")
# spaCy takes marks only from the end of a run, so it would leave `me,` whole in `me,—and`.
_MARKS_BEFORE_DASH = re.compile(r"""(.*?[A-Za-z][.,;:!?"”’]+)([—―]+|--+)(.*)""")
_MORE_PREFIXES = ["--+(?=[A-Z])", "[―‹›]"]
_MORE_INFIXES = [
    r"[–—―]+|--+|[\[\]()\"“”‹›]",
    r"(?<=[^\W\d])[,;!?]+(?=\w|[‹›])",
    r"(?<=\d)/(?=[^\W\d])",
]


def cut_words(run: str) -> list[str]:
    match = _ORDINARY.fullmatch(run)
    if match and not (match[4] and match[6] and not match[5]):
        return _like_ontogum([part for part in match.groups() if part])
    if match := _MARKS_BEFORE_DASH.fullmatch(run):
        return [*cut_words(match[1]), match[2], *(cut_words(match[3]) if match[3] else ())]
    return _like_ontogum(_spacy()(run))


@cache
def _spacy() -> SpacyTokenizer:
    return SpacyTokenizer("en", _change_rules)


def _change_rules(tokenizer: Any) -> None:
    import spacy

    usual = spacy.util.get_lang_class("en").Defaults
    infixes, prefixes = [*usual.infixes, *_MORE_INFIXES], [*usual.prefixes, *_MORE_PREFIXES]
    tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
    tokenizer.prefix_search = spacy.util.compile_prefix_regex(prefixes).search
    # We have our own special cases for words, and spaCy's would cut `id` and `wed` in two.
    tokenizer.rules = {
        text: words
        for text, words in tokenizer.rules.items()
        if not re.search(r"[A-Za-z0-9]", text) or re.fullmatch(r"['’]\w+|and/or", text)
    }


def _like_ontogum(parts: list[str]) -> list[str]:
    words: list[str] = []
    for part in parts:
        if len(part) > 1 and part[-1] == "." and part[-2].isalnum():
            words += [part[:-1], "."]
        elif match := _FUSED.fullmatch(part) or _CLITIC.fullmatch(part):
            words += filter(None, match.groups())
        else:
            words.append(part)
    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined else ""
        keeps_stop = word == "." and (last in WORDS.abbreviations or _INITIALS.fullmatch(last))
        if keeps_stop or (last, word) == ("Ph.", "D"):
            joined[-1] += word
        elif joined[1:] and last == "-" and word.isalnum() and joined[-2].lower() in WORDS.prefixes:
            joined[-2:] = [f"{joined[-2]}-{word}"]
        else:
            joined.append(word)
    return joined
