import json
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import torch
from allennlp.commands.train import train_model
from allennlp.common import Params
from allennlp.data import Batch, DatasetReader, Vocabulary
from allennlp.models import Model
from allennlp.training.metric_tracker import MetricTracker

import coref_zoo.plugin  # noqa: F401
from tests.logs import logging_restored

ROOT = Path(__file__).parent.parent
CONFIGS = sorted(path.stem for path in (ROOT / "training_config").glob("*.jsonnet"))
ENGLISH, RUSSIAN = "fixtures/corpora/english.conll", "fixtures/corpora/rucor"
WELL_TRAINED = ("biaffine", "rucor_model2", "transformer_en", "transformer_en_mixed")
PIECES = "model.text_field_embedder.token_embedders.pieces"


def overlay(name):
    return f"fixtures/overlays/{name}.jsonnet"


def train(name, folder, overrides=None, **options):
    with logging_restored():
        train_model(Params.from_file(overlay(name), overrides or {}), folder, **options)
    return folder


def enough_for(name):
    """The score that shows that a config has learned its fixture."""
    # Without a detection loss, a gold span that pruning drops early is never learned.
    return 0.7 if name == "pair_ffnn" else 0.85


def overfit(name, folder):
    """Stops at `enough_for`, or at a perfect score for a model whose links other tests use."""
    least = 0.999 if name in WELL_TRAINED else enough_for(name)
    if name.startswith("rucor_model"):
        overrides = {f"trainer.stages.{i}.trainer.num_epochs": n for i, n in enumerate((30, 8))}
    else:
        epochs = 30 if name == "rucor_best" else 60
        overrides = {"trainer.num_epochs": epochs, "data_loader.batch_size": 1}

    def has_learned(tracker):
        return tracker.best_epoch_metrics.get("conll_f1", 0) > least

    with mock.patch.object(MetricTracker, "should_stop_early", has_learned):
        return train(name, folder, overrides)


def metrics_of(folder):
    return json.loads((folder / "metrics.json").read_text())


def build(name, overrides=None):
    """An untrained model, its reader, and the instances of its fixture."""
    return build_from(Params.from_file(overlay(name), overrides or {}))


def build_from(params):
    torch.manual_seed(0)
    reader = DatasetReader.from_params(params["dataset_reader"])
    instances = list(reader.read(params["train_data_path"]))
    model = Model.from_params(params["model"], vocab=Vocabulary.from_instances(instances))
    return model, reader, instances


def tensors(model, instances):
    batch = Batch(instances)
    batch.index_instances(model.vocab)
    return batch.as_tensor_dict()


def instance_of(reader, document, language="en", **options):
    instance = reader.text_to_instance(document, language, **options)
    reader.apply_token_indexers(instance)
    return instance


def links_of(model, instance):
    inputs = tensors(model, [instance])
    given = inputs["gold"][0].mentions if model.needs_mentions else None
    return model.link(inputs["text"], inputs["passage"][0], given)[1]


def command(program, *arguments):
    module = {"allennlp": "allennlp", "coref-zoo": "coref_zoo.cli.main"}[program]
    return [sys.executable, "-m", module, *map(str, arguments)]


def run(program, *arguments, env=None, **options):
    """A command in a process of its own."""
    return subprocess.run(
        command(program, *arguments),
        env=os.environ | (env or {}),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
        **options,
    )


def python(code, env=None):
    result = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | (env or {}), capture_output=True, timeout=300
    )
    assert result.returncode == 0, result.stderr.decode()
    return result


def objects(text):
    return [json.loads(line) for line in text.splitlines()]
