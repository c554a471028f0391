"""A cheap guess at a text's language, from its alphabet and its commonest words."""

import re
from collections.abc import Iterable
from itertools import islice

_SAMPLE = 2000  # words
_LATIN = re.compile("[a-z]")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
# Letters of the other Cyrillic alphabets, and a hard sign where only Bulgarian has one.
_NOT_RUSSIAN = re.compile("[ђѓєѕіїјљњћќўџ\u0490-\u04ff]|ъ[^еёюя]")
_NOT_ENGLISH = re.compile("[\u00df-\u024f]")
# Frequent in English and rare in its neighbours: so no "a", "in", "is", "was", "to" or "of".
_ENGLISH = frozenset(
    {"the", "and", "that", "with", "she", "his", "him", "they", "them", "their", "you", "your"}
    | {"this", "from", "were", "it", "its", "would", "which", "what", "who", "been", "n't"}
)


def guess_language(words: Iterable[str]) -> str | None:
    """The code "en" or "ru"; None when the text is in neither, or is too short to tell."""
    sample = [word.lower() for word in islice(words, _SAMPLE)]
    latin = [word for word in sample if _LATIN.search(word)]
    cyrillic = [word for word in sample if _CYRILLIC.search(word)]
    alphabetic = sum(any(map(str.isalpha, word)) for word in sample)
    if len(cyrillic) > 0.5 * alphabetic:
        foreign = sum(bool(_NOT_RUSSIAN.search(word)) for word in cyrillic)
        return "ru" if foreign <= 0.03 * len(cyrillic) else None
    if len(latin) > 0.5 * alphabetic:
        english = sum(word in _ENGLISH for word in latin)
        foreign = sum(bool(_NOT_ENGLISH.search(word)) for word in latin)
        if english >= 0.04 * len(latin) and english > foreign:
            return "en"
    return None
