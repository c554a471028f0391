"""The document that every reader, scorer, model and writer shares.

Words are numbered from 0 through the whole document, and a span includes its end.
CoNLL-U's empty nodes are not words: they hang on their sentence and are named by `Node`.
"""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import NamedTuple

Span = tuple[int, int]


class Node(NamedTuple):
    """A word or an empty node by its CoNLL-U id, `word` or `word.sub`. Sorts in text order."""

    sentence: int  # from 0
    word: int  # from 1 in its sentence; 0 for an empty node before the first word
    sub: int = 0  # above 0 for an empty node


@dataclass(frozen=True, slots=True)
class Token:
    """A word. `None` means that the source does not say."""

    text: str  # with the format's escapes undone
    lemma: str | None = None
    upos: str | None = None  # Universal Dependencies word class
    xpos: str | None = None  # the corpus's own tag
    feats: str | None = None  # Universal Dependencies features: "Gender=Fem|Number=Sing"
    parent: int | None = None  # CoNLL-U HEAD: from 1 in the sentence, 0 for the root
    deprel: str | None = None
    deps: str | None = None
    misc: str | None = None  # CoNLL-U MISC without its Entity field
    speaker: str | None = None
    escaped: str | None = None  # the word as its CoNLL-2012 file spells it, if that differs
    columns: tuple[str, ...] = ()  # CoNLL-2012 columns that have no field here
    chars: Span | None = None  # code points in `Document.text`, end excluded
    addressee: str | None = None  # of the e-mail that the word is in

    @property
    def features(self) -> Mapping[str, str]:
        """`feats` by name, to read only: `{"Gender": "Fem", "Number": "Sing"}`."""
        return parse_features(self.feats)


@lru_cache(maxsize=4096)
def parse_features(feats: str | None) -> Mapping[str, str]:
    pairs = (pair.partition("=")[::2] for pair in (feats or "").split("|") if pair)
    return MappingProxyType(dict(pairs))


@dataclass(frozen=True, slots=True)
class Sentence:
    """The words `start` to `stop`, with `stop` excluded."""

    start: int
    stop: int
    id: str | None = None
    comments: tuple[str, ...] = ()  # CoNLL-U comment lines that have no field here
    multiwords: tuple[tuple[int, int, Token], ...] = ()  # CoNLL-U ranges: first id, last id, line
    empty_nodes: tuple[tuple[int, int, Token], ...] = ()  # `Node.word`, `Node.sub`, line


@dataclass(frozen=True, slots=True)
class Mention:
    """The words `start` to `end`, with any empty nodes between them.

    A mention that is not just that (it has a gap, or an empty node at an edge or as its head)
    lists all its `nodes`; `start` and `end` are then its outermost words, or the nearest word.
    """

    start: int
    end: int
    heads: tuple[int, ...] = ()  # head words; RuCor gives several for a coordination
    nodes: tuple[Node, ...] = ()
    zero_head: Node | None = None  # the head, if it is an empty node
    fields: tuple[tuple[str, str], ...] = ()  # other CorefUD Entity fields: labels, never features
    entity: str | None = field(default=None, compare=False)  # its chain's id in a CorefUD file

    @property
    def span(self) -> Span:
        return (self.start, self.end)

    @property
    def is_plain(self) -> bool:
        """Whether `span` says all that there is to say about the mention's extent."""
        return not self.nodes and self.zero_head is None

    @property
    def is_zero(self) -> bool:
        """Whether its head, or all of it, is an empty node."""
        return bool(self.zero_head or (self.nodes and all(node.sub for node in self.nodes)))


Chain = tuple[Mention, ...]


class LabelledPair(NamedTuple):
    """A pronoun and a name, and whether they stand for one entity."""

    pronoun: Span
    name: Span
    corefer: bool


