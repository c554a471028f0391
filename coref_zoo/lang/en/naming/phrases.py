"""Which English mentions can stand in another place, and which of their words."""

from coref_zoo.document import Span
from coref_zoo.lang.chained_text import ChainedText
from coref_zoo.lang.en import lexicon
from coref_zoo.lang.en.lexicon import WORDS
from coref_zoo.lang.heads import word_class
from coref_zoo.lang.pronouns import Pronoun

FUNCTION_WORDS = WORDS.determiners | WORDS.prepositions | WORDS.conjunctions
BREAKS = frozenset({",", ";", ":", "—", "–", "--"})
_NAMELESS = (
    WORDS.ordinals | FUNCTION_WORDS | WORDS.indefinite_pronouns | WORDS.relatives | WORDS.adverbs
)
_BEFORE_VERB = (
    WORDS.auxiliaries
    | WORDS.adverbs
    | WORDS.modals
    | {"who", "that", "to", "and", "or", "n't", "n’t", "'ll", "’ll", "please"}
)
_AUXILIARIES = WORDS.auxiliaries - {"'s"}
_CLAUSE_OPENERS = WORDS.prepositions | WORDS.relatives - {"that"}
_AFTER_PARTICIPLE = WORDS.prepositions | WORDS.adverbs | {"the", "a", "an"}


def core(chained: ChainedText, start: int, end: int, may_be_list: bool) -> Span:
    """The phrase without an apposition, a clause or a possessive ending."""
    words = [word.lower() for word in chained.words[start : end + 1]]
    is_list = may_be_list and "and" in words[-4:] and words[0] not in WORDS.plurals
    for offset, word in enumerate(words[1:], 1):
        index, before = start + offset, words[offset - 1]
        is_plain = chained.words[index].islower()
        is_clause = (word in WORDS.relatives and is_plain) or (
            _opens_clause(chained.pronoun(index))
            and before != "and"
            and is_pronoun(chained, index, start, end)
        )
        is_break = word in BREAKS or (word == "-" and not chained.is_glued(index))
        if word == "," and (is_list or _is_between_adjectives(words, offset)):
            continue
        if is_clause or is_break or (is_plain and _opens_participial(chained, words, offset)):
            end = index - 1
            break
    is_cut = end < start + len(words) - 1
    while end > start and (
        not chained.is_word(end)
        or words[end - start] in ("'s", "’s")
        or (is_cut and words[end - start] in WORDS.prepositions)  # `the house in which`
    ):
        end -= 1
    return start, end


def _opens_clause(pronoun: Pronoun | None) -> bool:
    """As in `the man she met`. An `it` is too often an object."""
    return pronoun is not None and pronoun.is_subject and pronoun.gender != "Neut"


def _is_between_adjectives(words: list[str], offset: int) -> bool:
    """Whether the comma is that of `a tall, thin man`, and so opens no apposition."""
    rest = words[offset + 1 : offset + 3]
    is_plain = len(rest) == 2 and all(w.isalpha() and w not in _NAMELESS for w in rest)
    return is_plain and offset == 2 and words[0] in ("a", "an")


def _opens_participial(chained: ChainedText, words: list[str], offset: int) -> bool:
    """Whether a participle opens a clause: `the man standing there`, not `standing stones`."""
    word, before = words[offset], words[offset - 1]
    following = "".join(words[offset + 1 : offset + 2])
    if not before.isalpha() or before in FUNCTION_WORDS or chained.language.pronoun(before):
        return False
    if word in ("being", "having") and following:
        return True
    if word in ("called", "named", "known", "dubbed"):
        return False
    if word in WORDS.postures:
        return following in _AFTER_PARTICIPLE
    is_past = word in WORDS.participles or (word.endswith("ed") and not word.endswith("eed"))
    if is_past and len(word) > 3 and word not in ("hundred", "shed"):
        return following in _AFTER_PARTICIPLE and following != "of"
    return False


