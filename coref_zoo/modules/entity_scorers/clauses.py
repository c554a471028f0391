"""Finds the likely subject of the clause that a pronoun stands in, without a parser.

In `he asked him`, the two are different people. In `he asked himself`, they are one. A pair score
cannot enforce that, since `him` may reach the same entity through an earlier mention.
"""

from itertools import product
from typing import Any

from coref_zoo.document import Document, Span
from coref_zoo.lang import Language

# How a pronoun stands to an earlier mention of its clause. The first is for no such mention.
POSITIONS: tuple[Any, ...] = (
    None,
    *product(
        ("object", "owner", "reflexive"),  # what the pronoun is
        ("after a subject pronoun", "after the opening phrase"),
        ("near", "far"),
    ),
)
_NEAR, _FAR = 1, 4  # words between the two

Neighbour = tuple[int, int]  # an earlier mention's index, and a place in `POSITIONS`


def clause_neighbours(
    document: Document, spans: list[Span], language: Language
) -> list[list[Neighbour]]:
    """For each mention, the mentions that may be the subject of its clause, the nearest first."""
    ending_at: dict[int, list[int]] = {}
    for index, (_, end) in enumerate(spans):
        ending_at.setdefault(end, []).append(index)
    found: list[list[Neighbour]] = []
    openings = _clause_starts(document, language)
    for start, end in spans:
        found.append([])
        if start < end or (kind := _pronoun_kind(document, start, language)) is None:
            continue
        opening = openings[start]
        for last in range(start - 1, max(start - _FAR - 1, opening) - 1, -1):
            distance = "near" if start - last - 1 <= _NEAR else "far"
            for earlier in ending_at.get(last, ()):
                pronoun = (
                    language.pronoun(document.words[last]) if spans[earlier][0] == last else None
                )
                if pronoun and pronoun.is_subject:
                    position = (kind, "after a subject pronoun", distance)
                elif spans[earlier][0] <= opening and not pronoun:
                    position = (kind, "after the opening phrase", distance)
                else:
                    continue
                found[-1].append((earlier, POSITIONS.index(position)))
    return found


def _pronoun_kind(document: Document, index: int, language: Language) -> str | None:
    """None for a subject, and for `me` or `you`, which the speaker settles."""
    word, lists = document.words[index].lower(), language.words
    pronoun = language.pronoun(document.words[index])
    if not pronoun or pronoun.is_subject or pronoun.person in ("1", "2"):
        return None
    if word in lists.objects_that_may_own:
        following = "".join(document.words[index + 1 : index + 2]).lower()
        is_owned = following not in lists.determiners and following not in lists.prepositions
        return "owner" if is_owned and not _ends_clause(following, language) else "object"
    return {"pronoun": "object", "possessive": "owner", "reflexive": "reflexive"}.get(pronoun.kind)


def _clause_starts(document: Document, language: Language) -> list[int]:
    """For each word, the first word of its clause."""
    starts = []
    for sentence in document.sentences:
        first = sentence.start
        for index in range(sentence.start, sentence.stop):
            starts.append(first)
            if _ends_clause(document.words[index], language):
                first = index + 1
    return starts


def _ends_clause(word: str, language: Language) -> bool:
    """Punctuation, or a word that joins two clauses."""
    word, lists = word.lower(), language.words
    is_joining = word in lists.conjunctions or word in lists.and_words
    return is_joining or not any(map(str.isalnum, word))