@dataclass(frozen=True)
class Document:
    """Words, sentences and chains. Chains keep the order, and any repeats, of their source."""

    id: str
    tokens: tuple[Token, ...]
    sentences: tuple[Sentence, ...]
    chains: tuple[Chain, ...] = ()
    genre: str | None = None
    format: str | None = None  # "conll2012", "corefud", "rucor" or "jsonlines", if read from a file
    text: str | None = None  # the raw text, if the tokens were cut from one
    named: bool = True  # False if the source gives no id, so that `id` is made up
    header: str | None = None  # what follows "#begin document " in a CoNLL-2012 file
    entity_fields: tuple[str, ...] = ()  # the names in a CorefUD file's "# global.Entity"
    pairs: tuple[LabelledPair, ...] = ()  # if there are any, nothing else is annotated
    labels: tuple[tuple[Span, str], ...] = ()  # spans of a conversation that name one of its people

    def __post_init__(self) -> None:
        position = 0
        for sentence in self.sentences:
            if sentence.start != position or sentence.stop <= position:
                raise ValueError(f"{self.id}: sentences must be adjacent and not empty")
            position = sentence.stop
        if position != len(self.tokens):
            raise ValueError(f"{self.id}: the sentences do not cover the tokens")
        for chain in self.chains:
            if not chain:
                raise ValueError(f"{self.id}: a chain is empty")
            for mention in chain:
                if not 0 <= mention.start <= mention.end < position:
                    raise ValueError(
                        f"{self.id}: the span {list(mention.span)} is not within "
                        f"the document's {position} tokens"
                    )

    @classmethod
    def from_words(cls, sentences: list[list[str]], id: str = "document") -> "Document":
        """A document without annotation. Empty sentences are left out."""
        tokens: list[Token] = []
        bounds = []
        for words in sentences:
            if words:
                bounds.append(Sentence(len(tokens), len(tokens) + len(words)))
                tokens.extend(map(Token, words))
        return cls(id, tuple(tokens), tuple(bounds))

    @cached_property
    def words(self) -> list[str]:
        return [token.text for token in self.tokens]

    @cached_property
    def sentence_starts(self) -> list[int]:
        return [sentence.start for sentence in self.sentences]

    @cached_property
    def depths(self) -> list[int | None]:
        """Each word's distance from its sentence's root. None without a tree, or in a cycle."""
        depths: list[int | None] = [None] * len(self.tokens)
        for sentence in self.sentences:
            below: dict[int | None, list[int]] = {}
            for word in range(sentence.start, sentence.stop):
                below.setdefault(self.tokens[word].parent, []).append(word)
            waiting = [(word, 0) for word in below.get(0, ())]
            while waiting:
                word, depth = waiting.pop()
                depths[word] = depth
                waiting += [
                    (child, depth + 1) for child in below.get(word - sentence.start + 1, ())
                ]
        return depths

    def sentence_of(self, word: int) -> int:
        return bisect_right(self.sentence_starts, word) - 1

    def node_of(self, word: int) -> Node:
        sentence = self.sentence_of(word)
        return Node(sentence, word - self.sentences[sentence].start + 1)

    def clusters(self) -> list[list[Span]]:
        """The chains as spans, without the mentions that a span cannot express."""
        clusters = ([m.span for m in chain if m.is_plain] for chain in self.chains)
        return [cluster for cluster in clusters if cluster]

    def bare_mentions(self) -> tuple[Mention, ...]:
        """Bare spans and heads in text order, since the order of the chains tells the answer."""
        heads: dict[Span, tuple[int, ...]] = {}
        for chain in self.chains:
            for mention in chain:
                if mention.is_plain:
                    heads[mention.span] = max(heads.get(mention.span, ()), mention.heads)
        return tuple(Mention(*span, heads=heads[span]) for span in sorted(heads))

    def with_clusters(self, clusters: list[list[Span]]) -> "Document":
        """The same text with these chains in place of its own."""
        chains = tuple(tuple(Mention(*span) for span in cluster) for cluster in clusters)
        return replace(self, chains=chains, pairs=())
