"""A few sentences of a document. Users send those, and the corpora have a thousand words."""

import random

from coref_zoo.document import Document
from coref_zoo.lang import Language
from coref_zoo.variants.people import Naming, Person, people_of
from coref_zoo.variants.renaming import renamed
from coref_zoo.variants.splicing import spliced

_MOST_SENTENCES = 4
_MOST_WORDS = 80  # unless its first sentence has more
_DRAWS = 12
_SHARE_RENAMED = 0.75


def short_excerpt(document: Document, language: Language, chance: random.Random) -> Document | None:
    """Most have people in them, under new names."""
    if not document.chains:
        return None
    people = people_of(document, language) if chance.random() < _SHARE_RENAMED else []
    drawn = drawn_sentences(document, chance)
    sentences = max(drawn, key=lambda one: _worth(_people_in(document, one, people)))
    excerpt = spliced(document, sentences)
    splices = renamed(excerpt, _people_in(document, sentences, people), language, chance)
    return spliced(excerpt, slice(None), splices)


def drawn_sentences(document: Document, chance: random.Random) -> list[slice]:
    """Several excerpts, for a variant to keep the one that suits it best."""
    return [_draw(document, chance) for _ in range(_DRAWS)]


def _draw(document: Document, chance: random.Random) -> slice:
    first = chance.randrange(len(document.sentences))
    following = document.sentences[first : first + chance.randint(2, _MOST_SENTENCES)]
    count = sum(one.stop - following[0].start <= _MOST_WORDS for one in following)
    return slice(first, first + max(count, 1))


def _people_in(document: Document, sentences: slice, people: list[Person]) -> list[Person]:
    """The most often named first, with their namings counted from the excerpt's first word."""
    start, stop = document.sentences[sentences][0].start, document.sentences[sentences][-1].stop
    found = []
    for person in people:
        inside = [one for one in person.namings if start <= one.start < stop]
        if namings := [Naming(one.start - start, one.stop - start, one.shape) for one in inside]:
            found.append(Person(person.gender, namings))
    return sorted(found, key=lambda person: -len(person.namings))


def _worth(people: list[Person]) -> int:
    """A second person counts for more than a second naming."""
    return sum(1 + min(len(person.namings), 2) for person in people[:2])
