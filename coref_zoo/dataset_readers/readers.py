"""The registered readers: thin wrappers of `coref_zoo.formats` that know nothing of the model."""

import logging
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Optional

from allennlp.data import DatasetReader, Instance, Token, TokenIndexer
from allennlp.data.fields import TextField
from more_itertools import peekable

from coref_zoo import corpora
from coref_zoo.analysis import Analysis
from coref_zoo.corpora.mixture import (
    EACH_ITS_OWN,
    Ingredient,
    TrainingMixture,
    check_one_language,
    ingredients_of,
)
from coref_zoo.corpora.overlap import Texts
from coref_zoo.dataset_readers.fields import GoldField, PassageField
from coref_zoo.dataset_readers.indexers import SpellingIndexer
from coref_zoo.dataset_readers.passage import Gold, Passage
from coref_zoo.document import Document, Mention
from coref_zoo.errors import CorefZooError
from coref_zoo.lang import get_language, known_languages
from coref_zoo.text.language import guess_language
from coref_zoo.variants import variants_of

logger = logging.getLogger(__name__)


@DatasetReader.register("coref_zoo")
class CorefReader(DatasetReader):
    """Reads a file or folder in any supported format, or `CORPUS:SPLIT`.

    Several have commas between, or stand in a list. An item may be an object: its `path`, with a
    `weight`, a `scheme`, a `name` for its metrics, or a `part`, which is `held_out` for a seeded
    tenth of the documents and `rest` for all the others. With a `variant`, that many `copies`
    of each document, each varied anew, are read in its place.

    `language` is the data's code, which is told from the data if it is left out. With `multi`, each
    corpus is read in its own language, and the model will read any.

    `reanalyse` replaces the data's lemmas, tags and heads with the analyser's.
    `skip_bad_mentions` counts unbalanced brackets instead of stopping at them.
    `relations` names those that are coreference, in the files of an annotation tool.
    """

    format: Optional[str] = None

    def __init__(
        self,
        token_indexers: Optional[dict[str, TokenIndexer]] = None,
        language: Optional[str] = None,
        reanalyse: bool = False,
        skip_bad_mentions: bool = False,
        max_instances: Optional[int] = None,
        relations: Optional[list[str]] = None,
    ) -> None:
        super().__init__(
            max_instances, manual_distributed_sharding=True, manual_multiprocess_sharding=True
        )
        self.token_indexers = token_indexers or {"words": SpellingIndexer()}
        self._language = language
        self._reanalyse = reanalyse
        self._skip_bad_mentions = skip_bad_mentions
        self._relations = relations

    def documents_of(self, ingredient: Ingredient) -> Iterator[Document]:
        found = corpora.read(
            ingredient.path,
            format=self.format,
            skip_bad_mentions=self._skip_bad_mentions,
            relations=self._relations,
            language=None if self._language == EACH_ITS_OWN else self._language,
        )
        if ingredient.part is None:
            return found
        rest, held_out = corpora.hold_out(list(found))
        return iter(held_out if ingredient.part == "held_out" else rest)

    def _read(self, file_path: Any) -> Iterator[Instance]:
        workers = self.get_distributed_info()
        total = mine = 0

        def counted() -> Iterator[tuple[Gold, str]]:
            nonlocal total
            for item in self.annotated(file_path):
                total += 1
                yield item

        language = "xx"
        for gold, language in self.shard_iterable(counted()):
            mine += 1
            yield self.text_to_instance(gold.document, language, gold=gold)
        if workers and not self.get_worker_info() and mine * workers.world_size < total:
            # Every process must take as many steps as the others, or the longest is cut short.
            yield self.text_to_instance(Document.from_words([]), language)

    def annotated(self, data: Any) -> Iterator[tuple[Gold, str]]:
        """Each document of each corpus, with its language."""
        mixture = data if isinstance(data, TrainingMixture) else TrainingMixture(data, ())
        opened = {one: peekable(self.documents_of(one)) for one in ingredients_of(mixture.data)}
        languages = self._languages_of({one.path: found[:20] for one, found in opened.items()})
        held_out = Texts(chain.from_iterable(map(self.documents_of, mixture.held_out)))
        is_empty = True
        for ingredient, found in opened.items():
            language = languages[ingredient.path]
            if ingredient.part == "held_out":
                logger.info("No dev data: a tenth of %s is held out for it.", ingredient.path)
            documents = _with_mentions(found, ingredient.path)
            if mixture.is_filtered(ingredient):
                documents = _apart_from(held_out, documents, ingredient.path)
            if ingredient.variant:
                documents = variants_of(
                    documents,
                    ingredient.variant,
                    get_language(language),
                    ingredient.copies,
                    ingredient.scheme.singletons,
                )
            for document in documents:
                is_empty = False
                yield Gold(document, ingredient), language
        if is_empty:
            raise CorefZooError("Every training text is also dev or test data. Name other data.")

    def _languages_of(self, samples: dict[str, list[Document]]) -> dict[str, str]:
        """`samples` has the first documents of each corpus. Each gets its language."""
        own = {}
        for path, documents in samples.items():
            words = (word for document in documents for word in document.words[:2000])
            language = corpora.language_of(path) or guess_language(words)
            if not self._language and not corpora.language_of(path):
                _log_guess(language, path)
            own[path] = language or "xx"
        if self._language == EACH_ITS_OWN:
            return own
        paths = {language: path for path, language in own.items() if language != "xx"}
        if len(samples) > 1:
            # A guess cannot contradict the code of a language that is not registered.
            guessed = ["xx", *(one.code for one in known_languages())]
            check_one_language(paths, self._language if self._language in guessed else None)
        return dict.fromkeys(samples, self._language or next(iter(paths), "xx"))

    def text_to_instance(
        self,
        document: Document,
        language: str = "xx",
        given: Optional[tuple[Mention, ...]] = None,
        gold: Optional[Gold] = None,
        scheme: Optional[str] = None,
        analysis: Optional[Analysis] = None,
    ) -> Instance:
        if gold is not None and gold.ingredient is not None:
            scheme = gold.ingredient.scheme.name
        passage = Passage(document, language, given, self._reanalyse, scheme, analysis)
        needs_lemmas = any(getattr(i, "lemmas", False) for i in self.token_indexers.values())
        lemmas = passage.lemmas if needs_lemmas else [None] * len(passage)
        # Indexers see nothing but tokens, so `type_id` tells them the sentence.
        tokens = [
            Token(word, lemma_=lemma, type_id=sentence)
            for word, lemma, sentence in zip(
                document.words, lemmas, passage.sentence_numbers.tolist(), strict=True
            )
        ]
        fields = {"text": TextField(tokens), "passage": PassageField(passage)}
        return Instance({**fields, "gold": GoldField(gold)})

    def apply_token_indexers(self, instance: Instance) -> None:
        instance["text"].token_indexers = self.token_indexers


