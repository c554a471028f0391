"""Cuts a run of characters without spaces into words, as the training corpora do.

English follows OntoGUM: spaCy's rules, with hyphens split except after a prefix (`co-author`).
Russian follows RuCor: razdel's rules, with hyphens split except in a few words (`из-за`).
Other languages get spaCy's rules as they are.

An ordinary English word with its punctuation is cut by one expression that gives spaCy's result,
and spaCy loads when something else turns up. On 11,000 words of GUM, `tokenize` takes 0.10 s with
the expression and 0.30 s without it. Importing spaCy, which brings torch, takes 3.4 s more.
"""

import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from threading import Lock
from typing import Any

from coref_zoo.errors import CorefZooError

Cutter = Callable[[str], tuple[str, ...]]

_MOST_STRINGS = 50_000  # spaCy remembers every word, so its tokenizer is replaced at this many

_ORDINARY = re.compile(
    r"""(["“(]?)([A-Za-z]+?|[0-9]+)(?ai:(n['’]t|['’](?:s|m|d|re|ve|ll)))?([.,;:!?]?)"""
    r"""(["”]?)([.,]?)"""
)
_CLITIC = re.compile(r"(?i)(.*[a-z])(n['’]t|['’](?:s|m|d|re|ve|ll))")
_FUSED = re.compile(
    r"(?i)(can)(not)|(gon|wan)(na)|(got|out|lot)(ta)|(do|does|did|is|was|could|would)(nt)"
)
_PREFIX = re.compile(
    "(?i)anti|bi|co|counter|cross|de|e|ex|extra|inter|intra|macro|micro|mid|mini|multi|neo|non|pan"
    "|post|pre|pro|proto|pseudo|quasi|re|semi|socio|sub|super|trans|tri|ultra|un|vice"
)
_ABBREVIATION = re.compile(
    r"M(r|rs|s|t|me|lle|essrs)|MRS?|Dr|Prof|St|Jr|Sr|Rev|Gen|Gov|Sen|Rep|Capt|Col|Lt|Sgt|Adm|Hon"
    r"|Inc|Ltd|Co|Corp|Bros|Ave|Blvd|Dept|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Calif|Fla|Figs?|[Vv]ol"
    r"|etc|vs?|al|cf|ca?|pp?|eds?|approx|[A-HJ-Z]|Ph|Ph\.D|([A-Za-z]\.)+[A-Za-z]"
)
_MORE_INFIXES = [r"[–—]+|--+|[\[\]()\"“”]", r"(?<=[^\W\d])[,;!?]+(?=\w)", r"(?<=\d)/(?=[^\W\d])"]

_RUSSIAN_WHOLE = re.compile(
    "(?i)из-(за|под)|во-(первых|вторых)|в-третьих|давным-давно|ей-богу|мало-помалу"
)
_RUSSIAN_ABBREVIATIONS = frozenset({"тыс", "др", "пр"})
# Addresses, initials and words with an apostrophe, which razdel would take apart.
_RUSSIAN_COMPOUND = re.compile(
    r"https?://\S*[\w/]|[\w.]{1,64}@\w+(\.\w+)+|(\w+\.)+(?i:ru|ру|рф|com|org|net)\b"
    r"|\b[А-ЯЁ]\.[А-ЯЁ]\b|\bт\.[едпк]\b|\w+['’]\w+|\w*\d[^\W\d]\w*|\w*[^\W\d]\d\w*"
)


class _Spacy:
    """One language's tokenizer, for any thread."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._lock = Lock()
        self._tokenizer = self._build()

    def _build(self) -> Any:
        import spacy

        tokenizer = spacy.blank(self._language).tokenizer
        if self._language == "en":
            infixes = [*spacy.util.get_lang_class("en").Defaults.infixes, *_MORE_INFIXES]
            tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer
            # `_english` has its own rules for words, and spaCy's cut `id` and `wed` in two.
            tokenizer.rules = {
                text: words
                for text, words in tokenizer.rules.items()
                if not re.search(r"[A-Za-z0-9]", text) or re.fullmatch(r"['’]\w+|and/or", text)
            }
        return tokenizer

    def __call__(self, run: str) -> list[str]:
        with self._lock:
            if len(self._tokenizer.vocab.strings) > _MOST_STRINGS:
                self._tokenizer = self._build()
            return [token.text for token in self._tokenizer(run)]


_spacy = cache(_Spacy)


def _english(run: str) -> list[str]:
    match = _ORDINARY.fullmatch(run)
    if match and not (match[4] and match[6] and not match[5]):
        return _adjust_english([part for part in match.groups() if part])
    return _adjust_english(_spacy("en")(run))


def _adjust_english(parts: list[str]) -> list[str]:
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
        if (word == "." and _ABBREVIATION.fullmatch(last)) or (last, word) == ("Ph.", "D"):
            joined[-1] += word
        elif joined[1:] and last == "-" and word.isalnum() and _PREFIX.fullmatch(joined[-2]):
            joined[-2:] = [f"{joined[-2]}-{word}"]
        else:
            joined.append(word)
    return joined


def _russian(run: str) -> list[str]:
    from razdel import tokenize

    if run.isalpha():
        return [run]
    if match := _RUSSIAN_COMPOUND.search(run):
        return [*_russian(run[: match.start()]), match[0], *_russian(run[match.end() :])]
    words: list[str] = []
    for token in tokenize(run):
        if not token.text:
            continue
        if token.text == "." and words and words[-1] in _RUSSIAN_ABBREVIATIONS:
            words[-1] += "."
        elif _RUSSIAN_WHOLE.fullmatch(token.text):
            words.append(token.text)
        else:
            words += filter(None, re.split("(-)", token.text))
    return words


def _cut(rules: Callable[[str], list[str]], run: str) -> tuple[str, ...]:
    words = tuple(rules(run))
    return words if "".join(words) == run else (run,)  # offsets depend on it


@cache
def cutter(language: str) -> Cutter:
    """A function from a run of characters to its words, which joined give the run again."""
    rules: Callable[[str], list[str]] | None = {"en": _english, "ru": _russian}.get(language)
    if rules is None:
        unknown = f"There is no tokenizer for the language {language!r}"
        cure = "Give a code that spaCy knows, such as en, ru or de, or xx for its general rules."
        if not re.fullmatch("[a-z]{2,3}", language):
            raise CorefZooError(f"{unknown}. {cure}")
        try:
            rules = _spacy(language)
        except ImportError as error:
            if "E048" in str(error):  # spaCy's code for an unknown language
                raise CorefZooError(f"{unknown}. {cure}") from error
            raise CorefZooError(f"{unknown} until a library is installed. {error}") from error
    return lru_cache(maxsize=20_000)(partial(_cut, rules))