def is_pronoun(chained: ChainedText, index: int, start: int, end: int) -> bool:
    """Whether a word of the noun phrase from `start` to `end` is a pronoun.

    There is none in `World War I`, `the type I error` or `a coal mine`.
    """
    word = chained.words[index]
    if not chained.pronoun(index) or index == start:
        return bool(chained.pronoun(index))
    before = chained.words[index - 1]
    if word.lower() == "mine":
        return before == "of"
    if word.lower() != "i" or before in ("and", "or", ","):
        return word.islower() or word == "I"
    following = chained.words[index + 1] if index < end else "of"
    is_label = before.lower() in WORDS.before_numerals
    return not (is_label or following in ("of", "'s", "’s") or following[0].isupper())


def is_quantified(chained: ChainedText, start: int, head: int) -> bool:
    """Whether the phrase picks out other things each time that it is said: `few voters`."""
    words = [word.lower() for word in chained.words[start : head + 3]]
    has_capitals = start < head and all(w[0].isupper() for w in chained.words[start : head + 1])
    if words[0] in WORDS.quantifiers and not has_capitals:  # but `All Souls`
        return True
    is_definite = words[0] in ("the", "these", "those") or chained.language.pronoun(words[0])
    return not is_definite and not WORDS.amounts.isdisjoint(words[: head - start + 1] + words[1:2])


def is_noun_phrase(chained: ChainedText, start: int, head: int, end: int) -> bool:
    """False for a pronoun, and for a clause, which is a mention in OntoNotes."""
    words = [word.lower() for word in chained.words[start : end + 1]]
    for index in (head, end):
        word = chained.words[index]
        is_plain = word.islower() or (index == start and word != "WHO")
        if is_pronoun(chained, index, start, end) or (is_plain and word.lower() in _NAMELESS):
            return False
    if words[1:] == ["else"] or not _AUXILIARIES.isdisjoint(chained.words[start : end + 1]):
        return False
    if kind := word_class(chained.document.tokens[head]):
        return kind in ("NOUN", "PROPN")
    return words[0] not in _CLAUSE_OPENERS or words == ["who"]


def may_be_verb(chained: ChainedText, index: int) -> bool:
    """Whether a mention of one common word may be a verb, to which OntoNotes links `it`."""
    word, before = chained.near(index, 0), chained.near(index, -1)
    if word_class(chained.document.tokens[index]) or before == "`":
        return False
    if before in WORDS.prepositions and before != "to":
        return word.endswith("ing")
    if word.endswith(("ing", "ed")) or word in WORDS.participles or word in WORDS.past_tenses:
        return True
    if chained.near(index, 1) in WORDS.auxiliaries:
        return False
    pronoun = chained.language.pronoun(before)
    is_after_subject = before in _BEFORE_VERB or is_plural_word(before or " ")
    is_after_subject = is_after_subject or (pronoun is not None and pronoun.is_subject)
    return is_after_subject or (not before and not chained.near(index, 1).endswith("s"))


def has_numeral(chained: ChainedText, start: int, end: int) -> bool:
    """Whether a Roman numeral follows a name. A model may leave out that of `Charles I`."""
    word = chained.words[end + 1] if chained.near(end, 1) else ""
    if word != "I":
        return word in ("II", "III", "IV", "VI", "VII", "VIII", "IX")
    is_alone = not chained.near(end, 2).isalpha() and chained.near(end, 2)[:1] not in ("'", "’")
    is_subject = not chained.near(start, -1) and end + 1 not in chained.pronouns
    return is_alone or is_subject


def ends_in_own_s(chained: ChainedText, end: int) -> bool:
    """Whether the `'s` after a name is part of it, since it owns nothing: `McDonald's is`."""
    following, later = chained.near(end, 2), chained.near(end, 3)
    is_verb = following in WORDS.auxiliaries | {"said", "says", "could", "would"}
    has_ended = following in ("", ".", ",", ";", *WORDS.prepositions, *WORDS.relatives)
    is_past = following.endswith("ed") and later in WORDS.determiners | {"its"}
    owns_nothing = (is_verb or has_ended or is_past) and later != "-"
    return chained.near(end, 1) in ("'s", "’s") and owns_nothing


def is_plural_word(word: str) -> bool:
    is_like_men = word.endswith("men") and word not in ("omen", "specimen")
    return is_like_men or lexicon.looks_plural(word)
