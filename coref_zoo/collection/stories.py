"""Finds the documents that tell one story, as the chapters of a novel do.

`Ida` and `Mrs. Lund` mean the same people only within a story. A document that does not say who
they are is tied to those that have its short names, and more names in common than chance explains.
"""

from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator
from sys import intern

from coref_zoo.collection.answers import NamedCluster
from coref_zoo.collection.name_forms import is_short
from coref_zoo.lang import get_language

_MOST_NAMES = 30  # of a document, the commonest
_MOST_ASKED = 5  # of its short names, for which other documents are looked up
_NEIGHBOURS = 6  # documents before it and after it that are compared, for each of those
_LEAST_SHARE = 1 / 3  # of the mentions of its short names, which the other document must have
_LEAST_WEIGHT = 2.0  # of the names in common
# Unrelated documents often share a common given name or a place, and seldom any other name.
_COMMON_NAME, _PLACE = 0.5, 0.25


class Stories:
    def __init__(self) -> None:
        self._names: list[tuple[str, ...]] = []  # each document's names, and people's single words
        # For a document with short names: all its names' weights, and the short ones' mentions.
        self._open: dict[int, tuple[dict[str, float], Counter[str]]] = {}
        self._with_word: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))

    def add(self, clusters: list[NamedCluster]) -> None:
        """The next document. They are numbered from 0."""
        number = len(self._names)
        clusters = sorted(clusters, key=lambda cluster: -cluster.mentions)[:_MOST_NAMES]
        people = [one for one in clusters if one.type == "person"]
        words = {intern(w) for one in people for form in one.names.values() for w in form.words}
        for word in words:
            self._with_word[word].append(number)
        self._names.append((*words, *{_key(one) for one in clusters} - words))
        full = {w for one in people for f in one.names.values() if f.words[1:] for w in f.words}
        short: Counter[str] = Counter()
        for one in people:
            if all(is_short(form) for form in one.names.values()) and _key(one) not in full:
                short[_key(one)] += max(one.mentions, 1)
        if short:
            self._open[number] = {_key(one): _weight(one) for one in clusters}, short

    def __iter__(self) -> Iterator[list[int]]:
        """The numbers of each story's documents. A document with no tie is a story of its own."""
        ties = defaultdict(list)
        for number in self._open:
            for other in self._tied_to(number):
                ties[number].append(other)
                ties[other].append(number)
        seen = set()
        for first in range(len(self._names)):
            if first not in seen:
                seen.add(first)
                story = [first]
                for number in story:
                    new = set(ties.get(number, ())) - seen
                    seen |= new
                    story += new
                yield sorted(story)

    def _tied_to(self, number: int) -> list[int]:
        weights, short = self._open[number]
        candidates: set[int] = set()
        for word, _ in short.most_common(_MOST_ASKED):
            holders = self._with_word[word]
            place = bisect_left(holders, number)
            candidates.update(holders[max(place - _NEIGHBOURS, 0) : place + _NEIGHBOURS + 1])
        scores = {}
        for other in candidates - {number}:
            shared = weights.keys() & self._names[other]
            if sum(short[name] for name in shared) >= _LEAST_SHARE * short.total():
                scores[other] = sum(weights[name] for name in shared)
        least = max(_LEAST_WEIGHT, max(scores.values(), default=0) / 2)
        return [other for other, score in scores.items() if score >= least]


def _key(cluster: NamedCluster) -> str:
    return intern(" ".join(next(iter(cluster.names.values())).words))


def _weight(cluster: NamedCluster) -> float:
    if cluster.type != "person":
        return 1.0 if cluster.type == "organization" else _PLACE
    return _COMMON_NAME if get_language(cluster.language).gender_of_name(_key(cluster)) else 1.0
