"""An AllenNLP model and its reader, as the `Linker` that a `Resolver` drives."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, SupportsIndex

from allennlp.data import Instance

from coref_zoo.dataset_readers.fields import GENRES
from coref_zoo.dataset_readers.readers import CorefReader
from coref_zoo.inference.decisions import clusters_of
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.requests import Request
from coref_zoo.lang import get_language
from coref_zoo.models.linking_model import LinkingModel
from coref_zoo.modules.token_embedders.encoded_ahead import EncodedAhead


class ModelLinker:
    """Encodes the short documents of a batch together, then links each document alone.

    `pickled_as` is a function with its arguments, which a pickle holds in place of the weights.
    """

    def __init__(
        self, model: LinkingModel, reader: CorefReader, pickled_as: tuple[Any, ...] = ()
    ) -> None:
        self._model, self._reader, self._pickled_as = model, reader, pickled_as
        self.language, self.needs_mentions = model.language, model.needs_mentions
        self.languages = model.languages
        self.schemes = model.schemes.names
        self.genres: Collection[str] = model.vocab.get_token_to_index_vocabulary(GENRES)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return self._pickled_as or super().__reduce_ex__(protocol)

    def probabilities(self, log_odds: list[float]) -> list[float]:
        return self._model.calibration.probabilities(log_odds)

    def link(self, requests: Sequence[Request]) -> Iterator[Linked | Exception]:
        instances = [self._instance(request) for request in requests]
        ahead = EncodedAhead()
        if len(instances) > 1:
            # If this fails, each document is encoded alone, and only one at fault fails again.
            with suppress(Exception):
                good = [one for one in instances if isinstance(one, Instance)]
                self._model.encode_ahead(good, ahead)
        for instance in instances:
            yield self._link(instance, ahead) if isinstance(instance, Instance) else instance

    def _instance(self, request: Request) -> Instance | Exception:
        try:
            instance = self._reader.text_to_instance(
                request.document,
                request.analysis.language.code,
                request.given,
                scheme=request.scheme,
                analysis=request.analysis,
            )
            self._reader.apply_token_indexers(instance)
            instance.index_fields(self._model.vocab)
        except Exception as error:
            return error
        return instance

    def _link(self, instance: Instance, ahead: EncodedAhead) -> Linked | Exception:
        try:
            with ahead.in_use():
                output = self._model.forward_on_instance(instance)
            decisions, types = output["decisions"], output["types"]
            passage = instance["passage"].metadata
            language = get_language(passage.language)
            if types is None and language.has_tagger:
                spans = [span for cluster in clusters_of(decisions) for span in cluster]
                types = language.guess_types(passage.analysed, spans)
        except Exception as error:
            return error
        return Linked(decisions, output["antecedent_indices"], types or {}, output["zeros"])
