"""The registered readers: thin wrappers of `coref_zoo.formats` that know nothing of the model."""

import logging
from collections.abc import Iterator, Mapping
from itertools import chain, islice
from typing import Any, Optional

from allennlp.data import DatasetReader, Instance, Token, TokenIndexer
from allennlp.data.fields import MetadataField, TextField

from coref_zoo import corpora
from coref_zoo.dataset_readers.fields import PassageField
from coref_zoo.dataset_readers.indexers import SpellingIndexer
from coref_zoo.dataset_readers.passage import Gold, Passage
from coref_zoo.document import Document, Mention
from coref_zoo.errors import CorefZooError
from coref_zoo.text.language import guess_language

logger = logging.getLogger(__name__)


@DatasetReader.register("coref_zoo")
class CorefReader(DatasetReader):
    """Reads a file or folder in any supported format, or `CORPUS:SPLIT`.

    The path may also be `{"path": ..., "part": "held_out" | "rest"}`: a seeded tenth of the
    documents, or all the others.

    `reanalyse` replaces the data's lemmas, tags and heads with the analyser's.
    `skip_bad_mentions` counts unbalanced brackets instead of stopping at them.
    """

    format: Optional[str] = None

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        language: Optional[str] = None,
        reanalyse: bool = False,
        skip_bad_mentions: bool = False,
        max_instances: Optional[int] = None,
    ) -> None:
        super().__init__(
            max_instances, manual_distributed_sharding=True, manual_multiprocess_sharding=True
        )
        self._token_indexers = token_indexers or {"words": SpellingIndexer()}
        self._language = language
        self._reanalyse = reanalyse
        self._skip_bad_mentions = skip_bad_mentions

    def documents(self, data: Any) -> Iterator[Document]:
        path = _path_of(data)
        found = corpora.read(path, format=self.format, skip_bad_mentions=self._skip_bad_mentions)
        if not isinstance(data, Mapping):
            return found
        rest, held_out = corpora.hold_out(list(found))
        if data.get("part") != "held_out":
            return iter(rest)
        logger.info("No dev data: %d training documents are held out for it.", len(held_out))
        return iter(held_out)

    def _read(self, file_path: Any) -> Iterator[Instance]:
        path = _path_of(file_path)
        documents = self.documents(file_path)
        first = list(islice(documents, 20))
        language = self._language or corpora.language_of(path) or _guess(first, path)
        workers = self.get_distributed_info()
        total = mine = mentions = set_aside = 0

        def counted() -> Iterator[Document]:
            nonlocal total, mentions, set_aside
            for document in chain(first, documents):
                total += 1
                mentions += sum(map(len, document.chains))
                set_aside += sum(not m.is_plain for found in document.chains for m in found)
                yield document

        for document in self.shard_iterable(counted()):
            mine += 1
            yield self.text_to_instance(document, language, gold=Gold(document))
        if not mentions:
            raise CorefZooError(f"{path} marks no mentions. Name data with coreference chains.")
        if set_aside:
            logger.warning(
                "%s: %d discontinuous or zero mentions are set aside. The model cannot learn or "
                "find them, and they count as missed.",
                *(path, set_aside),
            )
        if workers and not self.get_worker_info() and mine * workers.world_size < total:
            # Every process must take as many steps as the others, or the longest is cut short.
            yield self.text_to_instance(Document.from_words([]), language)

    def text_to_instance(
        self,
        document: Document,
        language: str = "xx",
        given: Optional[tuple[Mention, ...]] = None,
        gold: Optional[Gold] = None,
    ) -> Instance:
        passage = Passage(document, language, given, self._reanalyse)
        needs_lemmas = any(getattr(i, "lemmas", False) for i in self._token_indexers.values())
        lemmas = passage.lemmas if needs_lemmas else [None] * len(passage)
        # Indexers see nothing but tokens, so `type_id` tells them the sentence.
        tokens = [
            Token(word, lemma_=lemma, type_id=sentence)
            for word, lemma, sentence in zip(
                document.words, lemmas, passage.sentence_numbers.tolist(), strict=True
            )
        ]
        fields = {"text": TextField(tokens), "passage": PassageField(passage)}
        return Instance({**fields, "gold": MetadataField(gold)})

    def apply_token_indexers(self, instance: Instance) -> None:
        instance["text"].token_indexers = self._token_indexers


def _path_of(data: Any) -> str:
    return str(data["path"] if isinstance(data, Mapping) else data)


def _guess(documents: list[Document], path: str) -> str:
    language = guess_language(word for document in documents for word in document.words[:2000])
    if language is None:
        logger.warning("The language of %s is not known. Set COREF_LANGUAGE to its code.", path)
    else:
        logger.info("The language of %s seems to be %s (COREF_LANGUAGE sets it).", path, language)
    return language or "xx"


@DatasetReader.register("conll2012")
class Conll2012Reader(CorefReader):
    format = "conll2012"


@DatasetReader.register("corefud")
class CorefUdReader(CorefReader):
    format = "corefud"


@DatasetReader.register("rucor")
class RuCorReader(CorefReader):
    format = "rucor"
