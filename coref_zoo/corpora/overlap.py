"""Finds a text again in another corpus, whatever that one's ids, tokens and letter case."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from coref_zoo.document import Document

_LENGTH = 40  # letters and digits in a stretch: about eight words
_SHARE = 0.5  # of the shorter text's stretches, for two texts to be one


def _stretches(document: Document) -> set[int]:
    """A hash of the letters that follow each word's start. Spaces and punctuation do not count."""
    words = [re.sub(r"[\W_]", "", word.lower().replace("ё", "е")) for word in document.words]
    letters, starts, start = "".join(words), [], 0
    for word in words:
        starts.append(start)
        start += len(word)
    last = max(len(letters) - _LENGTH, 0)
    return {hash(letters[start : start + _LENGTH]) for start in starts if start <= last}


class Texts:
    """`document in texts` if it is mostly part of one of them, or one is mostly part of it."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._sizes: list[int] = []
        self._holders: defaultdict[int, list[int]] = defaultdict(list)
        for number, document in enumerate(documents):
            stretches = _stretches(document)
            self._sizes.append(len(stretches))
            for stretch in stretches:
                self._holders[stretch].append(number)

    def __contains__(self, document: Document) -> bool:
        return bool(self.numbers_of(document))

    def numbers_of(self, document: Document) -> list[int]:
        """The places of the texts that are this one."""
        if not self._sizes:
            return []
        stretches = _stretches(document)
        shared = Counter(number for one in stretches for number in self._holders.get(one, ()))
        return [
            number
            for number, count in shared.items()
            if count >= _SHARE * min(len(stretches), self._sizes[number])
        ]
