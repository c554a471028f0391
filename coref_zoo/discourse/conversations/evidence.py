"""How much a label looks like a person, and what follows it like talk."""

import re
import unicodedata
from enum import IntEnum
from itertools import islice

from coref_zoo.discourse.conversations.vocabulary import SHORT_TITLES, WORDS
from coref_zoo.document import Document
from coref_zoo.lang import by_alphabet
from coref_zoo.lang.labels import LabelKind
from coref_zoo.text.language import recognised_language
from coref_zoo.text.layout import Line

_WORD = re.compile(r"[^\W_]+")
_PUNCTUATION = re.compile(r"[^\w ]")
_FIRST_WORDS = 600  # characters of a turn that are looked at
_TELLING_WORDS = 80  # from which a text's language shows


class Talk(IntEnum):
    """From the weakest to the strongest sign that a text is spoken to somebody."""

    NONE = 0
    ADDRESS = 1  # "you" or "we", which manuals have too
    EXCHANGE = 2  # a question, a greeting or an answer
    SELF = 3  # "I"


def kind_of(label: str) -> LabelKind:
    label = unicodedata.normalize("NFC", label)
    words = [word for word in _WORD.findall(label) if not word.isdigit()]
    lower = [word.lower() for word in words]
    if not words and label.startswith("+"):  # a telephone number
        return LabelKind.NAME
    if not words or len(words) > 5 or SHORT_TITLES.issuperset(lower):
        return LabelKind.HEADING
    if lower[0] in WORDS.roles and all(len(word) == 1 for word in words[1:]):  # `Speaker A`
        return LabelKind.PERSON
    if lower[-1] in WORDS.roles and lower[0] in WORDS.definite_articles:
        return LabelKind.PERSON
    if " " not in label and len(words) > 1:  # a handle, as `ida_b`, or a key, as `start_date`
        ends = (lower[0], lower[-1])
        is_key = any(word in WORDS.headings or word in WORDS.entry_headings for word in ends)
        return LabelKind.THING if is_key else LabelKind.NAME
    if any(word in WORDS.function_words or (_is_pronoun(word) and word[1:]) for word in lower):
        return LabelKind.HEADING
    is_role = lower[-1] in WORDS.roles and len(lower[-1]) > 1 and lower[0] not in WORDS.headings
    if is_role or lower[0] in SHORT_TITLES:
        return LabelKind.PERSON
    kinds = [_kind_of_word(word) for word in lower if word[1:] or len(words) == 1]
    kinds = kinds or [LabelKind.NAME]
    is_phrase = any(word.islower() and word not in WORDS.name_particles for word in words[1:])
    if is_phrase and not label.islower() or len(words) > 2 and label.islower():
        return LabelKind.NAME if kinds[-1] == LabelKind.PERSON else min(*kinds, LabelKind.THING)
    if LabelKind.PERSON in kinds or min(kinds) == max(kinds):
        return max(kinds)
    # `Ida Price` is a name, and `Battery Life` is not.
    return LabelKind.NAME if kinds[0] == LabelKind.NAME and not label.islower() else LabelKind.THING


def _kind_of_word(word: str) -> LabelKind:
    if word in WORDS.headings:
        return LabelKind.HEADING
    if word in WORDS.entry_headings:
        return LabelKind.THING
    kind = by_alphabet(word).label_kind(word)
    return LabelKind.NAME if kind is None else kind


def talk_in(text: str) -> Talk:
    """The strongest sign among the text's first words."""
    text = unicodedata.normalize("NFC", text[:_FIRST_WORDS])
    phrases = _PUNCTUATION.split(text.replace("i.e", ""))  # the `i` of `i.e.` is no pronoun
    document = Document.from_words([_WORD.findall(phrase) for phrase in phrases])
    words = document.words
    is_exchange = re.search(r"\?(?!\w)", text) or words and words[0].lower() in WORDS.turn_openers
    signs = (_talk_of_word(document, index) for index in range(len(words)))
    return max([Talk.EXCHANGE if is_exchange else Talk.NONE, *signs])


def is_foreign(lines: list[Line]) -> bool:
    """Whether the text is long enough to tell that it is neither English nor Russian."""
    found = (match[0] for line in lines for match in _WORD.finditer(line.text))
    words = list(islice(filter(str.isalpha, found), 2000))
    return len(words) >= _TELLING_WORDS and recognised_language(words) is None


def speaks_of_others(text: str) -> bool:
    """Whether it is a sentence or more, with a pronoun in it."""
    words = _WORD.findall(text[:_FIRST_WORDS])
    return len(words) > 2 and any(map(_is_pronoun, words))


def _is_pronoun(word: str) -> bool:
    return by_alphabet(word).pronoun(word) is not None


def _talk_of_word(document: Document, index: int) -> Talk:
    word = document.words[index]
    language = by_alphabet(word)
    if word == "i" and index and document.words[0].istitle():  # many languages have this word
        before = document.words[index - 1].lower()
        return Talk.SELF if before in WORDS.function_words | WORDS.turn_openers else Talk.NONE
    if pronoun := language.pronoun_at(document, index):
        if (pronoun.person, pronoun.number) == ("1", "Sing"):
            return Talk.SELF
        return Talk.ADDRESS if pronoun.person in ("1", "2") else Talk.NONE
    if word in WORDS.chat_first_person:
        return Talk.SELF
    if word in WORDS.chat_second_person:
        return Talk.ADDRESS
    return Talk.EXCHANGE if language.is_personal_verb(word) else Talk.NONE
