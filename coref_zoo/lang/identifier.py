"""The probability of each language for a stretch of text, by py3langid."""

from collections import defaultdict
from functools import cache
from threading import Lock
from typing import Any

VARIETIES = {"nb": "no", "nn": "no"}
# Its classes that have no ISO 639-1 code, but are so near one that has that they share its texts.
_DIALECTS = {"pcm": "en", "ext": "es", "ary": "ar", "arz": "ar", "wuu": "zh", "yue": "zh"}
_CODES = VARIETIES | _DIALECTS

_loading = Lock()


def probabilities(text: str) -> dict[str, float]:
    """By ISO 639-1 code. What they leave of 1 is for other languages, and for what is none."""
    found: dict[str, float] = defaultdict(float)
    for label, probability in _identifier().rank(text):
        if len(code := _CODES.get(label, label)) == 2:
            found[code] += probability
    return found


@cache
def identified_codes() -> frozenset[str]:
    return frozenset(probabilities(""))


def _identifier() -> Any:
    with _loading:
        return _load()


@cache
def _load() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
