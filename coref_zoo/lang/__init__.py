"""All that differs between languages. `get_language` gives a `Language` by its code."""

from coref_zoo.lang.language import Language
from coref_zoo.lang.person_name import PersonName
from coref_zoo.lang.pronouns import Pronoun
from coref_zoo.lang.registry import by_alphabet, get_language, known_languages, register_language
from coref_zoo.lang.titles import Title

__all__ = [
    "Language",
    "PersonName",
    "Pronoun",
    "Title",
    "by_alphabet",
    "get_language",
    "known_languages",
    "register_language",
]
