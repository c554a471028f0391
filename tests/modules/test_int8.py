"""The 8-bit encoder, against the plain one of transformers."""

import copy
import multiprocessing
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import torch
import transformers
from allennlp.data import Token
from safetensors.torch import load_file, save_file

from coref_zoo import load
from coref_zoo.dataset_readers.indexers import TransformerIndexer
from coref_zoo.encoders.int8.rounding import LARGEST_WEIGHT, rounded, smoothed
from coref_zoo.encoders.precision import VARIABLE, building_for_prediction
from coref_zoo.errors import CorefZooError
from coref_zoo.models.loading import open_archive
from coref_zoo.modules.token_embedders import TransformerEmbedder, pretrained_encoder
from coref_zoo.modules.token_embedders.encoded_ahead import EncodedAhead
from tests.helpers import python

ENCODER = "fixtures/encoder"
ARCHIVES = "fixtures/archives/format_1"
TEXT = "Nora fixed the gate , and she oiled it . Her brother said that he was glad ."
WORDS = TEXT.split()


def encoder_folder(folder, kind="Bert", width=256, **settings):
    """With a few large dimensions, as trained encoders have."""
    torch.manual_seed(0)
    sizes = {"hidden_size": width, "intermediate_size": 2 * width, "num_attention_heads": 4}
    settings["pad_token_id"] = 0  # as in the tokenizer
    config = getattr(transformers, f"{kind}Config")(
        vocab_size=500, num_hidden_layers=3, max_position_embeddings=80, **sizes, **settings
    )
    model = transformers.AutoModel.from_config(config)
    for name, weight in model.named_parameters():
        if name.endswith("bias"):
            weight.data.normal_(std=0.1)
        if name.endswith("LayerNorm.bias"):
            weight.data[7] = 10
        if "query.weight" in name or "value.weight" in name:
            weight.data *= 4
    model.save_pretrained(folder)
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(f"{ENCODER}/{name}", folder)
    return str(folder)


def both(folder, **settings):
    """A plain embedder whose adapters have changed, and its weights as prediction loads them."""
    plain = TransformerEmbedder(folder, **settings | {"cpu_bfloat16": False}).eval()
    for adapter in plain.adapters:
        adapter.up.data.normal_(std=0.1)
    with building_for_prediction(True):
        quick = TransformerEmbedder(folder, **settings)
    quick.load_state_dict(plain.state_dict())
    return plain, quick.eval()


def arrays(folder, words=WORDS, window=60):
    tokens = [Token(word, type_id=0) for word in words]
    indexed = TransformerIndexer(folder, window=window).tokens_to_indices(tokens, None)
    return {name: torch.from_numpy(array) for name, array in indexed.items()}


@torch.no_grad()
def embed(embedder, indexed):
    return embedder(**{name: tensor[None] for name, tensor in indexed.items()})[0]


def error(found, exact):
    """Against how much the words differ from each other."""
    return float((found - exact).norm() / (exact - exact.mean(dim=0)).norm())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return encoder_folder(tmp_path_factory.mktemp("encoder"))


@pytest.mark.parametrize("kind", ["Bert", "Roberta", "XLMRoberta"])
@pytest.mark.parametrize(
    "settings", [{}, {"frozen_layers": 1, "last_layer": 2}, {"tuning": "frozen"}], ids=str
)
def test_states_are_close_to_the_plain_paths(kind, settings, tmp_path):
    folder = encoder_folder(tmp_path, kind)
    plain, quick = both(folder, **settings)
    indexed = arrays(folder, WORDS * 6)
    assert indexed["windows"].max() > 0 and quick._int8 is not None
    assert 0 < error(embed(quick, indexed), embed(plain, indexed)) < 0.08


def test_a_wide_encoder_whose_feed_forward_outputs_stay_floats_is_close_too(tmp_path):
    folder = encoder_folder(tmp_path, width=400)
    plain, quick = both(folder)
    assert 0 < error(embed(quick, arrays(folder)), embed(plain, arrays(folder))) < 0.08


def test_newly_loaded_adapters_take_effect(folder):
    plain, quick = both(folder)
    before = embed(quick, arrays(folder))
    for adapter in plain.adapters:
        adapter.up.data.neg_()
    quick.load_state_dict(plain.state_dict())
    exact = embed(plain, arrays(folder))
    assert error(embed(quick, arrays(folder)), exact) < 0.08 < 0.3 < error(before, exact)


