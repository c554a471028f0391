"""Chooses the edits for a range of a document."""

from collections.abc import Mapping

from coref_zoo.document import Document, Span
from coref_zoo.entities.chained_text import ChainedText
from coref_zoo.entities.rewriting import english, russian
from coref_zoo.entities.rewriting.edits import Edit
from coref_zoo.text.detokenization import raw_text

EDIT_THRESHOLD = 0.5

_LANGUAGES = {"en": english.edits, "ru": russian.edits}


class Rewriter:
    """`links` has each mention's antecedent, with that link's probability."""

    def __init__(
        self,
        document: Document,
        language: str,
        links: Mapping[Span, tuple[Span, float]] | None = None,
    ) -> None:
        self._chained = ChainedText(raw_text(document))
        self._language, self._links = language, links or {}
        self.text = self._chained.text

    def edits(self, start: int, stop: int, threshold: float) -> list[Edit]:
        if self._language not in _LANGUAGES:
            return []
        groups = _LANGUAGES[self._language](self._chained)
        edits = []
        for (index, chain), group in zip(self._chained.pronouns.items(), groups, strict=True):
            _, probability = self._links.get((index, index), (None, 1.0))
            if group and start <= group[0].start <= group[-1].stop <= stop:
                text, position = "", group[0].start
                for part in group:
                    text, position = text + self.text[position : part.start] + part.text, part.stop
                if probability >= threshold:
                    edits.append(Edit((group[0].start, position), text, chain, probability))
                    start = position
        return edits
