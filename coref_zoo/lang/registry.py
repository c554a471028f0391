"""Finds a language by its code."""

from functools import cache

from coref_zoo.lang.de import German
from coref_zoo.lang.en import English
from coref_zoo.lang.es import Spanish
from coref_zoo.lang.fr import French
from coref_zoo.lang.identifier import VARIETIES
from coref_zoo.lang.language import Language
from coref_zoo.lang.nl import Dutch
from coref_zoo.lang.no import Norwegian
from coref_zoo.lang.ru import Russian
from coref_zoo.lang.ru.morphology import CYRILLIC

_ENGLISH, _RUSSIAN = English("en"), Russian("ru")
_LISTED = (Spanish("es"), German("de"), Dutch("nl"), Norwegian("no"), French("fr"))
_known: dict[str, Language] = {one.code: one for one in (_ENGLISH, _RUSSIAN, *_LISTED)}
_plain = cache(Language)


def register_language(language: Language) -> None:
    """From now on, `get_language` gives this one for its code."""
    _known[language.code] = language


def get_language(code: str) -> Language:
    """The language that is registered with the code, or else the plain base."""
    return _known.get(code) or _known.get(VARIETIES.get(code, code)) or _plain(code)


def known_languages() -> list[Language]:
    """Those that are registered."""
    return list(_known.values())


def by_alphabet(text: str) -> Language:
    """Russian if the text has a Cyrillic letter, and else English.

    This is a guess, for code that is not told the language.
    """
    return _RUSSIAN if CYRILLIC.search(text) else _ENGLISH
