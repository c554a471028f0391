"""Scores of many documents, with what a reader of the numbers should know about them."""

import logging
from collections.abc import Callable, Iterable

from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.scoring.alignment import Alignment, Numbered, align
from coref_zoo.scoring.counts import Counts
from coref_zoo.scoring.heads import StandIn
from coref_zoo.scoring.responses import pair_documents
from coref_zoo.scoring.zeros import without_zeros

logger = logging.getLogger(__name__)

MOST_REMOVALS = 10  # scorer.pl gives up at the next one


def score_corpus(
    key: Iterable[Document],
    response: Iterable[Document],
    *,
    match: str = "exact",
    singletons: str = "keep",
    zeros: bool = True,
) -> Counts:
    """Pairs, checks and scores documents as `coref-zoo score` does, and logs the same warnings."""
    scorer = Scorer(match, singletons, "the key", "the response", zeros)
    run(key, response, scorer)
    return scorer.total()


class Scorer:
    """Gathers the counts of paired documents under one setting."""

    def __init__(
        self, match: str, singletons: str, key_name: str, response_name: str, zeros: bool = True
    ) -> None:
        self.match, self.singletons, self.zeros = match, singletons, zeros
        self.key_name, self.response_name = key_name, response_name
        self.counts: list[Counts] = []
        self._corefud = False
        self._key_has_mentions = self._response_has_mentions = False
        self._key_repeats: list[str] = []
        self._response_repeats: list[str] = []
        self._removals = 0
        self._stand_ins: set[StandIn] = set()

    def add(self, key: Document, response: Document) -> Alignment:
        if key.pairs:
            raise CorefZooError(
                f"{self.key_name} labels pairs of a pronoun and a name, not whole chains, as in "
                f"{key.id!r}. Use `coref-zoo score`, with a key that holds only such documents."
            )
        if not self.zeros:
            key, response = without_zeros(key), without_zeros(response)
        alignment = align(key, response, match=self.match, singletons=self.singletons)
        self.counts.append(alignment.counts())
        self._corefud |= key.format == "corefud"
        self._key_has_mentions |= bool(alignment.key.chains)
        self._response_has_mentions |= bool(response.chains)
        self._stand_ins |= alignment.stand_ins
        self._key_repeats += _name_repeats(alignment.key, key.id)
        self._response_repeats += _name_repeats(alignment.response, key.id)
        if key.format == "conll2012":
            # Copies that the key has too are no fault of the response.
            copies = alignment.response.repeats - alignment.key.repeats
            self._removals += sum(n for m, n in copies.items() if m in alignment.key.mentions)
            if self._removals > MOST_REMOVALS:
                raise CorefZooError(
                    f"{self.response_name} repeats mentions of the key more than {MOST_REMOVALS} "
                    f"times, which scorer.pl refuses to score. The first repeated span is "
                    f"{self._response_repeats[0]}. Put each span in one chain, once."
                )
        return alignment

    def total(self) -> Counts:
        return sum(self.counts, Counts())

    @property
    def rules(self) -> str:
        return "corefud-scorer" if self._corefud else "scorer.pl"

    def settings(self) -> str:
        """What must be said with every result."""
        documents = "1 document" if len(self.counts) == 1 else f"{len(self.counts):,} documents"
        kept = f"singletons {self.singletons}" + ("" if self.zeros else ", no zeros")
        return f"{documents}, match {self.match}, {kept}, {self.rules} rules"

    def notes(self) -> list[str]:
        notes = []
        if not self._key_has_mentions:
            notes.append(f"{self.key_name} has only singletons, so dropping them leaves nothing.")
        if not self._response_has_mentions:
            notes.append(f"{self.response_name} has no mentions in the key's documents.")
        kept = "Every copy counts"
        first = "Only the first copy counts if the key has the span, and every copy if not"
        for name, repeats, rule in (
            (self.key_name, self._key_repeats, kept),
            (self.response_name, self._response_repeats, kept if self._corefud else first),
        ):
            if repeats:
                more = f", and {len(repeats) - 1} more" if len(repeats) > 1 else ""
                notes.append(f"{name} repeats the span {repeats[0]}{more}. {rule} ({self.rules}).")
        return notes + self.head_notes()

    def head_notes(self) -> list[str]:
        return [
            stand_in.value.format(key=self.key_name, response=self.response_name, match=self.match)
            for stand_in in StandIn
            if stand_in in self._stand_ins
        ]


def run(
    key: Iterable[Document],
    response: Iterable[Document],
    scorer: Scorer,
    *,
    primary: Scorer | None = None,
    watch: Callable[[Alignment, Counts], None] | None = None,
) -> list[str]:
    """Reads both once and feeds the scorers; `primary` gets only CorefUD documents.

    Returns the warnings, which are also logged.
    """
    notes: list[str] = []
    for pair in pair_documents(key, response, scorer.key_name, scorer.response_name, notes):
        alignment = scorer.add(*pair)
        if watch:
            watch(alignment, scorer.counts[-1])
        if primary and pair[0].format == "corefud":
            primary.add(*pair)
    notes += scorer.notes()
    if primary:
        notes += primary.head_notes()
    notes = list(dict.fromkeys(notes))
    for note in notes:
        logger.warning("%s", note)
    return notes


def _name_repeats(side: Numbered, document: str) -> list[str]:
    names = []
    for number in side.repeats:
        start, end = side.mentions[number].span
        words = " ".join(side.document.words[start : min(end + 1, start + 8)])
        text = words + " …" if end - start >= 8 else words
        names.append(f"[{start}, {end}] {text!r} in document {document!r}")
    return names
