"""What a model may know of a document. The gold chains are kept apart, in `Gold`."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from coref_zoo.analysis import Analysis
from coref_zoo.corpora.mixture import Ingredient
from coref_zoo.discourse.traits import TraitReader
from coref_zoo.document import Document, Mention, Node, Span, Token
from coref_zoo.entities.types import annotated_type
from coref_zoo.lang import get_language
from coref_zoo.text.phrases import noun_phrases

_GOLD_FIELDS = ("SplitAnte=", "Bridge=")  # of CoNLL-U's MISC


def _has_gold(token: Token) -> bool:
    return token.misc is not None and any(name in token.misc for name in _GOLD_FIELDS)


def _without_gold(token: Token) -> Token:
    fields = [
        field for field in (token.misc or "").split("|") if not field.startswith(_GOLD_FIELDS)
    ]
    return replace(token, misc="|".join(fields) or None)


def _has_tags(document: Document) -> bool:
    return any(token.lemma or token.upos or token.feats for token in document.tokens)


def number_values(values: Iterable[Hashable]) -> np.ndarray:
    """Equal values get equal numbers, from 1 in order of appearance. `None` gets 0."""
    numbers: dict[Hashable, int] = {None: 0}
    return np.array([numbers.setdefault(value, len(numbers)) for value in values], dtype=np.int64)


@dataclass
class Passage:
    """A document without its chains. The properties are per word, and computed when asked for."""

    document: Document
    language: str
    given: tuple[Mention, ...] | None = None  # the user's mentions, to be clustered as they are
    reanalyse: bool = False
    scheme: str | None = None  # the annotation scheme to follow; None is the model's default
    analysis: Analysis | None = None  # the resolver's, so that nothing is worked out twice

    def __post_init__(self) -> None:
        if self.document.chains or self.document.pairs:
            self.document = replace(self.document, chains=(), pairs=())
        if any(map(_has_gold, self.document.tokens)):
            tokens = tuple(map(_without_gold, self.document.tokens))
            self.document = replace(self.document, tokens=tokens)
        if self.analysis and self.analysis.document is not self.document:
            self.analysis = None  # it holds the gold or the speakers that were just taken out

    def __len__(self) -> int:
        return len(self.document.tokens)

    @cached_property
    def _analysis(self) -> Analysis:
        return self.analysis or Analysis(self.document, get_language(self.language))

    @cached_property
    def analysed(self) -> Document:
        """The document with lemmas and morphology: its own, or else an analyser's."""
        tokens, language = self.document.tokens, self._analysis.language
        if not tokens or (language.has_tagger and not _has_tags(self.document)):
            return self._analysis.tagged
        return language.analyse(self.document, replace=self.reanalyse)

    @cached_property
    def lemmas(self) -> list[str]:
        return [(token.lemma or token.text).lower() for token in self.analysed.tokens]

    @cached_property
    def word_numbers(self) -> np.ndarray:
        return number_values(word.lower() for word in self.document.words)

    @cached_property
    def lemma_numbers(self) -> np.ndarray:
        return number_values(self.lemmas)

    @cached_property
    def sentence_numbers(self) -> np.ndarray:
        lengths = [sentence.stop - sentence.start for sentence in self.document.sentences]
        return np.repeat(np.arange(len(lengths), dtype=np.int64), lengths)

    @cached_property
    def speaker_numbers(self) -> np.ndarray:
        return number_values(token.speaker for token in self.document.tokens)

    @cached_property
    def looks_like_name(self) -> np.ndarray:
        """The word has a capital somewhere inside a sentence, and is never in lower case."""
        words, starts = self.document.words, {s.start for s in self.document.sentences}
        inner = {word for index, word in enumerate(words) if index not in starts}
        common = {word for word in words if word.islower()}
        names = {w for w in inner if len(w) > 1 and w[0].isupper() and w.lower() not in common}
        names -= self._analysis.language.common_nouns(words)
        return np.array([word in names for word in words], dtype=bool)

    @cached_property
    def speech_turns(self) -> np.ndarray:
        return np.array(self._analysis.speech_turns, dtype=np.int64)

    @cached_property
    def trait_reader(self) -> TraitReader:
        analysis = self._analysis
        if analysis.language.has_tagger and self.reanalyse and _has_tags(self.document):
            return TraitReader(self.analysed, analysis.language, analysis.voices)
        return analysis.traits

    @cached_property
    def without_speakers(self) -> "Passage":
        if not self.speaker_numbers.any():
            return self
        tokens = tuple(replace(token, speaker=None) for token in self.document.tokens)
        return replace(self, document=replace(self.document, tokens=tokens))


