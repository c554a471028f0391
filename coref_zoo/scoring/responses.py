"""Which response document answers which key document, and whether their texts agree.

Documents are paired by id, in any order, and by position if either has none. Between formats,
`name` and `name_0` are one id, because CoNLL-2012 gives every document a part number.
An annotation tool's file is named as people like, so failing that its text finds its partner.

A missing document or a different word is an error with a CorefUD key, as for corefud-scorer.
With any other key it is a warning, and scorer.pl's rules go on: mentions match by position, a
document that the response lacks is scored as empty, and one that the key lacks is ignored.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import zip_longest

from coref_zoo.document import Document, Token
from coref_zoo.errors import CorefZooError
from coref_zoo.scoring.recutting import is_same_text, on_words_of

_STRICT = "A CorefUD key needs a response with the same documents, sentences and words."


def pair_documents(
    key: Iterable[Document],
    response: Iterable[Document],
    key_name: str,
    response_name: str,
    warnings: list[str],
) -> Iterator[tuple[Document, Document]]:
    """Each key document with its response. Files in the same order are read in step.

    `warnings` is added to once both have ended.
    """
    waiting = _Waiting(response)
    missing, different = [], []
    widened = 0
    documents, has_chains, corefud = 0, False, False
    for document in key:
        answer = waiting.take(document, documents)
        documents += 1
        has_chains |= bool(document.chains or document.pairs)
        corefud = document.format == "corefud"
        if not waiting.seen:
            raise CorefZooError(f"{response_name} holds no documents. Name a response file.")
        if answer is None:
            problem = f"{response_name} lacks the key's document {document.id!r}"
            if corefud:
                has = f" (it has {other[0].id!r})" if (other := waiting.rest()) else ""
                raise CorefZooError(f"{problem}{has}. {_STRICT}")
            missing.append(problem)
            answer = replace(document, chains=())
        elif document.words != answer.words and is_same_text(document, answer):
            answer, count = on_words_of(document, answer)
            widened += count
        elif difference := _first_difference(document, answer):
            problem = f"{response_name}, document {document.id!r}: {difference}"
            if corefud:
                raise CorefZooError(f"{problem}. {_STRICT}")
            different.append(problem)
        yield document, answer

    if not documents:
        raise CorefZooError(f"{key_name} holds no documents. Name a file with the gold chains.")
    if not has_chains:
        raise CorefZooError(
            f"{key_name} has no mentions, so there is nothing to score against. "
            "Give the file with the gold chains first, and the response after it."
        )
    extra = [f"{response_name} has a document {d.id!r} that the key lacks" for d in waiting.rest()]
    if extra and corefud:
        raise CorefZooError(f"{extra[0]}. {_STRICT}")
    if widened:
        warnings.append(
            f"{response_name} has {widened:,} mention(s) that start or end inside a word of the "
            "key. They are scored as its whole words."
        )
    for problems, outcome in (
        (missing, "Such a document is scored as having no mentions."),
        (extra, "Such a document is ignored."),
        (different, "Mentions are matched by position all the same, so the scores may be too low."),
    ):
        if problems:
            more = f" (the first of {len(problems)} documents)" if len(problems) > 1 else ""
            warnings.append(f"{problems[0]}{more}. {outcome}")


class _Waiting:
    """The response's documents that no key document has taken yet, read no further than needed."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._unread = iter(documents)
        self._by_position: dict[int, Document] = {}
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self.seen = 0

    def take(self, key: Document, position: int) -> Document | None:
        while self.seen <= position and self._read():
            pass
        opposite = self._by_position.get(position)
        if opposite and not (key.named and opposite.named):
            return self._by_position.pop(position)
        while (found := self._named_like(key)) is None:
            if not self._read():
                found = self._last_resort(key)
                break
        if found is None:
            return None
        if self._by_position[found].named:
            self._by_name[self._by_position[found].id].remove(found)
        return self._by_position.pop(found)

    def rest(self) -> list[Document]:
        return [*self._by_position.values(), *self._unread]

    def _read(self) -> bool:
        document = next(self._unread, None)
        if document is not None:
            self._by_position[self.seen] = document
            if document.named:
                self._by_name[document.id].append(self.seen)
            self.seen += 1
        return document is not None

    def _last_resort(self, key: Document) -> int | None:
        """JSON layouts differ on whether an id has its part."""
        for position, document in self._by_position.items():
            is_part = f"{key.id}_0" == document.id or key.id == f"{document.id}_0"
            if (is_part and key.format == "jsonlines") or is_same_text(key, document):
                return position
        return None

    def _named_like(self, key: Document) -> int | None:
        for name in (key.id, f"{key.id}_0", key.id.removesuffix("_0")):
            for position in self._by_name.get(name, ()):
                document = self._by_position.get(position)
                if document and (name == key.id or document.format != key.format):
                    return position
        return None


def _first_difference(key: Document, response: Document) -> str | None:
    if key.words != response.words:
        for word, (ours, theirs) in enumerate(zip_longest(key.tokens, response.tokens)):
            if ours is None:
                return f"it goes on with {theirs.text!r} after the key's {word} words"
            if theirs is None:
                return f"it ends after {word} words, where the key goes on with {ours.text!r}"
            if ours.text != theirs.text and _spellings(ours).isdisjoint(_spellings(theirs)):
                node = key.node_of(word)
                return (
                    f"word {node.word} of the key's sentence {node.sentence + 1} is {ours.text!r}, "
                    f"but the response has {theirs.text!r}"
                )
    if key.format == response.format == "corefud":
        for number, (a, b) in enumerate(zip(key.sentences, response.sentences, strict=False), 1):
            if a.stop != b.stop:
                return (
                    f"sentence {number} has {a.stop - a.start} words in the key, "
                    f"but {b.stop - b.start} in the response"
                )
            if a.id and b.id and a.id != b.id:
                return f"sentence {number} is {a.id!r} in the key, but {b.id!r} in the response"
    return None


def _spellings(token: Token) -> set[str]:
    """The word as other formats write it: columns cannot hold a space."""
    return {re.sub(r"\s", "_", token.text), token.escaped or token.text}
