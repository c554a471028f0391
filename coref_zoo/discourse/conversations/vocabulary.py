"""The words and patterns of all the languages that have a `conversations.toml`, together.

A conversation is recognised before its language is known, and a mail program may write its headers
in another language than the message's.
"""

import re

from coref_zoo.lang import known_languages
from coref_zoo.lang.data_files import INTERFACES, patterns, word_lists

_LANGUAGES = [
    language
    for language in known_languages()
    if any((folder / "words" / "conversations.toml").exists() for folder in language.folders)
]
_FOLDERS = dict.fromkeys(folder for language in _LANGUAGES for folder in language.folders)

WORDS, PATTERNS = word_lists(*_FOLDERS, INTERFACES), patterns(*_FOLDERS, INTERFACES)

# The titles that are written with a full stop, in lower case and without it: `mrs`, `dr`.
SHORT_TITLES = frozenset(
    word
    for language in _LANGUAGES
    for word, title in language.titles.items()
    if title.kind == "honorific" and f"{word.title()}." in WORDS.non_final_abbreviations
)
SHORT_TITLE = f"(?i:{'|'.join(map(re.escape, sorted(SHORT_TITLES)))})"
