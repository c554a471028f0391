"""Which English mentions can stand in another place, and which of their words."""

from coref_zoo.document import Span
from coref_zoo.entities import english_words as closed
from coref_zoo.entities.chained_text import ChainedText
from coref_zoo.entities.naming import english_lexicon as lexicon
from coref_zoo.lang.heads import word_class
from coref_zoo.text.pronouns import pronoun

FUNCTION_WORDS = closed.DETERMINERS | closed.PREPOSITIONS | closed.CONJUNCTIONS
NUMERALS = frozenset(
    "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty "  # noqa: SIM905
    "fifty".split()
)
# A phrase that opens with one of these picks out other things each time that it is said.
QUANTIFIERS = frozenset(
    "no any every each either neither such another few fewer some most many much more several "  # noqa: SIM905
    "all both half enough other certain various numerous countless hardly scarcely nearly almost "
    "only not about around over roughly at less what which whatever whichever".split()
)
AMOUNTS = frozenset(
    "lot lots number couple handful majority minority plenty percent % dozen dozens hundred "  # noqa: SIM905
    "hundreds thousand thousands million millions third quarter none few many".split()
)
BREAKS = frozenset({",", ";", ":", "—", "–", "--"})
_NO_NOUNS = frozenset({"first", "third", "last", "former", "latter", "same", "next"})
_NAMELESS = _NO_NOUNS | FUNCTION_WORDS | closed.PRO_FORMS | closed.RELATIVES | closed.ADVERBS
_POSTURES = ("standing", "sitting", "lying", "waiting", "walking", "running", "coming", "going")
_SUBJECTS = ("i", "we", "you", "he", "she", "they")
_BEFORE_VERB = (
    closed.AUXILIARIES
    | closed.ADVERBS
    | lexicon.MODALS
    | {*_SUBJECTS, "it", "who", "that", "to", "and", "or", "n't", "n’t", "'ll", "’ll", "please"}
)
_AFTER_PARTICIPLE = closed.PREPOSITIONS | closed.ADVERBS | {"the", "a", "an"}


def core(chained: ChainedText, start: int, end: int, may_be_list: bool) -> Span:
    """The phrase without an apposition, a clause or a possessive ending."""
    words = [word.lower() for word in chained.words[start : end + 1]]
    is_list = may_be_list and "and" in words[-4:] and words[0] not in closed.PLURALS
    for offset, word in enumerate(words[1:], 1):
        index, before = start + offset, words[offset - 1]
        is_plain = chained.words[index].islower()
        is_clause = (word in closed.RELATIVES and is_plain) or (
            word in _SUBJECTS and before != "and" and is_pronoun(chained, index, start, end)
        )
        is_break = word in BREAKS or (word == "-" and not chained.is_glued(index))
        if word == "," and (is_list or _is_between_adjectives(words, offset)):
            continue
        if is_clause or is_break or (is_plain and _opens_participial(words, offset)):
            end = index - 1
            break
    is_cut = end < start + len(words) - 1
    while end > start and (
        not chained.is_word(end)
        or words[end - start] in ("'s", "’s")
        or (is_cut and words[end - start] in closed.PREPOSITIONS)  # `the house in which`
    ):
        end -= 1
    return start, end


def _is_between_adjectives(words: list[str], offset: int) -> bool:
    """`a tall, thin man`: nothing that follows opens an apposition, and a word ends the phrase."""
    rest = words[offset + 1 : offset + 3]
    is_plain = len(rest) == 2 and all(w.isalpha() and w not in _NAMELESS for w in rest)
    return is_plain and offset == 2 and words[0] in ("a", "an")


