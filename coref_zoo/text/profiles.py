"""A mention's word class and morphology, as small integers for agreement features.

Each category is an index into its tuple of names, and 0 is unknown. The values are those of the
head's tags, but a pronoun is described by its form, which is surer than a tagger and tells of the
referent: `моя` is not feminine.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from coref_zoo.document import Document, Token, parse_features
from coref_zoo.lang import Language, by_alphabet
from coref_zoo.lang.heads import word_class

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
_BEFORE_MODIFIER = frozenset('(:—–"«“')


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
    language: Language | None = None,
) -> Profile:
    """Describe the words `start` to `end` by their head: the first of `heads`, if there are any.

    With `coordination`, `Иван и Мария` is plural and of no gender, whatever `heads` holds.
    Without a `language`, the words' alphabet tells it.
    """
    language = language or by_alphabet("".join(document.words[start : end + 1]))
    head = heads[0] if heads else language.find_head(document, start, end)
    kind, gender, number, animacy, person, case = _describe(document.tokens[head], language)
    if not kind and not word_class(document.tokens[head]):
        is_inside = head != document.sentences[document.sentence_of(head)].start
        kind = NAME if is_inside and document.tokens[head].text[:1].isupper() else 0
    if (
        coordination
        and end - start > 1
        and _is_coordination(document.tokens[start : end + 1], language)
    ):
        return Profile(head, kind, 0, _PLURAL, animacy, person, case, True)
    return Profile(head, kind, gender, number, animacy, person, case, False)


def _describe(token: Token, language: Language) -> tuple[int, ...]:
    return _categories(token.text, word_class(token), token.xpos, token.feats, language)


@lru_cache(maxsize=65_536)
def _categories(
    word: str, upos: str | None, xpos: str | None, feats: str | None, language: Language
) -> tuple[int, ...]:
    """The word class, then each of `_CATEGORIES`."""
    features: dict[str, str | None] = {"Number": _PENN_NUMBERS.get(xpos or "")}
    features.update(parse_features(feats))
    kind = _BY_TAG.get(upos or "", "other")
    known = language.pronoun(word)
    # `mine` and `I` are also nouns; Russian pronouns are mistagged more often than they are nouns.
    if known and not (word.isascii() and upos in ("NOUN", "PROPN", "NUM")):
        is_possessive = features.get("Poss") == "Yes" or upos == "DET" or xpos == "PRP$"
        kind = "possessive" if known.kind == "pronoun" and is_possessive else known.kind
        for name in {"person", "number", "gender", "animacy"} - known.from_tags:
            features[name.title()] = getattr(known, name)
    elif kind in ("noun", "name"):
        features["Person"] = "3"
    values = [(features.get(category), names) for category, names in _CATEGORIES.items()]
    return WORD_CLASSES.index(kind), *(names.index(v) if v in names else 0 for v, names in values)


def _is_coordination(tokens: Sequence[Token], language: Language) -> bool:
    """Whether the phrase's first noun is joined to another: `Ida and Tom`, `Иван с Марией`."""
    lists = language.words
    first = None  # the first noun; without tags, the first word
    for index, token in enumerate(tokens[:-1]):
        word, after = token.text.lower(), tokens[index + 1 :]
        if first is None:
            first = index if _is_nominal(token, language) else None
        elif word in lists.and_words or word == "&":
            return _is_conjunct(tokens[first], tokens[first + 1 : index], after, language)
        elif word in lists.with_words:
            return _is_company(tokens[first], after, language)
        elif (
            word in lists.modifier_openers
            or word in _BEFORE_MODIFIER
            or WORD_CLASSES[_describe(token, language)[0]] == "relative"
        ):
            return False
    return False


def _is_nominal(token: Token, language: Language) -> bool:
    kind = WORD_CLASSES[_describe(token, language)[0]]
    if kind == "other":
        return word_class(token) is None and token.text[:1].isalnum()
    return kind in ("noun", "name") or (kind == "pronoun" and token.upos != "DET")


def _is_conjunct(
    first: Token, between: Sequence[Token], after: Sequence[Token], language: Language
) -> bool:
    second = next((token for token in after if _is_nominal(token, language)), None)
    if second is None or after[0].text == "-" or any(token.upos == "VERB" for token in between):
        return False
    # `писатель и врач Чехов` is one man.
    *kinds, last_kind = (_describe(token, language)[0] for token in (first, second, after[-1]))
    if NAME not in kinds and last_kind == NAME:
        return False
    # In `министр науки и культуры` the second noun has the case of `науки`.
    nominals = (token for token in (first, *between, second) if _is_nominal(token, language))
    cases = [_describe(token, language)[-1] for token in nominals]
    return not (len(cases) > 2 and cases[-1] == cases[-2] == CASES.index("Gen") != cases[0])


def _is_company(first: Token, after: Sequence[Token], language: Language) -> bool:
    """`Иван с Марией` and `мы с братом`, but not `Иван с топором`."""
    second = next((token for token in after if _is_nominal(token, language)), None)
    if second is None:
        return False
    pronoun = language.pronoun(first.text)
    if pronoun and pronoun.is_subject and pronoun.number == "Plur":
        return True
    _, _, _, animacy, _, case = _describe(second, language)
    return _describe(first, language)[3] == animacy == _ANIMATE and case == CASES.index("Ins")
