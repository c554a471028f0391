"""The registered predictor, with the methods and keys of allennlp-models' coreference predictor."""

from typing import Any, Optional

from allennlp.data import Instance
from allennlp.predictors import Predictor

from coref_zoo.dataset_readers.readers import CorefReader
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.models.linking_model import LinkingModel
from coref_zoo.prediction.lines import dump_line
from coref_zoo.predictors.resolver import Resolver

Json = dict[str, Any]


@Predictor.register("coref_zoo")
class CorefPredictor(Predictor):
    """With `details`, an answer also has `top_spans`, `antecedent_indices` and
    `predicted_antecedents`. An input's own `"details": true` asks for them too."""

    def __init__(
        self,
        model: LinkingModel,
        dataset_reader: CorefReader,
        frozen: bool = True,
        threshold: float = 0.0,
        details: bool = False,
        scheme: Optional[str] = None,
    ) -> None:
        super().__init__(model, dataset_reader, frozen)
        self._resolver = Resolver(model, dataset_reader, threshold, scheme)
        self._details = details

    def predict(self, document: str) -> Json:
        return self.predict_json({"document": document})

    def predict_tokenized(self, tokenized_document: list[str]) -> Json:
        return self.predict_json({"document": list(tokenized_document)})

    def coref_resolved(self, document: str) -> str:
        return self._resolver.predict(document).resolved

    def predict_json(self, inputs: Json) -> Json:
        if not isinstance(inputs, dict):
            raise CorefZooError('The input is not a JSON object. Give {"document": "Some text."}.')
        passed = {key: inputs[key] for key in ("id", "doc_key") if key in inputs}
        return passed | self._answer(inputs, inputs.get("details") is True)

    def predict_document(self, document: Document) -> Json:
        """For a document of a corpus. Its chains serve only a model that needs given mentions."""
        return {"id": document.id} | self._answer(document)

    def predict_instance(self, instance: Instance) -> Json:
        passage, gold = instance["passage"].metadata, instance["gold"].metadata
        return self.predict_document((passage if gold is None else gold).document)

    def predict_batch_json(self, inputs: list[Json]) -> list[Json]:
        return [self.predict_json(one) for one in inputs]

    def predict_batch_instance(self, instances: list[Instance]) -> list[Json]:
        return [self.predict_instance(instance) for instance in instances]

    def dump_line(self, outputs: Json) -> str:
        return dump_line(outputs)

    def _answer(self, inputs: Json | Document, details: bool = False) -> Json:
        result, output = self._resolver._predict(inputs)
        answer = result.to_json()
        if isinstance(inputs, dict) and not isinstance(inputs.get("document"), str):
            answer["text"] = result.text  # what `chars` counts in
        if details or self._details:
            decisions, candidates = output["decisions"], output["antecedent_indices"].tolist()
            index_of = {decision.span: index for index, decision in enumerate(decisions)}
            answer["top_spans"] = [list(decision.span) for decision in decisions]
            answer["antecedent_indices"] = candidates
            answer["predicted_antecedents"] = [
                row.index(index_of[decision.antecedent]) if decision.antecedent else -1
                for decision, row in zip(decisions, candidates, strict=True)
            ]
        return answer