def _opens_participial(words: list[str], offset: int) -> bool:
    """`the man standing there`, but not `the standing stones` or `the old building in Leeds`."""
    word, before = words[offset], words[offset - 1]
    following = "".join(words[offset + 1 : offset + 2])
    if not before.isalpha() or before in FUNCTION_WORDS or pronoun(before):
        return False
    if word in ("being", "having") and following:
        return True
    if word in ("called", "named", "known", "dubbed"):
        return False
    if word in _POSTURES:
        return following in _AFTER_PARTICIPLE
    is_past = word in closed.PARTICIPLES or (word.endswith("ed") and not word.endswith("eed"))
    if is_past and len(word) > 3 and word not in ("hundred", "shed"):
        return following in _AFTER_PARTICIPLE - {"of"}
    return False


def is_pronoun(chained: ChainedText, index: int, start: int, end: int) -> bool:
    """Within the phrase `start` to `end`: not `World War I`, `the type I error`, `a coal mine`."""
    word = chained.words[index]
    if not pronoun(word) or index == start:
        return bool(pronoun(word))
    before = chained.words[index - 1]
    if word.lower() == "mine":
        return before == "of"
    if word.lower() != "i" or before in ("and", "or", ","):
        return word.islower() or word == "I"
    following = chained.words[index + 1] if index < end else "of"
    is_label = before.lower() in ("type", "phase", "stage", "class", "grade", "part", "level")
    return not (is_label or following in ("of", "'s", "’s") or following[0].isupper())


def is_quantified(chained: ChainedText, start: int, head: int) -> bool:
    words = [word.lower() for word in chained.words[start : head + 3]]
    has_capitals = start < head and all(w[0].isupper() for w in chained.words[start : head + 1])
    if words[0] in QUANTIFIERS and not has_capitals:  # but `All Souls`
        return True
    is_definite = words[0] in ("the", "these", "those") or pronoun(words[0])
    return not is_definite and not AMOUNTS.isdisjoint(words[: head - start + 1] + words[1:2])


def is_noun_phrase(chained: ChainedText, start: int, head: int, end: int) -> bool:
    """Not a pronoun, and not a clause, which OntoNotes also links."""
    words = [word.lower() for word in chained.words[start : end + 1]]
    for index in (head, end):
        word = chained.words[index]
        is_plain = word.islower() or (index == start and word != "WHO")
        if is_pronoun(chained, index, start, end) or (is_plain and word.lower() in _NAMELESS):
            return False
    auxiliaries = closed.AUXILIARIES - {"'s"}
    if words[1:] == ["else"] or not auxiliaries.isdisjoint(chained.words[start : end + 1]):
        return False
    if kind := word_class(chained.document.tokens[head]):
        return kind in ("NOUN", "PROPN")
    return words[0] not in closed.PREPOSITIONS | closed.RELATIVES - {"that"} or words == ["who"]


def may_be_verb(chained: ChainedText, index: int) -> bool:
    """Of a mention that is one common word: OntoNotes links `it` to verbs."""
    word, before = chained.near(index, 0), chained.near(index, -1)
    if word_class(chained.document.tokens[index]) or before == "`":
        return False
    if before in closed.PREPOSITIONS - {"to"}:
        return word.endswith("ing")
    if word.endswith(("ing", "ed")) or word in closed.PARTICIPLES | lexicon.PAST:
        return True
    if chained.near(index, 1) in closed.AUXILIARIES:
        return False
    is_after_subject = before in _BEFORE_VERB or is_plural_word(before or " ")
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
    is_verb = following in closed.AUXILIARIES | {"said", "says", "could", "would"}
    has_ended = following in ("", ".", ",", ";", *closed.PREPOSITIONS, *closed.RELATIVES)
    is_past = following.endswith("ed") and later in closed.DETERMINERS | {"its"}
    owns_nothing = (is_verb or has_ended or is_past) and later != "-"
    return chained.near(end, 1) in ("'s", "’s") and owns_nothing


def is_plural_word(word: str) -> bool:
    if word in closed.PLURALS or word.endswith("men") and word not in ("omen", "specimen"):
        return True
    return word[-1] == "s" and word[-2:] not in ("ss", "us", "is") and word not in closed.SINGULARS
