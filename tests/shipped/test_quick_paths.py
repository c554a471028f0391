"""The short cuts that the shipped models take, against the plain ways."""

import pytest
import torch

from benchmarks.documents import corpus, joined
from coref_zoo import load
from coref_zoo.encoders import pieces
from coref_zoo.encoders.hub import encoder_folder
from coref_zoo.encoders.precision import VARIABLE
from coref_zoo.pretrained.saved import read_saved
from tests.helpers import instance_of, python, tensors
from tests.shipped.helpers import shipped

pytestmark = pytest.mark.usefixtures("encoders")

MODELS = ["en", "ru", "en-small", "ru-small"]
ODD_WORDS = ["<s>", "[MASK]", "Éloïse", "ЁЖИК", "中文", "🙂", "\u200b", "ﬁ", "x" * 300, "…", "№5"]


def encoder_of(name):
    (settings,) = [one for one in read_saved(name).embedders if "model_name" in one]
    return settings["model_name"], settings["revision"]


@pytest.mark.parametrize("name", MODELS)
def test_a_tokenizer_as_saved_gives_the_pieces_of_transformers(name):
    folder = encoder_folder(*encoder_of(name))
    quick, plain = pieces._as_saved(folder), pieces._through_transformers(name, folder)
    documents = corpus("sample:train") + corpus("benchmarks/texts/russian.jsonl")
    words = sorted({word for document in documents for word in document.words}) + ODD_WORDS
    assert quick.cut(words) == plain.cut(words)
    assert (quick.prefix, quick.suffix, quick._unknown) == (
        plain.prefix,
        plain.suffix,
        plain._unknown,
    )


def test_tight_punctuation_drops_only_a_bare_space_before_a_mark():
    tokenizer = pieces.load_tokenizer(*encoder_of("ru-small"))
    comma, word, space = tokenizer.cut([",", "москва", "\u200b"])
    assert comma[0] == word[0] and len(comma) == 2
    assert tokenizer.cut([",", "москва", "\u200b"], True) == [comma[1:], word, space]


@pytest.mark.parametrize("name", MODELS)
def test_states_in_8_bits_are_close_to_those_in_float32(name, monkeypatch):
    language, states = name[:2], []
    document = joined("sample:dev" if language == "en" else "benchmarks/texts/russian.jsonl", 120)
    quick = load(name, device="cpu") if torch.cuda.is_available() else shipped(name)
    monkeypatch.setenv(VARIABLE, "float32")
    for linker in (quick.linker, load(name, device="cpu").linker):
        inputs = tensors(linker._model, [instance_of(linker._reader, document, language)])
        with torch.no_grad():
            states.append(linker._model.encoder.embedder(inputs["text"])[0])
    rounded, exact = states
    assert 0 < (rounded - exact).norm() / (exact - exact.mean(dim=0)).norm() < 0.2


def test_one_sentence_loads_only_what_it_needs():
    python("""
import sys, coref_zoo
assert coref_zoo.load("en-small", device="cpu").predict("Nora said that she won.").edits
heavy = {"transformers", "spacy", "cached_path", "httpx", "onnx", "torch._dynamo", "sklearn"}
assert not heavy & sys.modules.keys(), heavy & sys.modules.keys()
""")