def _predicting_word(document: Document, zero: Node) -> int | None:
    """The zero's parent in DEPS, by which the CorefUD scorer knows it, or else the next word."""
    sentence = document.sentences[zero.sentence]
    lines = (line for word, sub, line in sentence.empty_nodes if (word, sub) == zero[1:])
    parent = (next(lines).deps or "").partition(":")[0]
    word = sentence.start + (int(parent) - 1 if parent.isdecimal() and int(parent) else zero.word)
    return word if word < sentence.stop else None


@dataclass
class Gold:
    """The annotated document, for objectives and metrics."""

    document: Document
    ingredient: Ingredient | None = None  # the corpus that it was read from

    def _extents(self) -> list[list[Span]]:
        """The chains, with each discontinuous mention as its extent, unless another has that."""
        chains = self.document.chains
        clusters = [[m.span for m in chain if m.is_plain] for chain in chains]
        taken = {span for cluster in clusters for span in cluster}
        for chain, cluster in zip(chains, clusters, strict=True):
            for mention in chain:
                if not mention.is_zero and mention.span not in taken:
                    taken.add(mention.span)
                    cluster.append(mention.span)
        return clusters

    @cached_property
    def _numbers(self) -> list[int]:
        """A number for each chain. Chains that share a span are one, as in Lee's code."""
        from scipy.sparse import coo_array
        from scipy.sparse.csgraph import connected_components

        clusters = self._extents()
        first: dict[Span, int] = {}  # the first chain that has each span
        edges = [
            (n, first.setdefault(span, n)) for n, spans in enumerate(clusters) for span in spans
        ]
        if not edges:
            return list(range(len(clusters)))
        graph = coo_array((np.ones(len(edges)), np.array(edges).T), shape=(len(clusters),) * 2)
        return connected_components(graph, directed=False)[1].tolist()

    @cached_property
    def chain_of(self) -> dict[Span, int]:
        """Each span's chain, in text order."""
        clusters = zip(self._numbers, self._extents(), strict=True)
        return dict(sorted((span, number) for number, spans in clusters for span in spans))

    @cached_property
    def chain_of_zero(self) -> dict[int, int]:
        """The chain of the zero that each word predicts, in text order. A word has one at most."""
        found: dict[int, int] = {}
        for number, chain in zip(self._numbers, self.document.chains, strict=True):
            for zero in (m.zero_head or m.nodes[0] for m in chain if m.is_zero):
                if (word := _predicting_word(self.document, zero)) is not None:
                    found.setdefault(word, number)
        return dict(sorted(found.items()))

    @cached_property
    def type_of(self) -> dict[Span, str]:
        """The entity type of each span that has one."""
        mentions = (m for chain in self.document.chains for m in chain if m.is_plain)
        return {m.span: found for m in mentions if (found := annotated_type(m))}

    @cached_property
    def phrases(self) -> np.ndarray:
        """(phrases, 2): the noun phrases of the document's trees, be they in a chain or not."""
        return np.array(sorted(noun_phrases(self.document)), dtype=np.int64).reshape(-1, 2)

    @cached_property
    def mentions(self) -> tuple[Mention, ...]:
        return self.document.bare_mentions()
