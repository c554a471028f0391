"""Moving a trained head onto another encoder."""

import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import load_file, save_file

from coref_zoo import CorefZooError
from coref_zoo.modules.token_embedders import TransformerEmbedder
from coref_zoo.training.encoder_map import fit_head
from tests.helpers import PIECES, metrics_of, train

ENCODER = "fixtures/encoder"


@pytest.fixture
def other_encoder(tmp_path):
    """It knows what the fixture's encoder knows, but keeps it in other dimensions."""
    folder = shutil.copytree(ENCODER, tmp_path / "shuffled")
    order = torch.randperm(24, generator=torch.Generator().manual_seed(0))
    weights = load_file(folder / "model.safetensors")
    for name, weight in weights.items():
        if "LayerNorm" in name or "output.dense" in name:
            weights[name] = weight[order]
        elif weight.dim() == 2:
            weights[name] = weight[:, order].contiguous()
    save_file(weights, folder / "model.safetensors")
    return folder


def started_on(encoder, start, folder, **changes):
    """The dev score with which training starts: its rate is too low to change anything."""
    overrides = {
        "dataset_reader.token_indexers.pieces.model_name": str(encoder),
        f"{PIECES}.model_name": str(encoder),
        "model.initializer": {"regexes": [[".", {"type": "from_model", "model": str(start)}]]},
        "trainer.optimizer.lr": 1e-9,
        "trainer.num_epochs": 1,
    }
    run = train("transformer_en", folder, overrides | changes)
    return metrics_of(run)["best_validation_conll_f1"]


def test_the_map_is_a_ridge_regression_on_standardised_states():
    torch.manual_seed(0)
    states, wanted = torch.randn(200, 24) * torch.logspace(-1, 1, 24), torch.randn(200, 5) + 3
    embedder = TransformerEmbedder(ENCODER, output_dim=5).eval()
    share = fit_head(embedder, states, wanted)

    x, y = states.double().numpy(), wanted.double().numpy()
    x = (x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True)
    x = (x - x.mean(0)) / x.std(0)
    expected = x @ np.linalg.inv(x.T @ x + 50 * np.eye(24)) @ x.T @ (y - y.mean(0)) + y.mean(0)
    assert embedder.head(states).detach().numpy() == pytest.approx(expected, abs=1e-3)
    assert share == pytest.approx(1 - ((y - expected) ** 2).mean() / y.var(0).mean(), abs=1e-3)


def test_a_moved_head_starts_far_above_a_copied_one(other_encoder, trained, tmp_path):
    start = trained("transformer_en")
    moved = started_on(other_encoder, start, tmp_path / "moved")
    # Under the old encoder's name, the head is copied as it is.
    disguised = other_encoder.rename(tmp_path / "encoder")
    copied = started_on(disguised, start, tmp_path / "copied")
    assert moved > copied + 0.2


def test_a_copy_of_the_same_encoder_keeps_its_adapters(trained, tmp_path):
    start, copy = trained("transformer_en"), shutil.copytree(ENCODER, tmp_path / "copy")
    score = started_on(copy, start, tmp_path / "run")
    assert score == pytest.approx(metrics_of(start)["best_validation_conll_f1"])


@pytest.mark.parametrize("size", [None, 16])
def test_a_head_that_cannot_be_moved_is_refused(size, other_encoder, trained, tmp_path):
    change = {f"{PIECES}.output_dim": size}
    with pytest.raises(CorefZooError, match="size 32.*set the embedder's output_dim"):
        started_on(other_encoder, trained("transformer_en"), tmp_path / "run", **change)
