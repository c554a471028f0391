"""Cuts a run of characters without spaces into words, by spaCy's rules."""

import re
from collections.abc import Callable
from threading import Lock
from typing import Any

from coref_zoo.errors import CorefZooError
from coref_zoo.lang.identifier import identified_codes

_MOST_STRINGS = 50_000  # spaCy remembers every word, so its tokenizer is replaced at this many


class SpacyTokenizer:
    """One language's tokenizer, which threads may share. `adjust` may change spaCy's rules."""

    def __init__(self, code: str, adjust: Callable[[Any], None] | None = None) -> None:
        self._code, self._adjust = code, adjust
        self._lock = Lock()
        self._tokenizer = self._build()

    def __call__(self, run: str) -> list[str]:
        with self._lock:
            if len(self._tokenizer.vocab.strings) > _MOST_STRINGS:
                self._tokenizer = self._build()
            return [token.text for token in self._tokenizer(run)]

    def _build(self) -> Any:
        unknown = f"There is no tokenizer for the language {self._code!r}"
        cure = "Give an ISO 639-1 code, such as en, ru or de, or xx for general rules."
        if not re.fullmatch("[a-z]{2,3}", self._code):
            raise CorefZooError(f"{unknown}. {cure}")
        import spacy

        try:
            tokenizer = spacy.blank(self._code).tokenizer
        except ImportError as error:
            if "E048" not in str(error):  # spaCy's code for an unknown language
                raise CorefZooError(f"{unknown} until a library is installed. {error}") from error
            if self._code not in identified_codes():
                raise CorefZooError(f"{unknown}. {cure}") from error
            tokenizer = spacy.blank("xx").tokenizer
        if self._adjust:
            self._adjust(tokenizer)
        return tokenizer
