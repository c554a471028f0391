"""The registered predictor, with the methods and keys of allennlp-models' coreference predictor."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any, Optional, Union

from allennlp.data import Instance
from allennlp.predictors import Predictor

from coref_zoo.dataset_readers.readers import CorefReader
from coref_zoo.document import Document
from coref_zoo.formats.json_text import dump_line
from coref_zoo.inference.inputs import json_input
from coref_zoo.inference.resolver import Resolver
from coref_zoo.models.linker import ModelLinker
from coref_zoo.models.linking_model import LinkingModel

Json = dict[str, Any]


class CorpusResolvers:
    """Gives each corpus a resolver in its own scheme, unless the user has `chosen` one."""

    def __init__(self, new_resolver: Callable[..., Resolver], chosen: Optional[str]) -> None:
        self.default = new_resolver(scheme=chosen)
        self._chosen, self._new_resolver = chosen, new_resolver
        self._by_scheme: dict[str, Resolver] = {}

    def for_scheme(self, scheme: Optional[str]) -> Resolver:
        if self._chosen or scheme is None or scheme not in self.default.schemes:
            return self.default
        if scheme not in self._by_scheme:
            self._by_scheme[scheme] = self._new_resolver(scheme=scheme)
        return self._by_scheme[scheme]


@Predictor.register("coref_zoo")
class CorefPredictor(Predictor):
    """With `details`, an answer also has `top_spans`, `antecedent_indices` and
    `predicted_antecedents`. An input's own `"details": true` asks for them too.

    Without a `scheme`, a named corpus is answered in its own if the model has it. `name` is the
    answers' `model`."""

    def __init__(
        self,
        model: LinkingModel,
        dataset_reader: CorefReader,
        frozen: bool = True,
        threshold: float = 0.0,
        details: bool = False,
        scheme: Optional[str] = None,
        edit_threshold: Optional[float] = None,
        rules: Union[bool, list[str]] = True,
        names: bool = False,
        known: Optional[list[Json]] = None,
        language: Optional[str] = None,
        name: Optional[str] = None,
    ) -> None:
        super().__init__(model, dataset_reader, frozen)
        self.reader = dataset_reader
        new_resolver = partial(
            Resolver,
            ModelLinker(model, dataset_reader),
            model=name,
            language=language,
            threshold=threshold,
            details=details,
            edit_threshold=edit_threshold,
            rules=rules,
            names=names,
            known=known,
        )
        self.resolvers = CorpusResolvers(new_resolver, scheme)
        self.resolver = self.resolvers.default

    def predict(self, document: str) -> Json:
        return self.predict_json({"document": document})

    def predict_tokenized(self, tokenized_document: list[str]) -> Json:
        words = tokenized_document if isinstance(tokenized_document, str) else [*tokenized_document]
        return self.predict_json({"document": words})

    def coref_resolved(self, document: str) -> str:
        return self.resolver.predict(document).resolved

    def predict_json(self, inputs: Json) -> Json:
        return self.predict_batch_json([inputs])[0]

    def predict_document(self, document: Document) -> Json:
        """For a document of a corpus. Its chains serve only a model that needs given mentions."""
        return self.resolver.predict(document).to_json()

    def predict_instance(self, instance: Instance) -> Json:
        return self.predict_batch_instance([instance])[0]

    def predict_batch_json(self, inputs: list[Json]) -> list[Json]:
        return [result.to_json() for result in self.resolver.pipe(map(json_input, inputs))]

    def predict_batch_instance(self, instances: list[Instance]) -> list[Json]:
        return [
            result.to_json()
            for resolver, group in groupby(instances, self._resolver_for)
            for result in resolver.pipe(map(_document_of, group))
        ]

    def _resolver_for(self, instance: Instance) -> Resolver:
        return self.resolvers.for_scheme(instance["passage"].metadata.scheme)

    def dump_line(self, outputs: Json) -> str:
        return dump_line(outputs)


def _document_of(instance: Instance) -> Document:
    return (instance["gold"].metadata or instance["passage"].metadata).document
