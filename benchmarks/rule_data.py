"""The dev data on which rules are measured: one set for each kind of text that a rule is for."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from coref_zoo import corpora
from coref_zoo.analysis import Analysis
from coref_zoo.document import Document, Sentence, Span, Token
from coref_zoo.entities import NamedChains
from coref_zoo.entities.directory import Directory
from coref_zoo.entities.known import KnownEntity
from coref_zoo.lang import get_language
from coref_zoo.text.detokenization import raw_text

_TEXTS = Path(__file__).parent / "texts"
_PART = 600  # tokens; no dev document is as long as a book, so its parts are made shorter


class DevSet(NamedTuple):
    name: str
    language: str
    keys: list[Document]  # as users would give them, but with their gold chains
    scheme: str | None = None
    part: int | None = None  # the length of the parts in which the documents are read
    has_known: bool = False  # whether the gold's named entities are given as known


def dev_sets() -> Iterator[DevSet]:
    ontogum, litbank, rucor = (
        list(corpora.read(f"{name}:dev")) for name in ("ontogum", "litbank", "rucor")
    )
    talks = [key for key in ontogum if _share_with_speakers(key) > 0.9]
    prose, fiction = list(map(_as_text, ontogum)), list(map(_as_text, litbank))
    yield DevSet("OntoGUM", "en", prose)
    yield DevSet("LitBank", "en", fiction, "litbank")
    yield DevSet("RuCor", "ru", list(map(_as_text, rucor)))
    yield DevSet("OntoGUM in parts", "en", prose, part=_PART)
    yield DevSet("LitBank in parts", "en", fiction, "litbank", _PART)
    yield DevSet("OntoGUM with speakers", "en", [_as_text(key, speakers=True) for key in talks])
    yield DevSet("OntoGUM as transcripts", "en", list(map(as_transcript, talks)))
    yield DevSet("OntoGUM with known entities", "en", prose, has_known=True)
    yield DevSet("LitBank with known entities", "en", fiction, "litbank", has_known=True)
    yield DevSet("RuCor with known entities", "ru", list(map(_as_text, rucor)), has_known=True)
    yield DevSet("Model-labelled texts, English", "en", _written("en"))
    yield DevSet("Model-labelled texts, Russian", "ru", _written("ru"))


def known_in(key: Document, language: str) -> Directory:
    """Each gold chain that has a proper name, with its aliases and any gender of a person."""
    named = NamedChains(Analysis(key, get_language(language)), key.clusters())
    known = (
        KnownEntity(
            entity.cluster,
            chain.names[0].shown,
            tuple(entity.aliases),
            *(("person", entity.gender) if chain.names[0].person else ()),
        )
        for entity, chain in zip(named.entities(), named.chains, strict=True)
        if chain.names and chain.names[0].is_proper and len(chain.names[0].shown) > 1
    )
    return Directory(known, get_language(language))


def _written(language: str) -> list[Document]:
    return list(corpora.read(str(_TEXTS / f"speakers_{language}.jsonl"), language=language))


def _share_with_speakers(key: Document) -> float:
    return sum(token.speaker is not None for token in key.tokens) / len(key.tokens)


def _as_text(key: Document, speakers: bool = False) -> Document:
    """With a text and the gold tokens, but no tags and no genre."""
    key = raw_text(key)
    tokens = tuple(
        Token(token.text, chars=token.chars, speaker=token.speaker if speakers else None)
        for token in key.tokens
    )
    sentences = tuple(Sentence(sentence.start, sentence.stop) for sentence in key.sentences)
    return Document(key.id, tokens, sentences, text=key.text).with_clusters(key.clusters())


def as_transcript(key: Document) -> Document:
    """With a label before each turn. A label is in the gold chain of most of its speaker's "I"."""
    tokens: list[Token] = []
    sentences, labels, new_place = [], [], []
    for sentence in key.sentences:
        start, speaker = len(tokens), key.tokens[sentence.start].speaker
        if speaker and not (tokens and tokens[-1].speaker == speaker):
            labels.append(((start, start), speaker))
            tokens += [Token(speaker, speaker=speaker), Token(":", speaker=speaker)]
        for word in key.words[sentence.start : sentence.stop]:
            new_place.append(len(tokens))
            tokens.append(Token(word, speaker=speaker))
        sentences.append(Sentence(start, len(tokens)))
    transcript = Document(key.id, tuple(tokens), tuple(sentences), labels=tuple(labels))
    clusters = [[(new_place[a], new_place[b]) for a, b in chain] for chain in key.clusters()]
    return _with_labels_in_chains(transcript, clusters)


def _with_labels_in_chains(transcript: Document, clusters: list[list[Span]]) -> Document:
    english = get_language("en")
    selves: defaultdict[str | None, Counter[int]] = defaultdict(Counter)
    for number, cluster in enumerate(clusters):
        for start, end in cluster:
            if start == end and (one := english.pronoun_at(transcript, start)) and one.is_speaker:
                selves[transcript.tokens[start].speaker][number] += 1
    chains: defaultdict[int | str, list[Span]] = defaultdict(list, enumerate(clusters))
    for span, speaker in transcript.labels:
        chains[selves[speaker].most_common(1)[0][0] if selves[speaker] else speaker].append(span)
    return transcript.with_clusters([sorted(chain) for chain in chains.values()])
