"""Drops the spans that a model offered and that cannot be phrases, such as `you my`."""

from coref_zoo.analysis import Analysis
from coref_zoo.document import Span
from coref_zoo.rules import Link


def without_fragments(analysis: Analysis, links: list[Link]) -> list[Link]:
    """A link to a fragment goes on to its antecedent, as sure as the weaker of the two links."""
    kept, dropped = [], dict[Span | None, Link]()
    for link in links:
        if fragment := dropped.get(link.antecedent):
            probability = min(link.probability, fragment.probability)
            link = link._replace(antecedent=fragment.antecedent, probability=probability)
        if is_fragment(analysis, link.span):
            dropped[link.span] = link
        else:
            kept.append(link)
    return kept


def is_fragment(analysis: Analysis, span: Span) -> bool:
    """Whether it opens with two different people's pronouns, or ends before its noun."""
    (start, end), words, language = span, analysis.document.words, analysis.language
    if start == end:
        return False
    first, second = (language.pronoun(word) for word in words[start : start + 2])
    if first and second and first.kind == "pronoun":
        is_personal = second.kind in ("pronoun", "possessive") and not second.is_also_noun
        if is_personal and first.person != second.person:
            return True
    return words[end] in language.words.never_last
