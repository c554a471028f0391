"""Real documents of the lengths that the benchmarks need."""

from functools import cache
from itertools import cycle

from coref_zoo import corpora
from coref_zoo.document import Document

Sentences = list[list[str]]


@cache
def corpus(data: str) -> list[Document]:
    return list(corpora.read(data))


def sentences_of(document: Document) -> Sentences:
    return [document.words[sentence.start : sentence.stop] for sentence in document.sentences]


def typical(data: str, count: int) -> list[Document]:
    """The documents nearest to 1,000 tokens."""
    return sorted(corpus(data), key=lambda document: abs(len(document.tokens) - 1000))[:count]


def joined(data: str, tokens: int) -> Document:
    """One document of exactly that length, made of many."""
    sentences: Sentences = []
    for words in cycle([s for document in corpus(data) for s in sentences_of(document)]):
        sentences.append(words[:tokens])
        if (tokens := tokens - len(words)) <= 0:
            break
    return Document.from_words(sentences)
