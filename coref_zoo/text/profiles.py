"""A mention's word class and morphology, as small integers for agreement features.

Each category is an index into its tuple of names, and 0 is unknown. The values are those of the
head's tags, but a pronoun is described by its form, which is surer than a tagger and tells of the
referent: `моя` is not feminine.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from coref_zoo.document import Document, Token
from coref_zoo.text.heads import find_head, word_class
from coref_zoo.text.pronouns import pronoun

WORD_CLASSES = ("other", "pronoun", "name", "noun", "reflexive", "relative", "possessive")
GENDERS = ("unknown", "Masc", "Fem", "Neut")
NUMBERS = ("unknown", "Sing", "Plur")
ANIMACIES = ("unknown", "Anim", "Inan")
PERSONS = ("unknown", "1", "2", "3")
CASES = ("unknown", "Nom", "Gen", "Dat", "Acc", "Ins", "Loc", "Voc")

NAME = WORD_CLASSES.index("name")
PRONOUN_CLASSES = frozenset(
    WORD_CLASSES.index(name) for name in ("pronoun", "reflexive", "relative", "possessive")
)

_CATEGORIES = {
    "Gender": GENDERS,
    "Number": NUMBERS,
    "Animacy": ANIMACIES,
    "Person": PERSONS,
    "Case": CASES,
}
_BY_TAG = {"NOUN": "noun", "PROPN": "name", "PRON": "pronoun", "DET": "pronoun"}
_PENN_NUMBERS = {"NN": "Sing", "NNP": "Sing", "NNS": "Plur", "NNPS": "Plur"}
_PLURAL = NUMBERS.index("Plur")
_ANIMATE = ANIMACIES.index("Anim")
# Past one of these, a conjunction joins parts of a modifier: `a box of pens and pencils`.
_MODIFIERS = frozenset(
    {"of", "in", "on", "at", "for", "with", "from", "to", "by", "about", "between", "that"}
    | {"в", "во", "на", "по", "о", "об", "из", "для", "от", "к", "у", "за", "между", "с", "со"}
    | {"что", "где", "(", ":", "—", "–", '"', "«", "“"}
)


class Profile(NamedTuple):
    """`head` is a word's index in the document."""

    head: int
    word_class: int
    gender: int
    number: int
    animacy: int
    person: int
    case: int
    coordinated: bool


def profile(
    document: Document,
    start: int,
    end: int,
    heads: Sequence[int] = (),
    *,
    coordination: bool = False,
) -> Profile:
    """Describe the words `start` to `end` by their head: the first of `heads`, if there are any.

    With `coordination`, `Иван и Мария` is plural and of no gender, whatever `heads` holds.
    """
    head = heads[0] if heads else find_head(document, start, end)
    kind, gender, number, animacy, person, case = _describe(document.tokens[head])
    if not kind and not word_class(document.tokens[head]):
        is_inside = head != document.sentences[document.sentence_of(head)].start
        kind = NAME if is_inside and document.tokens[head].text[:1].isupper() else 0
    if coordination and end - start > 1 and _is_coordination(document, start, end):
        return Profile(head, kind, 0, _PLURAL, animacy, person, case, True)
    return Profile(head, kind, gender, number, animacy, person, case, False)


def _describe(token: Token) -> tuple[int, ...]:
    return _categories(token.text, word_class(token), token.xpos, token.feats)


@lru_cache(maxsize=65_536)
def _categories(
    word: str, upos: str | None, xpos: str | None, feats: str | None
) -> tuple[int, ...]:
    """The word class, then each of `_CATEGORIES`."""
    features: dict[str, str | None] = {"Number": _PENN_NUMBERS.get(xpos or "")}
    features.update(pair.partition("=")[::2] for pair in (feats or "").split("|"))
    kind = _BY_TAG.get(upos or "", "other")
    known = pronoun(word)
    # `mine` and `I` are also nouns; Russian pronouns are mistagged more often than they are nouns.
    if known and not (word.isascii() and upos in ("NOUN", "PROPN", "NUM")):
        is_possessive = features.get("Poss") == "Yes" or upos == "DET" or xpos == "PRP$"
        kind = "possessive" if known.kind == "pronoun" and is_possessive else known.kind
        features.update(known.features)
    elif kind in ("noun", "name"):
        features["Person"] = "3"
    values = [(features.get(category), names) for category, names in _CATEGORIES.items()]
    return WORD_CLASSES.index(kind), *(names.index(v) if v in names else 0 for v, names in values)


def _is_coordination(document: Document, start: int, end: int) -> bool:
    """Whether the phrase's first noun is joined to another, by `and`, `и` or a comitative `с`."""
    tokens = document.tokens
    first = None  # the first noun; without tags, the first word
    for index in range(start, end):
        word = tokens[index].text.lower()
        if first is None:
            if _is_nominal(tokens[index]):
                first = index
        elif word in ("and", "и", "&"):
            return _is_conjunct(
                tokens[first], tokens[first + 1 : index], tokens[index + 1 : end + 1]
            )
        elif word in ("с", "со"):
            return _is_company(tokens[first], tokens[index + 1 : end + 1])
        elif word in _MODIFIERS or _describe(tokens[index])[0] == WORD_CLASSES.index("relative"):
            return False
    return False


def _is_nominal(token: Token) -> bool:
    kind = WORD_CLASSES[_describe(token)[0]]
    if kind == "other":
        return word_class(token) is None and token.text[:1].isalnum()
    return kind in ("noun", "name") or (kind == "pronoun" and token.upos != "DET")


def _is_conjunct(first: Token, between: Sequence[Token], after: Sequence[Token]) -> bool:
    second = next(filter(_is_nominal, after), None)
    if second is None or after[0].text == "-" or any(token.upos == "VERB" for token in between):
        return False
    # `писатель и врач Чехов` is one man.
    if NAME not in (_describe(first)[0], _describe(second)[0]) and _describe(after[-1])[0] == NAME:
        return False
    # In `министр науки и культуры` the second noun has the case of `науки`.
    cases = [_describe(token)[-1] for token in (first, *between, second) if _is_nominal(token)]
    return not (len(cases) > 2 and cases[-1] == cases[-2] == CASES.index("Gen") != cases[0])


def _is_company(first: Token, after: Sequence[Token]) -> bool:
    """`Иван с Марией` and `мы с братом`, but not `Иван с топором`."""
    second = next(filter(_is_nominal, after), None)
    if second is None:
        return False
    if first.text.lower() in ("мы", "вы", "они"):
        return True
    _, _, _, animacy, _, case = _describe(second)
    return _describe(first)[3] == animacy == _ANIMATE and case == CASES.index("Ins")
