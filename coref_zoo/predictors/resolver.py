"""The Python API: a loaded model that takes texts and gives `Result`s."""

import logging
from collections.abc import Iterable, Iterator
from typing import Any

from coref_zoo.dataset_readers.fields import GENRES
from coref_zoo.dataset_readers.passage import Gold, Passage
from coref_zoo.dataset_readers.readers import CorefReader
from coref_zoo.document import Document, Span
from coref_zoo.entities.types import Votes, chain_type, russian_votes
from coref_zoo.errors import CorefZooError
from coref_zoo.models.linking_model import LinkingModel
from coref_zoo.modules.decoders import Decision, clusters_of
from coref_zoo.prediction.requests import Request, parse_request
from coref_zoo.prediction.results import Entity, FoundMention, Result
from coref_zoo.text.detokenization import raw_text
from coref_zoo.text.language import guess_language

logger = logging.getLogger(__name__)

Text = str | dict[str, Any] | Document


class Resolver:
    """Made by `coref_zoo.load`. Threads may share one.

    An input is a text, a dict with the keys of a line of `allennlp predict`, or a `Document`.
    Links with a probability below `threshold` are cut, which trades recall for precision.
    `scheme` is the annotation scheme for inputs that name none.
    """

    def __init__(
        self,
        model: LinkingModel,
        reader: CorefReader,
        threshold: float = 0.0,
        scheme: str | None = None,
    ) -> None:
        if isinstance(threshold, bool | str) or not 0 <= threshold <= 1:
            raise CorefZooError(f"The threshold is {threshold!r}. Give a number from 0 to 1.")
        self._model, self._reader, self._threshold = model, reader, threshold
        self._scheme = model.schemes.checked(scheme)
        self._warned: set[str] = set()

    @property
    def language(self) -> str:
        return self._model.language

    @property
    def schemes(self) -> tuple[str, ...]:
        """The annotation schemes that the model can follow."""
        return self._model.schemes.names

    def predict(self, text: Text) -> Result:
        return self._predict(text)[0]

    def pipe(self, texts: Iterable[Text], batch_size: int = 8) -> Iterator[Result]:
        """One result for each text, in order. At most `batch_size` texts are read ahead."""
        if isinstance(texts, str | dict) or batch_size < 1:
            raise CorefZooError("`pipe` takes many texts and a batch_size above 0; see `predict`.")
        # One at a time: the model reads documents so anyway, and padding would cost memory.
        return (self.predict(text) for text in texts)

    def _predict(self, text: Text) -> tuple[Result, dict[str, Any]]:
        """The result, and the model's output behind it."""
        request = self._request(text)
        self._check(request.document)
        scheme = self._model.schemes.checked(request.scheme) or self._scheme
        instance = self._reader.text_to_instance(
            request.document, self.language, request.given, scheme=scheme
        )
        self._reader.apply_token_indexers(instance)
        output = self._model.forward_on_instance(instance)
        output["decisions"] = self._thresholded(output["decisions"])
        return self._result(
            instance["passage"].metadata, output["decisions"], output["types"]
        ), output

    def _request(self, text: Text) -> Request:
        if not isinstance(text, str | dict | Document):
            raise CorefZooError(f"The input is of type {type(text).__name__}. Give a string.")
        if isinstance(text, Document):
            has_mentions = self._model.needs_mentions and (text.chains or text.format)
            return Request(text, Gold(text).mentions if has_mentions else None)
        return parse_request({"document": text} if isinstance(text, str) else text, self.language)

    def _check(self, document: Document) -> None:
        found, known = guess_language(document.words[:500]), self._model.vocab
        if found and found != self.language and self.language != "xx":
            self._warn(f"The text seems to be in {found}, and the model is for {self.language}.")
        genres = known.get_token_to_index_vocabulary(GENRES)
        if document.genre and not document.format and document.genre not in genres:
            self._warn(
                f"The model does not know the genre {document.genre!r}: it counts as absent."
            )

    def _warn(self, message: str) -> None:
        if message not in self._warned and len(self._warned) < 20:
            self._warned.add(message)
            logger.warning(message)

    def _probabilities(self, decisions: list[Decision]) -> list[float]:
        return self._model.calibration.probabilities([d.log_odds for d in decisions])

    def _thresholded(self, decisions: list[Decision]) -> list[Decision]:
        return [
            decision._replace(antecedent=None, log_odds=-decision.log_odds)
            if decision.antecedent and probability < self._threshold
            else decision
            for decision, probability in zip(decisions, self._probabilities(decisions), strict=True)
        ]

    def _result(
        self, passage: Passage, decisions: list[Decision], types: dict[Span, Votes] | None
    ) -> Result:
        document, clusters = passage.document, clusters_of(decisions)
        document = document if document.text is not None else raw_text(document)
        cluster_of = {span: number for number, cluster in enumerate(clusters) for span in cluster}
        text, chars = document.text or "", [token.chars or (0, 0) for token in document.tokens]
        mentions = []
        for decision, probability in zip(decisions, self._probabilities(decisions), strict=True):
            if (span := decision.span) in cluster_of:
                first, last = chars[span[0]][0], chars[span[1]][1]
                found = (first, last), text[first:last], cluster_of[span], decision.antecedent
                mentions.append(FoundMention(span, *found, round(probability, 4)))
        if types is None and self.language == "ru":
            types = russian_votes(passage.analysed, cluster_of)
        entities = [
            Entity(
                number, chain_type((types or {}).get(span, {}) for span in cluster), len(cluster)
            )
            for number, cluster in enumerate(clusters)
        ]
        return Result(document.with_clusters(clusters), clusters, mentions, self.language, entities)
