"""Makes English verbs agree with a name that has replaced their subject."""

import re

from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.en.lexicon import WORDS
from coref_zoo.lang.en.rewriting.roles import AFTER_OBJECT, BEFORE_CLAUSE

_FULL = {"'re": "are", "'ve": "have", "'ll": "will", "'m": "am"}
_THIRD = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does"}
_ADVERBS = WORDS.adverbs | WORDS.before_verb


def clitic_after(chained: ChainedText, index: int) -> str | None:
    after = chained.near(index, 1).replace("’", "'")
    return after if after[:1] == "'" and after[1:].isalpha() else None


def full_verb(chained: ChainedText, index: int, clitic: str) -> str | None:
    """The verb that a clitic stands for. None for `he'd put` and `it's closed`."""
    if clitic not in ("'s", "'d"):
        return _FULL.get(clitic)
    word = chained.near(index, _past_adverbs(chained, index, 2))
    if clitic == "'d":
        return _had_or_would(word)
    if word in ("been", "got", "had"):
        return "has"
    return None if word in WORDS.participles or word.endswith(("ed", "en")) else "is"


def suits_any_number(chained: ChainedText, index: int) -> bool:
    """Whether the subject's verb is the same for one and for many: `they left`, `they'll go`."""
    verb = chained.near(index, _past_adverbs(chained, index, 1))
    return _is_past(verb) or verb in WORDS.modals or verb in ("'ll", "’ll", "'d", "’d")


def _is_past(verb: str) -> bool:
    return verb in WORDS.past_tenses or (verb.endswith("ed") and not verb.endswith("eed"))


def _had_or_would(verb: str) -> str | None:
    if verb in WORDS.infinitives:
        return "would"
    is_participle = _is_past(verb) or verb in WORDS.participles or verb in ("been", "better")
    return "had" if is_participle and verb not in WORDS.participles_like_infinitives else None


def third_person(chained: ChainedText, index: int) -> dict[int, str] | None:
    """The words that change once `I` or `you` is a name. None if that is unsure."""
    word, before = chained.near(index, 0), chained.near(index, -1)
    if word not in ("i", "you") or (before in ("and", "or") and _follows_name(chained, index)):
        return {}
    if clitic := clitic_after(chained, index):
        verb = full_verb(chained, index, clitic)
        return {index + 1: " " + _THIRD.get(verb, verb)} if verb else None
    back = -2 if before in ("n't", "n’t") else -1
    auxiliary, opening = chained.near(index, back), chained.near(index, back - 1)
    is_auxiliary = auxiliary in WORDS.auxiliaries | WORDS.modals
    if is_auxiliary and (not opening.isalpha() or opening in BEFORE_CLAUSE):  # `Do you know`
        return {index + back: _THIRD[auxiliary]} if auxiliary in _THIRD else {}
    offset = _past_adverbs(chained, index, 1)
    verb = chained.near(index, offset)
    if verb in _THIRD:
        return {index + offset: _THIRD[verb]}
    if verb in WORDS.modals or _is_past(verb):
        return {}
    is_subject = word == "i" or not before.isalpha() or before in BEFORE_CLAUSE
    may_be_verb = verb.isalpha() and (verb not in AFTER_OBJECT or verb == "like")
    if not is_subject or not may_be_verb or chained.language.pronoun(verb):
        return None if verb == "and" else {}
    if verb.endswith("ing") and len(verb) > 5 or verb in ("guys", "two", "people"):
        return None
    if re.search("[^aeiou]y$", verb):
        return {index + offset: verb[:-1] + "ies"}
    return {index + offset: verb + ("es" if re.search("(s|x|z|ch|sh|[^o]o)$", verb) else "s")}


def _follows_name(chained: ChainedText, index: int) -> bool:
    """Whether the pronoun is the second of two subjects: `Tom and I are`."""
    first = index - 2
    return first >= 0 and chained.words[first].istitle() and not chained.near(first, -1).isalpha()


def _past_adverbs(chained: ChainedText, index: int, offset: int) -> int:
    for step in range(offset, offset + 3):
        word = chained.near(index, step)
        is_adverb = word.endswith("ly") and not word.endswith(("ply", "rely", "fly"))
        if word not in _ADVERBS and not is_adverb:
            return step
    return offset + 3
