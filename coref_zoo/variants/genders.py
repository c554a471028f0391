"""Makes every man a woman and every woman a man, so that a role tells no gender.

Zhao et al. 2018, "Gender Bias in Coreference Resolution: Evaluation and Debiasing Methods",
https://arxiv.org/abs/1804.06876
"""

import random
from dataclasses import replace

from coref_zoo.document import Document, Token
from coref_zoo.lang import Language

_OTHER = {"Masc": "Fem", "Fem": "Masc"}


def with_other_genders(
    document: Document, language: Language, chance: random.Random
) -> Document | None:
    """Word for word, so the tags and trees stay. The tags tell `her` from `her`, and `Mark` from
    `mark`. None for a document that has no tags, or nobody to change."""
    stock = language.invented_names
    if stock is None or not stock.other_gender or not all(token.xpos for token in document.tokens):
        return None
    unused = {
        gender: [
            name for name in chance.sample(list(names), len(names)) if name not in document.words
        ]
        for gender, names in stock.short_forms.items()
    }
    new_names: dict[str, str] = {}

    def swapped(word: str, token: Token) -> str:
        plain = language.normalized(word)
        other = stock.other_gender.get(f"{plain}/{token.xpos}") or stock.other_gender.get(plain)
        gender = language.gender_of_name(plain) if token.upos == "PROPN" else None
        if gender and plain not in new_names and unused[_OTHER[gender]]:
            new_names[plain] = unused[_OTHER[gender]].pop()
        if gender and plain in new_names:
            other = new_names[plain]
        if other is None:
            return word
        return other.upper() if word.isupper() else other.title() if word.istitle() else other

    tokens = [
        replace(token, text=swapped(token.text, token), chars=None) for token in document.tokens
    ]
    if [token.text for token in tokens] == document.words:
        return None
    # A speaker's name must go on matching the text.
    tokens = [replace(token, speaker=_renamed(token.speaker, new_names)) for token in tokens]
    return replace(document, tokens=tuple(tokens), text=None)


def _renamed(speaker: str | None, new_names: dict[str, str]) -> str | None:
    return speaker and " ".join(new_names.get(word.lower(), word) for word in speaker.split())
