"""Excerpts that define a term for a name and then use it: `Acme (the "Supplier")`."""

import random
from collections import Counter

from coref_zoo.document import Document, Span
from coref_zoo.lang import Language
from coref_zoo.lang.invented import InventedNames
from coref_zoo.variants.excerpts import drawn_sentences
from coref_zoo.variants.splicing import Splice, replacing, spliced

_MOST_TERMS = 2
_LONGEST_NAME = 6  # words


def with_defined_terms(
    document: Document, language: Language, chance: random.Random
) -> Document | None:
    """The term takes the place of the chain's later mentions, except for its pronouns."""
    stock = language.invented_names
    if stock is None or not document.chains:
        return None
    clusters = document.clusters()
    ends = Counter(last for chain in clusters for _, last in chain)
    choices = [
        (one, _named_chains(document, one, clusters, ends, language))
        for one in drawn_sentences(document, chance)
    ]
    sentences, chains = max(choices, key=lambda choice: len(choice[1]))
    if not chains:
        return None
    excerpt = language.tagged(spliced(document, sentences))
    splices: list[Splice] = []
    used: list[str] = []
    for first, *later in chains:
        gender = _gender(excerpt, first, language)
        if terms := [term for term in stock.terms.get(gender, []) if term not in used]:
            used.append(chance.choice(terms))
            splices += _splices(excerpt, first, later, used[-1], gender, stock, language, chance)
    return spliced(excerpt, slice(None), splices) if splices else None


def _named_chains(
    document: Document,
    sentences: slice,
    clusters: list[list[Span]],
    ends: Counter[int],
    language: Language,
) -> list[list[Span]]:
    """Chains that start with a name and have more than pronouns after it. Their spans are counted
    from the excerpt's first word, leave out the pronouns, and do not overlap.

    `ends` counts the mentions that end at each word.
    """
    start, stop = document.sentences[sentences][0].start, document.sentences[sentences][-1].stop
    found: list[list[Span]] = []
    taken: set[int] = set()
    for chain in clusters:
        spans = [
            (first, last)
            for first, last in chain
            if start <= first <= last < stop
            and not (first == last and language.pronoun(document.words[first]))
        ]
        words = [index for first, last in spans for index in range(first, last + 1)]
        if (
            len(spans) > 1
            and _is_name(document, spans[0], language)
            and ends[spans[0][1]] == 1  # else the definition could belong to another mention
            and all(_is_whole_phrase(document, span) for span in spans)
            and len(set(words) - taken) == len(words)
        ):
            found.append([(first - start, last - start) for first, last in spans])
            taken.update(words)
    return found[:_MOST_TERMS]


def _is_name(document: Document, span: Span, language: Language) -> bool:
    first, last = span
    head = language.find_head(document, first, last)
    token = document.tokens[head]
    has_capital = token.text[0].isupper() and head not in document.sentence_starts
    return last - first < _LONGEST_NAME and (token.upos == "PROPN" if token.upos else has_capital)


def _is_whole_phrase(document: Document, span: Span) -> bool:
    """Not `Oslo` in `the Oslo team`, nor `Nora 's`. Without tags, any mention is taken as one."""
    last, *following = document.tokens[span[1] : span[1] + 2]
    return last.upos != "PART" and not any(one.upos in ("NOUN", "PROPN") for one in following)


def _gender(excerpt: Document, span: Span, language: Language) -> str:
    """The key of the terms that agree with the words around `span`."""
    features = excerpt.tokens[language.find_head(excerpt, *span)].features
    return features.get("Gender", "Any") if features.get("Number") == "Sing" else "Any"


def _splices(
    excerpt: Document,
    first: Span,
    later: list[Span],
    term: str,
    gender: str,
    stock: InventedNames,
    language: Language,
    chance: random.Random,
) -> list[Splice]:
    definition, use = chance.choice(list(stock.definitions.items()))
    end = first[1]
    after = definition.format(term=term).split()
    if after[-1] == "," and not excerpt.words[end + 1][0].isalnum():
        after.pop()
    splices = [Splice(end, end + 1, [excerpt.words[end]], after)]
    for start, end in later:
        head = excerpt.tokens[language.find_head(excerpt, start, end)]
        words = use.format(term=language.inflected(term, head, gender)).split()
        splices.append(replacing(excerpt, start, end + 1, words))
    return splices
