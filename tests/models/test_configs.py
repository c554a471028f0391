"""Every real config, shrunk by its overlay."""

import inspect
import types
import typing
from dataclasses import replace

import pytest
import torch
from allennlp.common import FromParams, Params
from allennlp.common.testing import ModelTestCase

from coref_zoo.corpora.mixture import ingredients_of
from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.document import Document
from tests.helpers import (
    CONFIGS,
    PIECES,
    ROOT,
    build,
    enough_for,
    instance_of,
    metrics_of,
    overlay,
    tensors,
)


@pytest.mark.parametrize("name", CONFIGS)
class TestConfigs(ModelTestCase):
    test_model_batch_norm_verification = None  # inherited, and no config has such a layer

    def test_trains_saves_loads_and_predicts_the_same(self, name):
        self.ensure_model_can_train_save_and_load(overlay(name))

    def test_results_do_not_depend_on_the_batch(self, name):
        data = ingredients_of(Params.from_file(overlay(name))["train_data_path"])
        self.set_up_model(overlay(name), ",".join(one.path for one in data), seed=1)
        self.ensure_batch_predictions_are_consistent()


# Once shrunk, each has the parts of the stage before it, and overfitting is slow.
LATER_STAGES = {"transformer_en_books", "transformer_en_large", "transformer_en_small"}


@pytest.mark.parametrize("name", [name for name in CONFIGS if name not in LATER_STAGES])
def test_overfits_its_fixture(name, trained):
    assert metrics_of(trained(name))["best_validation_conll_f1"] > enough_for(name)


@pytest.mark.parametrize("name", CONFIGS)
def test_no_tensor_is_made_on_the_default_device(name):
    model, _, instances = build(name)
    inputs = tensors(model, [instances[0], instances[-1]])
    with torch.device("meta"):
        model.train()(**inputs)["loss"].backward()
        model.eval()(**inputs)
        metrics = model.get_metrics(reset=True)
    assert all(type(value) is float for value in metrics.values())
    assert all(p.grad.device.type == "cpu" for p in model.parameters() if p.requires_grad)


@pytest.mark.parametrize("name", CONFIGS)
def test_works_in_mixed_precision(name):
    model, _, instances = build(name)
    inputs = tensors(model, instances[:1])
    exact = model.eval()(**inputs)["loss"]
    with torch.autocast("cpu", torch.bfloat16), torch.backends.mkldnn.flags(enabled=False):
        loss = model(**inputs)["loss"]
    loss.backward()
    assert loss.dtype == torch.float32
    assert loss.item() == pytest.approx(exact.item(), rel=0.25)


@pytest.mark.parametrize("name", CONFIGS)
@pytest.mark.parametrize("words", [["Snow", "fell", "overnight", "."], ["Да"]])
def test_a_document_without_clusters_has_a_finite_loss(name, words):
    model, reader, _ = build(name)
    document = Document.from_words([words])
    instance = instance_of(reader, document, model.language, gold=Gold(document))
    loss = model.train()(**tensors(model, [instance]))["loss"]
    loss.backward()
    assert loss.isfinite()
    assert all(p.grad.isfinite().all() for p in model.parameters() if p.grad is not None)


@pytest.mark.parametrize(
    "name", ["biaffine", "pair_ffnn", "transformer_en_mixed", "transformer_ru_news"]
)
def test_gold_does_not_reach_end_to_end_predictions(name):
    model, reader, instances = build(name)
    bare = instance_of(
        reader, replace(instances[0]["gold"].metadata.document, chains=()), model.language
    )
    with_gold, without = (model.eval()(**tensors(model, [i])) for i in (instances[0], bare))
    assert with_gold["decisions"] == without["decisions"]
    assert "loss" in with_gold and "loss" not in without


CROSSINGS = {
    "biaffine scorer, given mentions, morphology": (
        "rucor_model2",
        {"model.antecedent_scorer": {"type": "biaffine"}},
    ),
    "biaffine scorer, head cosine": ("rucor_model3", {"model.antecedent_scorer": "biaffine"}),
    "paper's features, proposed spans": (
        "rucor_model1",
        {"model.mention_proposer": "spans", "model.objectives.mentions": "detection"},
    ),
    "max-margin and agreement, proposed spans": (
        "biaffine",
        {
            "train_data_path": "fixtures/corpora/english.conllu",
            "model.objectives.links": "max_margin",
            "model.pair_embedders": ["gender_match", "number_match", "head_match", "both_proper"],
        },
    ),
    "BiLSTM, given mentions, no features": (
        "pair_ffnn",
        {"model.mention_proposer": "given", "model.pair_embedders": []},
    ),
    "biaffine scorer, pooled candidates": (
        "transformer_en",
        {"model.antecedent_scorer": "biaffine"},
    ),
}


@pytest.mark.parametrize(("name", "overrides"), CROSSINGS.values(), ids=CROSSINGS)
def test_any_part_learns_with_any_other(name, overrides):
    model, _, instances = build(name, overrides)
    inputs = tensors(model, instances[:1])
    optimizer = torch.optim.Adam([p for p in model.parameters() if p.requires_grad], 5e-3)
    before = model.eval()(**inputs)["loss"].item()
    for _ in range(25):
        optimizer.zero_grad()
        model.train()(**inputs)["loss"].backward()
        optimizer.step()
    assert model.eval()(**inputs)["loss"].item() < 0.6 * before


@pytest.mark.parametrize("name", ["transformer_en", "transformer_ru", "rucor_best"])
def test_the_light_recipe_freezes_the_lower_layers(name, tmp_path):
    folder = ROOT / "training_config"
    (config := tmp_path / "light.jsonnet").write_text(
        f"(import '{folder}/{name}.jsonnet') + (import '{folder}/lib/transformer.libsonnet').light"
    )
    deep, light = (Params.from_file(p).as_flat_dict() for p in (folder / f"{name}.jsonnet", config))
    assert light.keys() == deep.keys()
    assert light[f"{PIECES}.frozen_layers"] > deep[f"{PIECES}.frozen_layers"]


def test_deep_keeps_every_layer_of_any_encoder(tmp_path):
    (config := tmp_path / "deep.jsonnet").write_text(
        f"local t = import '{ROOT}/training_config/lib/transformer.libsonnet';"
        "t.on('sample', { model_name: 'answerdotai/ModernBERT-base' }) + t.deep"
    )
    assert Params.from_file(config).as_flat_dict()[f"{PIECES}.last_layer"] is None


def test_constructors_have_annotations_that_allennlp_understands():
    def descendants(cls):
        return {cls}.union(*map(descendants, cls.__subclasses__()))

    def is_readable(annotation):
        is_plain = not isinstance(annotation, str | typing.ForwardRef | types.UnionType)
        return is_plain and all(map(is_readable, typing.get_args(annotation)))

    ours = [cls for cls in descendants(FromParams) if cls.__module__.startswith("coref_zoo")]
    assert len(ours) > 50
    for cls in ours:
        for parameter in inspect.signature(cls.__init__).parameters.values():
            assert is_readable(parameter.annotation), (cls, parameter)