def _apart_from(held_out: Texts, documents: Iterable[Document], path: str) -> Iterator[Document]:
    total = dropped = 0
    for document in documents:
        total += 1
        if document in held_out:
            dropped += 1
        else:
            yield document
    if dropped:
        logger.warning(
            "%s: %d of %d texts are also dev or test data, so they are left out of training.",
            *(path, dropped, total),
        )


def _with_mentions(documents: Iterable[Document], path: str) -> Iterator[Document]:
    """The documents, and after them a word on the mentions that are no spans."""
    mentions = gapped = zeros = 0
    for document in documents:
        mentions += sum(map(len, document.chains)) + len(document.pairs)
        odd = [m for found in document.chains for m in found if not m.is_plain]
        zeros += sum(m.is_zero for m in odd)
        gapped += sum(not m.is_zero for m in odd)
        yield document
    if not mentions:
        raise CorefZooError(f"{path} marks no mentions. Name data with coreference chains.")
    if gapped:
        logger.warning(
            "%s: %d discontinuous mentions are learned as their extents, from the first word to "
            "the last. They are scored as they are.",
            *(path, gapped),
        )
    if zeros:
        logger.info(
            "%s: %d mentions are zeros. For a model without a zero_linker they count as missed.",
            *(path, zeros),
        )


def _log_guess(language: str | None, path: str) -> None:
    if language is None:
        logger.warning("The language of %s is not known. Set COREF_LANGUAGE to its code.", path)
    else:
        logger.info("The language of %s seems to be %s (COREF_LANGUAGE sets it).", path, language)


@DatasetReader.register("conll2012")
class Conll2012Reader(CorefReader):
    """`coref_zoo`, for CoNLL-2012 alone."""

    format = "conll2012"


@DatasetReader.register("corefud")
class CorefUdReader(CorefReader):
    """`coref_zoo`, for CorefUD alone."""

    format = "corefud"


@DatasetReader.register("rucor")
class RuCorReader(CorefReader):
    """`coref_zoo`, for RuCor's tables alone."""

    format = "rucor"