def test_a_text_has_the_very_same_states_whatever_shares_its_pass(folder):
    _, quick = both(folder)
    texts = [arrays(folder, WORDS[start:stop]) for start, stop in [(0, 1), (2, 9), (0, 18), (5, 8)]]
    ahead = EncodedAhead()
    quick.encode_ahead(texts, ahead)
    with ahead.in_use():
        together = [embed(quick, text) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        alone = list(pool.map(lambda text: embed(quick, text), texts))
    assert all(map(torch.equal, together, alone))
    assert torch.equal(embed(copy.deepcopy(quick), texts[1]), alone[1])


def test_smoothing_saves_the_bits_that_a_large_dimension_would_take():
    torch.manual_seed(0)
    weight, bias, states = torch.randn(30, 50), torch.randn(30), torch.randn(80, 50)
    states[:, 3] = 4 * states[:, 3] + 60

    def error_of(layer):
        inputs = states if layer.gain is None else (states - layer.centre) * layer.gain
        steps = inputs.abs().amax(dim=1, keepdim=True) / 127
        found = (
            inputs / steps
        ).round() @ layer.integers().float() * steps * layer.steps + layer.bias
        assert layer.integers().abs().max() == LARGEST_WEIGHT
        return error(found, states @ weight.T + bias)

    assert (
        error_of(smoothed(weight.clone, bias, states[:40]))
        < 0.02
        < 0.05
        < error_of(rounded(weight.clone, bias))
    )


def in_child(embedder, indexed, expected):
    torch.set_num_threads(1)
    is_same = torch.equal(embed(embedder, indexed), expected)
    embedder._int8._sessions.clear()  # as the interpreter's exit would
    os._exit(not is_same)


def test_it_follows_torchs_threads_and_survives_a_fork(folder):
    _, quick = both(folder)
    expected = embed(quick, arrays(folder))
    try:
        torch.set_num_threads(2)
        assert quick._int8.session().get_session_options().intra_op_num_threads == 2
        assert error(embed(quick, arrays(folder)), expected) < 0.02
        child = multiprocessing.get_context("fork").Process(
            target=in_child, args=(quick, arrays(folder), expected), daemon=True
        )
        child.start()
        child.join(60)
    finally:
        torch.set_num_threads(1)
    assert child.exitcode == 0
    assert quick._int8.session().get_session_options().intra_op_num_threads == 1


@pytest.mark.parametrize(
    ("value", "settings", "has_instructions", "expected"),
    [
        ("", {}, False, "int8"),
        ("auto", {}, True, "int8"),
        (" Float32 ", {}, True, "float32"),
        ("bfloat16", {}, False, "bfloat16"),
        ("", {"cpu_bfloat16": False}, True, "float32"),
        ("int8", {"cpu_bfloat16": False}, True, "int8"),
        ("", {"tuning": "full"}, True, "bfloat16"),
        ("", {"tuning": "full"}, False, "float32"),
    ],
)
def test_which_precision_is_chosen(
    value, settings, has_instructions, expected, folder, monkeypatch
):
    monkeypatch.setattr(os, "environ", {**os.environ, VARIABLE: value})
    monkeypatch.setattr(pretrained_encoder, "has_bfloat16", lambda: has_instructions)
    with building_for_prediction(True):
        embedder = TransformerEmbedder(folder, **settings)
    embedder.load_state_dict(embedder.state_dict())
    found = "int8" if embedder._int8 else "bfloat16" if embedder._bfloat16 else "float32"
    assert found == expected


@pytest.mark.parametrize(
    "settings", [{"kind": "Electra"}, {"hidden_act": "relu"}, {"width": 64}], ids=str
)
def test_other_encoders_take_the_plain_path(settings, tmp_path):
    assert both(encoder_folder(tmp_path, **settings))[1]._int8 is None


def test_it_is_said_when_8_bits_are_asked_for_and_cannot_be_had(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv(VARIABLE, "int8")
    both(encoder_folder(tmp_path, "Electra"))
    assert caplog.text.count("runs in floats") == 1


@pytest.mark.parametrize("kind", [torch.float32, torch.float16, torch.bfloat16], ids=str)
def test_weights_as_the_first_berts_were_saved(kind, tmp_path):
    folder = encoder_folder(tmp_path)
    saved = {"bert.embeddings.position_ids": torch.arange(80)}
    for name, weight in load_file(tmp_path / "model.safetensors").items():
        name = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")
        saved[f"bert.{name}"] = weight.to(kind, copy=True)
    save_file(saved, tmp_path / "model.safetensors", {"format": "pt"})
    plain, quick = both(folder)
    assert quick._int8 is not None
    assert error(embed(quick, arrays(folder)), embed(plain, arrays(folder))) < 0.08


@pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc.")
def test_the_float_weights_leave_memory_once_they_are_rounded(tmp_path):
    folder = encoder_folder(tmp_path)
    with building_for_prediction(True):
        quick = TransformerEmbedder(folder)
    quick.load_state_dict(quick.state_dict())
    quick._int8.session()
    mappings = Path("/proc/self/smaps").read_text()
    assert re.findall(rf"{re.escape(folder)}/model.*?Rss: +(\d+)", mappings, re.DOTALL) == ["0"]


def test_a_damaged_encoder_and_a_long_window_get_the_plain_paths_errors(tmp_path):
    folder = encoder_folder(tmp_path, "Roberta")
    with pytest.raises(CorefZooError, match="reads at most 79 pieces"):
        embed(both(folder)[1], arrays(folder, WORDS * 9, window=200))
    (tmp_path / "new").write_bytes(b"cut short")
    (tmp_path / "new").replace(tmp_path / "model.safetensors")
    with building_for_prediction(True), pytest.raises(CorefZooError, match="cannot be read"):
        TransformerEmbedder(folder)


def test_an_unknown_precision_is_refused(monkeypatch):
    monkeypatch.setenv(VARIABLE, "int4")
    with pytest.raises(CorefZooError, match="is 'int4'. Choose one of auto, int8"):
        load(f"{ARCHIVES}/transformer_en.tar.gz", device="cpu")


def test_only_a_model_for_prediction_is_rounded(monkeypatch):
    monkeypatch.setenv(VARIABLE, "int8")
    archive = f"{ARCHIVES}/transformer_en.tar.gz"
    for model, is_rounded in [
        (load(archive, device="cpu").linker._model, True),
        (open_archive(archive, "cpu").model, False),
    ]:
        assert (model.encoder.embedder.token_embedder_pieces._int8 is not None) == is_rounded


def test_onnx_runtime_keeps_no_record_of_its_use_and_onnx_still_imports(tmp_path):
    code = f"""
import os
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
import coref_zoo
coref_zoo.load("{ARCHIVES}/transformer_en.tar.gz", device="cpu").predict("Nora said she won.")
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
import onnx
"""
    python(code, {VARIABLE: "int8", "HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)})
    assert not list(tmp_path.rglob("*onnxruntime*"))


def states_and_gradients(folder, precision, monkeypatch):
    monkeypatch.setenv(VARIABLE, precision)
    torch.manual_seed(0)
    embedder = TransformerEmbedder(folder, adapter_dropout=0, dropout=0).train()
    for adapter in embedder.adapters:
        adapter.up.data.normal_(std=0.1)
    states = embedder(**{name: tensor[None] for name, tensor in arrays(folder).items()})[0]
    (states * torch.randn_like(states)).sum().backward()
    gradients = [weight.grad.flatten() for weight in embedder.adapters.parameters()]
    return states.detach(), torch.cat(gradients)


@pytest.mark.parametrize("kind", ["Bert", "Roberta"])
def test_training_in_8_bits_gives_nearly_the_plain_states_and_gradients(
    kind, tmp_path, monkeypatch
):
    monkeypatch.setattr(pretrained_encoder, "has_vnni", lambda: True)
    folder = encoder_folder(tmp_path, kind)
    states, gradients = states_and_gradients(folder, "int8", monkeypatch)
    exact_states, exact_gradients = states_and_gradients(folder, "float32", monkeypatch)
    assert 0 < error(states, exact_states) < 0.05
    assert 0 < (gradients - exact_gradients).norm() / exact_gradients.norm() < 0.05


def test_a_processor_without_vnni_trains_in_floats(tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained_encoder, "has_vnni", lambda: False)
    monkeypatch.setattr(pretrained_encoder, "has_bfloat16", lambda: False)
    folder = encoder_folder(tmp_path)
    asked, plain = (states_and_gradients(folder, one, monkeypatch) for one in ("int8", "float32"))
    assert all(map(torch.equal, asked, plain))


def test_layers_that_were_cached_in_floats_are_not_read_in_8_bits(tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained_encoder, "has_vnni", lambda: True)
    folder, stores = encoder_folder(tmp_path), set()
    for precision in ("int8", "float32"):
        monkeypatch.setenv(VARIABLE, precision)
        stores.add(TransformerEmbedder(folder, frozen_layers=1).window_store().folder)
    assert len(stores) == 2
