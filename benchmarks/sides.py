"""Our models and the peer, allennlp-models' `coref`, at the papers' sizes with random weights."""

from pathlib import Path
from typing import Any

from allennlp.common import Params
from allennlp.data import DatasetReader, Instance, Vocabulary
from allennlp.models import Model

import coref_zoo.plugin  # noqa: F401
from benchmarks.documents import sentences_of
from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.document import Document
from coref_zoo.inference.resolver import Resolver
from coref_zoo.models.linker import ModelLinker

CONFIGS = Path(__file__).parent.parent / "training_config"
_WORDS = {"type": "embedding", "embedding_dim": 350, "trainable": False}  # as GloVe and Turian


class Side:
    def __init__(self, config: Params, documents: list[Document]) -> None:
        self.reader = DatasetReader.from_params(config["dataset_reader"])
        vocab = Vocabulary.from_instances(map(self.instance, documents))
        self.model = Model.from_params(config["model"], vocab=vocab)

    def instance(self, document: Document) -> Instance:
        raise NotImplementedError

    def predict(self, document: Document) -> Any:
        """From words to clusters."""
        raise NotImplementedError


class Ours(Side):
    def __init__(self, name: str, documents: list[Document]) -> None:
        overrides = {
            "dataset_reader.token_indexers.words": "single_id",
            "model.text_field_embedder.token_embedders.words": _WORDS,
            "model.crop": {"max_words": 10**6},  # the peer trains on whole documents too
        }
        super().__init__(Params.from_file(CONFIGS / f"{name}.jsonnet", overrides), documents)

    def instance(self, document: Document) -> Instance:
        instance = self.reader.text_to_instance(document, "en", gold=Gold(document))
        self.reader.apply_token_indexers(instance)
        return instance

    def predict(self, document: Document) -> Any:
        return (
            Resolver(ModelLinker(self.model, self.reader))
            .predict({"sentences": sentences_of(document)})
            .clusters
        )


class Peer(Side):
    def __init__(self, documents: list[Document]) -> None:
        import allennlp_models.coref  # noqa: F401

        span = 2 * 400 + 500 + 20
        network = {"num_layers": 2, "hidden_dims": 150, "activations": "relu", "dropout": 0.2}
        cnn = {
            "type": "cnn",
            "embedding_dim": 8,
            "num_filters": 50,
            "ngram_filter_sizes": [3, 4, 5],
        }
        letters = {"embedding_dim": 8, "vocab_namespace": "token_characters"}
        indexers = {
            "words": "single_id",
            "letters": {"type": "characters", "min_padding_length": 5},
        }
        embedders = {
            "words": dict(_WORDS),
            "letters": {"type": "character_encoding", "embedding": letters, "encoder": cnn},
        }
        model = {
            "type": "coref",
            "text_field_embedder": {"token_embedders": embedders},
            "context_layer": {
                "type": "lstm",
                "input_size": 500,
                "hidden_size": 200,
                "bidirectional": True,
            },
            "mention_feedforward": {"input_dim": span, **network},
            "antecedent_feedforward": {"input_dim": 3 * span + 20, **network},
            "feature_size": 20,
            "max_span_width": 10,
            "spans_per_word": 0.4,
            "max_antecedents": 250,
            "lexical_dropout": 0.5,
        }
        reader = {"type": "coref", "max_span_width": 10, "token_indexers": indexers}
        super().__init__(Params({"dataset_reader": reader, "model": model}), documents)

    def instance(self, document: Document) -> Instance:
        return self.reader.text_to_instance(sentences_of(document), document.clusters())

    def predict(self, document: Document) -> Any:
        instance = self.reader.text_to_instance(sentences_of(document))
        return self.model.forward_on_instance(instance)["clusters"]
