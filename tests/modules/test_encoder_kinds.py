"""Encoders of other architectures, and those that cannot be used."""

import json
import os
import shutil

import httpx
import huggingface_hub
import pytest
import sentencepiece
import torch
import transformers
from allennlp.data import Token
from huggingface_hub.errors import GatedRepoError
from safetensors.torch import load_file, save_file

from coref_zoo.dataset_readers.indexers import TransformerIndexer
from coref_zoo.encoders.hub import encoder_folder
from coref_zoo.errors import CorefZooError
from coref_zoo.modules.token_embedders import TransformerEmbedder, pretrained_encoder

ENCODER = "fixtures/encoder"
WORDS = ["the", "gate", "."]
SIZES = {"vocab_size": 600, "hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 32}
T5 = {"vocab_size": 600, "d_model": 16, "d_kv": 8, "d_ff": 32, "num_layers": 2, "num_heads": 2}
BART = {"vocab_size": 600, "d_model": 16, "encoder_layers": 2, "decoder_layers": 2}


def saved(config, folder, **options):
    model = transformers.AutoModel.from_config(config).eval()
    model.save_pretrained(folder, **options)
    for name in ("tokenizer.json", "tokenizer_config.json"):
        shutil.copy(f"{ENCODER}/{name}", folder)
    return model


def embed(embedder, folder, words=WORDS):
    tokens = [Token(word, type_id=0) for word in words]
    arrays = TransformerIndexer(str(folder)).tokens_to_indices(tokens, None)
    return embedder(**{name: torch.from_numpy(array)[None] for name, array in arrays.items()})[0]


@pytest.mark.parametrize(("kind", "sizes"), [("T5", T5), ("MT5", T5), ("Bart", BART)])
def test_a_model_with_a_decoder_gives_its_encoders_states(kind, sizes, tmp_path):
    model = saved(getattr(transformers, f"{kind}Config")(**sizes), tmp_path)
    tokenizer = transformers.AutoTokenizer.from_pretrained(tmp_path)
    ids = tokenizer(["the"], is_split_into_words=True, return_tensors="pt")
    place = ids.word_ids().index(0)
    states = model.get_encoder()(input_ids=ids["input_ids"]).last_hidden_state[0, place]
    embedder = TransformerEmbedder(str(tmp_path), frozen_layers=1, dropout=0, adapter_dropout=0)
    for _ in range(2):  # the second may come from the cache
        found = embed(embedder.train(), tmp_path, ["the"])[0]
        torch.testing.assert_close(found, embedder.head(states), atol=1e-2, rtol=0)
    found.sum().backward()
    assert embedder.adapters[0].up.grad is not None


def test_a_tokenizer_that_is_only_a_sentencepiece_model(tmp_path):
    config = transformers.DebertaV2Config(num_hidden_layers=1, **SIZES)
    transformers.AutoModel.from_config(config).save_pretrained(tmp_path)
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["Nora fixed the gate .", "the gate was old ."] * 9),
        model_prefix=str(tmp_path / "spm"),
        vocab_size=24,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    vectors = embed(TransformerEmbedder(str(tmp_path)).eval(), tmp_path)
    assert vectors.shape == (3, 16) and not vectors[0].allclose(vectors[1])


def test_weights_under_other_names_are_refused(tmp_path):
    shutil.copytree(ENCODER, tmp_path, dirs_exist_ok=True)
    weights = load_file(f"{ENCODER}/model.safetensors")
    save_file({f"other.{k}": w for k, w in weights.items()}, tmp_path / "model.safetensors")
    with pytest.raises(CorefZooError, match="would be random"):
        TransformerEmbedder(str(tmp_path))


@pytest.mark.parametrize("settings", [{}, {"last_layer": 1, "tuning": "frozen"}])
def test_shared_layers_are_named_as_the_cause(settings, tmp_path):
    saved(transformers.AlbertConfig(num_hidden_layers=2, embedding_size=8, **SIZES), tmp_path)
    with pytest.raises(CorefZooError, match="share their weights.*frozen or full"):
        TransformerEmbedder(str(tmp_path), **settings)


@pytest.mark.parametrize(("kind", "most"), [("Bert", 18), ("Roberta", 16)])
def test_a_window_above_the_positions_names_the_largest_that_fits(kind, most, tmp_path):
    config = getattr(transformers, f"{kind}Config")
    saved(config(num_hidden_layers=1, max_position_embeddings=20, **SIZES), tmp_path)
    embedder = TransformerEmbedder(str(tmp_path)).eval()
    assert len(embed(embedder, tmp_path, ["the"] * most)) == most
    with pytest.raises(CorefZooError, match=f"`window` to {most} or less"):
        embed(embedder, tmp_path, ["the"] * (most + 1))


def test_custom_code_is_refused_without_a_prompt(tmp_path):
    shutil.copytree(ENCODER, tmp_path, dirs_exist_ok=True)
    config = json.loads((tmp_path / "config.json").read_text())
    config |= {"model_type": "mine", "auto_map": {"AutoConfig": "a.C", "AutoModel": "a.M"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(CorefZooError, match="needs its own code"):
        TransformerEmbedder(str(tmp_path))


def test_a_missing_shard_is_named_or_fetched(tmp_path, monkeypatch):
    saved(transformers.BertConfig(num_hidden_layers=2, **SIZES), tmp_path, max_shard_size="30KB")
    shard = max(tmp_path.glob("model-*.safetensors"))
    hidden = shard.rename(tmp_path / "hidden")
    with pytest.raises(CorefZooError, match=f"lacks {shard.name}"):
        TransformerEmbedder(str(tmp_path))

    def download(*args, **kwargs):
        return hidden.rename(shard).parent

    config = str(tmp_path / "config.json")
    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *a, **k: config)
    monkeypatch.setattr(huggingface_hub, "snapshot_download", download)
    assert encoder_folder("owner/sharded", None) == tmp_path and shard.exists()


def test_a_gated_repository_says_how_to_get_in(monkeypatch):
    def refuse(*args, **kwargs):
        request = httpx.Request("GET", "http://localhost")
        raise GatedRepoError("401", response=httpx.Response(401, request=request))

    monkeypatch.setattr(huggingface_hub, "snapshot_download", refuse)
    with pytest.raises(CorefZooError, match="gated.*hf auth login"):
        encoder_folder("owner/gated", None)


def test_bfloat16_bounds_the_kernel_caches_unless_the_user_has(monkeypatch):
    monkeypatch.setattr(os, "environ", {**os.environ, "LRU_CACHE_CAPACITY": "5"})
    monkeypatch.setattr(pretrained_encoder, "has_bfloat16", lambda: True)
    monkeypatch.setattr(pretrained_encoder, "_WORTH_REDUCING", 0)
    TransformerEmbedder(ENCODER)
    assert os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] == "16"
    assert os.environ["LRU_CACHE_CAPACITY"] == "5"
