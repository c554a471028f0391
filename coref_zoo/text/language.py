"""A cheap guess at a text's language, from its alphabet and its commonest words."""

from collections.abc import Iterable
from itertools import islice

from coref_zoo.lang import known_languages

_SAMPLE = 2000  # words


def guess_language(words: Iterable[str]) -> str | None:
    """The code of a registered language. None if the text is in none, or is too short to tell."""
    sample = [word.lower() for word in islice(words, _SAMPLE) if any(map(str.isalpha, word))]
    return next((one.code for one in known_languages() if one.recognises(sample)), None)
