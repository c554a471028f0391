"""Noun phrases, read off Universal Dependencies trees."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from coref_zoo.document import Document, Span, Token

_HEADS = ("NOUN", "PROPN", "PRON")
_NOT_PHRASES = ("compound", "flat", "fixed", "goeswith", "expl", "nmod:desc", "reparandum")
_OUTSIDE = (
    *("case", "cc", "mark", "punct", "cop", "aux", "nsubj", "csubj", "expl", "parataxis"),
    *("discourse", "vocative", "advcl", "obl", "orphan", "reparandum", "dep", "dislocated"),
)


def noun_phrases(document: Document) -> set[Span]:
    """Each noun or pronoun with its modifiers; and again with its conjuncts or appositions.

    A document without trees has none.
    """
    return {
        (sentence.start + first, sentence.start + last)
        for sentence in document.sentences
        for first, last in _phrases(document.tokens[sentence.start : sentence.stop])
    }


def _phrases(tokens: Sequence[Token]) -> Iterator[Span]:
    children = defaultdict(list)
    for index, token in enumerate(tokens):
        children[(token.parent or 0) - 1].append(index)
    for head, token in enumerate(tokens):
        if token.upos not in _HEADS or not token.deprel or token.deprel.startswith(_NOT_PHRASES):
            continue
        if token.features.get("PronType") == "Rel":
            continue
        relations = {child: (tokens[child].deprel or "").split(":")[0] for child in children[head]}
        is_predicate = "cop" in relations.values()
        outside = (*_OUTSIDE, "advmod", "conj") if is_predicate else _OUTSIDE
        for left_out in (outside, (*outside, "conj", "appos")):
            words, stack = {head}, [c for c, name in relations.items() if name not in left_out]
            while stack:
                if (word := stack.pop()) not in words:  # a faulty tree may have a cycle
                    words.add(word)
                    stack += children[word]
            words = {word for word in words if tokens[word].upos != "PUNCT"} | {head}
            words |= {child for child in relations if tokens[child].xpos == "POS"}  # Nora's
            yield _with_closing_marks(tokens, min(words), max(words))


def _with_closing_marks(tokens: Sequence[Token], first: int, last: int) -> Span:
    """`the town (Kazan` takes its bracket, and `the word "no` its quotation mark."""
    while last + 1 < len(tokens):
        inside, mark = [token.text for token in tokens[first : last + 1]], tokens[last + 1].text
        opening = {")": "(", "]": "[", "”": "“", "»": "«"}.get(mark)
        is_open = inside.count(opening) > inside.count(mark) if opening else False
        if not (is_open or (mark == '"' and inside.count(mark) % 2)):
            break
        last += 1
    return first, last
