"""The table of pronouns, which each language fills from its `pronouns.csv`."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

_FEATURES = ("person", "number", "gender", "animacy")
_FORMS = ("subject", "object", "possessive", "reflexive", "relative")


class Pronoun(NamedTuple):
    """The features are the referent's: `моя` is first person singular, of no known gender.

    Their values are those of Universal Dependencies, and None is unknown.
    """

    kind: str  # "pronoun", "possessive", "reflexive" or "relative"
    person: str | None
    number: str | None
    gender: str | None
    animacy: str | None
    is_subject: bool = False
    from_tags: frozenset[str] = frozenset()  # features that only the word's tags can tell
    is_also_noun: bool = False  # `mine`

    @property
    def is_speaker(self) -> bool:
        """Whether it surely stands for the one who says it: `I`, `me`, `my`."""
        return self.person == "1" and self.number == "Sing" and not self.is_also_noun


def pronoun_table(rows: Iterable[Mapping[str, str]], nouns: frozenset[str]) -> dict[str, Pronoun]:
    """Each form with its features. `nouns` are the forms that are also nouns."""
    table = {}
    for row in rows:
        person, number, gender, animacy = (row[name].strip("?") or None for name in _FEATURES)
        from_tags = frozenset(name for name in _FEATURES if row[name] == "?")
        for form in _FORMS:
            kind = "pronoun" if form in ("subject", "object") else form
            found = Pronoun(kind, person, number, gender, animacy, form == "subject", from_tags)
            for word in row.get(form, "").split():
                table[word] = found._replace(is_also_noun=word in nouns)
    return table
