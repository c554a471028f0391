import numpy as np
import pytest
import torch
import transformers
from allennlp.data import Token
from torch.testing import assert_close

from coref_zoo.dataset_readers.indexers import TransformerIndexer
from coref_zoo.encoders import windows
from coref_zoo.errors import CorefZooError
from coref_zoo.modules.token_embedders import transformer
from coref_zoo.modules.token_embedders.transformer import TransformerEmbedder
from coref_zoo.modules.token_embedders.window_store import WindowStore

ENCODER = "fixtures/encoder"
WORDS = ["Nora", "fixed", "the", "unheard-of", "gate", "."]


def index(sentences, window=60, encoder=ENCODER):
    tokens = [Token(word, type_id=n) for n, words in enumerate(sentences) for word in words]
    arrays = TransformerIndexer(encoder, window=window).tokens_to_indices(tokens, None)
    return {name: torch.from_numpy(array)[None] for name, array in arrays.items()}


def count_calls(module):
    calls = []
    module.register_forward_hook(lambda *_: calls.append(1))
    return calls


@pytest.mark.parametrize("kind", ["Bert", "Roberta", "DistilBert", "Electra", "MPNet", "DebertaV2"])
def test_a_word_is_the_mean_of_its_pieces_at_the_last_layer(kind, tmp_path, monkeypatch):
    sizes = {"hidden_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2}
    config = getattr(transformers, f"{kind}Config")(vocab_size=600, intermediate_size=32, **sizes)
    encoder = transformers.AutoModel.from_config(config).eval()
    encoder.save_pretrained(tmp_path)
    tokenizer = transformers.AutoTokenizer.from_pretrained(ENCODER)
    tokenizer.save_pretrained(tmp_path)
    encoded = tokenizer(WORDS, is_split_into_words=True, return_tensors="pt")
    states = encoder(encoded["input_ids"], output_hidden_states=True).hidden_states[2][0]
    words = torch.tensor([-1 if word is None else word for word in encoded.word_ids()])
    embedder = TransformerEmbedder(
        str(tmp_path), last_layer=2, frozen_layers=1, dropout=0, adapter_dropout=0
    )
    expected = embedder.head(torch.stack([states[words == n].mean(0) for n in range(len(WORDS))]))
    for _ in range(2):  # the second comes from the cache
        found = embedder.train()(**index([WORDS], encoder=str(tmp_path)))[0]
        assert_close(found, expected, atol=1e-2, rtol=0)

    inputs = index([WORDS, WORDS[:2], WORDS[::-1]], window=12, encoder=str(tmp_path))
    one_by_one = embedder.eval()(**inputs)
    embedder.load_state_dict(embedder.state_dict())  # which closes the cache
    monkeypatch.setattr(transformer, "_pass_budget", lambda device: 999)
    monkeypatch.setattr(windows, "_MOST_PADDING", 1)
    calls = count_calls(embedder.encoder)
    assert_close(embedder(**inputs), one_by_one, atol=1e-2, rtol=0)
    assert len(calls) == 1 < len(inputs["windows"].unique())


def test_frozen_layers_run_once_and_the_cache_changes_nothing():
    embedder = TransformerEmbedder(ENCODER, last_layer=2, frozen_layers=1)
    layers, inputs = embedder.encoder.encoder.layer, index([WORDS[::-1]])
    lower, upper = (count_calls(layer.attention) for layer in layers)
    uncached = embedder.eval()(**inputs)
    for _ in range(3):
        embedder.train()(**inputs)
    assert embedder.eval()(**inputs).equal(uncached)
    assert (len(lower), len(upper), len(layers)) == (2, 5, 2)


def with_random_adapters(seed, **settings):
    embedder = TransformerEmbedder(ENCODER, fixed_layers=2, dropout=0, **settings)
    torch.manual_seed(seed)
    for weight in embedder.adapters.parameters():
        weight.data.normal_(std=0.3)
    return embedder


def test_fixed_adapters_run_once_and_do_not_train():
    embedder, inputs = with_random_adapters(0), index([WORDS[1:]])
    calls = [count_calls(layer.attention) for layer in embedder.encoder.encoder.layer]
    uncached = embedder.eval()(**inputs)
    for _ in range(3):
        embedder.train()(**inputs).square().sum().backward()
    assert embedder.eval()(**inputs).equal(uncached)
    assert list(map(len, calls)) == [2, 2, 5]
    assert [adapter.up.grad is not None for adapter in embedder.adapters] == [False] * 12 + [
        True
    ] * 6
    assert "adapters.0.up" in embedder.state_dict()


def test_other_fixed_adapters_never_get_these_ones_states():
    first, second = with_random_adapters(1), with_random_adapters(2)
    inputs = index([WORDS, WORDS[:3]], window=12)
    expected = second.eval()(**inputs)
    first.train()(**inputs)
    first.load_state_dict(second.state_dict())
    for embedder in (first, second):
        embedder.train()(**inputs)
        assert embedder.eval()(**inputs).equal(expected)


def test_the_cache_keeps_to_its_limit_at_the_cost_of_other_models_first(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    states, windows = np.zeros(1000, np.uint8), [np.array([n]) for n in range(4)]
    older = WindowStore("older", 3500e-9)
    older.put(windows[0], states)
    newer = WindowStore("newer", 3500e-9)
    for ids in windows[:2]:
        newer.put(ids, states)
    assert older.get(windows[0]) is not None
    for ids in windows[2:]:
        newer.put(ids, states)
    assert older.get(windows[0]) is None
    assert [newer.get(ids) is not None for ids in windows] == [True, True, True, False]
    assert sum(path.stat().st_size for path in tmp_path.rglob("*.npy")) <= 3500


@pytest.mark.parametrize("is_on", [False, True])
def test_encoder_dropout_acts_on_the_adapted_layers_and_only_in_training(is_on):
    settings = {"frozen_layers": 1, "dropout": 0, "adapter_dropout": 0, "cache": False}
    embedder, inputs = (
        TransformerEmbedder(ENCODER, encoder_dropout=is_on, **settings),
        index([WORDS]),
    )
    for module in embedder.encoder.modules():
        if isinstance(module, torch.nn.Dropout):
            module.p = 0.5
    assert embedder.train()(**inputs).equal(embedder(**inputs)) != is_on
    assert not embedder.encoder.encoder.layer[0].training
    assert embedder.eval()(**inputs).equal(embedder(**inputs))


@pytest.mark.parametrize(
    ("tuning", "parts"),
    [("frozen", {"head"}), ("adapters", {"head", "adapters"}), ("full", {"head", "encoder"})],
)
def test_what_trains_is_what_is_saved(tuning, parts):
    embedder = TransformerEmbedder(ENCODER, tuning=tuning, output_dim=4)
    embedder(**index([WORDS])).square().sum().backward()
    trained = {name for name, weight in embedder.named_parameters() if weight.grad is not None}
    assert trained == embedder.state_dict().keys()
    assert {name.split(".")[0] for name in trained} == parts


def test_windows_fit_and_end_at_sentences_unless_one_is_too_long():
    sentences = [["the"] * size for size in (4, 4, 4, 25, 3)] + [
        ["\u200b", "x" * 999, "\ud800", "[SEP]"]
    ]
    indexed = index(sentences, window=10)
    numbers, pieces = indexed["windows"][0], indexed["pieces"][0]
    sizes = (pieces > 0).sum(1)
    assert sizes.min() >= 1 and numbers.bincount(sizes).max() <= 10
    assert numbers[:12].tolist() == [0] * 8 + [1] * 4
    assert 3 + 1 not in pieces[-1]  # the user's "[SEP]" is text, not the separator


@pytest.mark.parametrize(
    "settings",
    [
        {"last_layer": 4},
        {"frozen_layers": 3},
        {"tuning": "some"},
        {"fixed_layers": 4},
        {"cache_gigabytes": 0},
    ],
)
def test_wrong_settings_are_named(settings):
    with pytest.raises(CorefZooError, match=next(iter(settings))):
        TransformerEmbedder(ENCODER, **settings)
