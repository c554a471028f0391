"""The author's remark, as `said Ann`, where only its verb shows it.

`turns` holds, for each of a paragraph's `words`, its turn of speech or 0.
"""

from itertools import islice, pairwise, takewhile

from coref_zoo.lang import Language
from coref_zoo.text.quotation_marks import paired_marks
from coref_zoo.text.speech import DASHES

_PAUSES = DASHES - {"-"} | {*",.!?…", "..."}
_LONGEST_SUBJECT = 4  # words
_EARLY = 4  # clauses


def mark_speech_before_remarks(words: list[str], turns: list[int], language: Language) -> None:
    """A quotation as short as that of `“I know”, said Ann` or `“But—”` could pass for a title."""
    for left, right in paired_marks(words, len(words)):
        after = words[right + 1 : right + _LONGEST_SUBJECT + 4]
        clause = takewhile(lambda word: word not in _PAUSES, after[after[:1] == [","] :])
        opens_sentence = left == 0 or words[left - 1] in (".", "!", "?")
        is_broken_off = left == 0 and words[right - 1] in DASHES
        is_speech = is_broken_off or (opens_sentence and _is_remark(list(clause), language))
        if is_speech and not turns[left + 1]:
            turns[left + 1 : right] = [left + 1] * (right - left - 1)


def unmarked_remark(
    words: list[str], turns: list[int], language: Language, is_quoted: bool
) -> range:
    """That of `—I am cold, said Ann.` or `"I am cold, Ann said.`, in speech that nothing else ends.

    An open quotation may be a long speech that reports others, so there it must come early.
    """
    start = max(index for index, word in enumerate(words) if word == "“") if is_quoted else 0
    if all(turns[start + 1 : len(words)]):
        pauses = [index for index in range(start + 1, len(words)) if words[index] in _PAUSES]
        for pause, stop in islice(pairwise([*pauses, len(words)]), _EARLY if is_quoted else None):
            if words[pause] != "." and _is_remark(words[pause + 1 : stop], language):
                return range(pause + 1, min(stop + 1, len(words)))
    return range(0)


def _is_remark(clause: list[str], language: Language) -> bool:
    """`said Ann to him` or `the cook said softly`, but not `he said that`."""
    lists, first = language.words, clause[: _LONGEST_SUBJECT + 1]
    verb = next((i for i, word in enumerate(first) if word in lists.verbs_of_remarks), None)
    if verb is None or len(clause) < 2 or not clause[0][0].isalpha():
        return False
    if verb == 0:
        return clause[1] not in lists.prepositions
    pronoun, after = language.pronoun(clause[0]), "".join(clause[verb + 1 : verb + 2])
    is_phrase = clause[0].istitle() or clause[0] in lists.definite_articles
    is_adverb = after.endswith(tuple(lists.adverb_endings))
    has_ended = not after.isalpha() or after in lists.prepositions or is_adverb
    return has_ended and (pronoun.person != "2" if pronoun else is_phrase)
