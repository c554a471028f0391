"""The personal, possessive, reflexive and relative pronouns of English and Russian.

Their features are those of the referent: `моя` is first person singular, of no known gender.
"""

from typing import NamedTuple


class Pronoun(NamedTuple):
    """`features` maps Universal Dependencies names to values; None means that nothing is known."""

    kind: str  # "pronoun", "possessive", "reflexive" or "relative"
    features: dict[str, str | None]


def _forms(stems: str, endings: str) -> str:
    return " ".join(stem + ending for stem in stems.split() for ending in endings.split())


_LIKE_MOJ = "й я е и его ей ему ю им ем их ими ею"
_LIKE_NASH = "а е и его ей ему у им ем их ими ею"

# Person, number, gender and animacy; "-" is unknown, and "?" is left to the tags.
# Then the personal, possessive and reflexive forms.
_PERSONAL = (
    ("1 Sing - Anim", "i me", "my mine", "myself"),
    ("1 Plur - Anim", "we us", "our ours", "ourselves"),
    ("2 - - Anim", "you", "your yours", ""),
    ("2 Sing - Anim", "thou thee", "thy thine", "yourself thyself"),
    ("2 Plur - Anim", "ye", "", "yourselves"),
    ("3 Sing Masc Anim", "he him", "his", "himself"),
    ("3 Sing Fem Anim", "she her", "hers", "herself"),
    ("3 Sing Neut Inan", "it", "its", "itself"),
    ("3 Plur - -", "they them", "their theirs", "themselves"),
    ("1 Sing - Anim", "я меня мне мной мною", _forms("мо", _LIKE_MOJ), ""),
    ("1 Plur - Anim", "мы нас нам нами", "наш " + _forms("наш", _LIKE_NASH), ""),
    ("2 Sing - Anim", "ты тебя тебе тобой тобою", _forms("тво", _LIKE_MOJ), ""),
    ("2 Plur - Anim", "вы вас вам вами", "ваш " + _forms("ваш", _LIKE_NASH), ""),
    ("3 Sing Masc -", "он его него ему нему нем", "", ""),
    ("3 Sing Fem -", "она ее нее ей ней ею нею", "", ""),
    ("3 Sing Neut -", "оно", "", ""),
    ("3 Plur - -", "они их них ими ними", "", ""),
    ("3 ? ? -", "им ним", "", ""),
    ("- - - -", "", "", "себя себе собой собою " + _forms("сво", _LIKE_MOJ)),
)
_RELATIVE = (
    ("- - - Anim", "who whom"),
    ("- - - Inan", "which"),
    ("- - - -", "whose"),
    ("- ? ? -", _forms("котор", "ый ая ое ые ого ой ому ую ым ом ых ыми ою")),
)


def _features(values: str) -> dict[str, str | None]:
    named = zip(("Person", "Number", "Gender", "Animacy"), values.split(), strict=True)
    return {name: None if value == "-" else value for name, value in named if value != "?"}


PRONOUNS: dict[str, Pronoun] = {
    word: Pronoun(kind, _features(values))
    for values, *forms in _PERSONAL
    for kind, words in zip(("pronoun", "possessive", "reflexive"), forms, strict=True)
    for word in words.split()
} | {
    word: Pronoun("relative", _features(values))
    for values, words in _RELATIVE
    for word in words.split()
}


def pronoun(word: str) -> Pronoun | None:
    """What the word is as a pronoun, if it can be one."""
    return None if word in ("US", "IT", "WHO") else PRONOUNS.get(word.lower().replace("ё", "е"))
