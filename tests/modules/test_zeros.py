from dataclasses import replace

import pytest
import torch

from coref_zoo import corpora
from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.errors import CorefZooError
from coref_zoo.inference.resolver import Resolver
from coref_zoo.models.linker import ModelLinker
from coref_zoo.scoring.zeros import without_zeros
from tests.helpers import ENGLISH, build, tensors

ZEROS = "fixtures/corpora/zeros.conllu"
ON = {
    "train_data_path": ZEROS,
    "dataset_reader.language": "xx",
    "model.zero_linker": {"type": "word_ffnn", "size": 32, "dropout": 0},
}


@pytest.fixture(scope="module")
def learned():
    """A model that knows the fixture by heart, with its reader and instances."""
    model, reader, instances = build("transformer_en", ON)
    inputs = tensors(model, instances)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.006)
    for _ in range(90):
        optimizer.zero_grad()
        model(**inputs)["loss"].backward()
        optimizer.step()
    return model.eval(), reader, instances


def gradients(model, instances):
    model.train().zero_grad(set_to_none=True)
    model(**tensors(model, instances))["loss"].backward()
    return [weight.grad for weight in model.zero_linker.parameters()]


def test_a_model_learns_to_find_and_link_zeros(learned):
    model, _, instances = learned
    model(**tensors(model, instances))
    metrics = model.get_metrics(reset=True)
    for name in ("conll_f1", "conll_f1_without_zeros", "zero_f1"):
        assert metrics[name] == pytest.approx(1)


def test_a_zero_is_predicted_by_its_parent_or_else_by_the_next_word():
    document = next(corpora.read(ZEROS))
    sentences = tuple(
        replace(
            s, empty_nodes=tuple((*id, replace(line, deps=None)) for *id, line in s.empty_nodes)
        )
        for s in document.sentences
    )
    found = [Gold(one).chain_of_zero for one in (document, replace(document, sentences=sentences))]
    assert [document.words[word] for word in found[0]] == ["pintó", "volvió", "flotaba", "quería"]
    assert [document.words[word] for word in found[1]] == ["Lo", "volvió", "flotaba", "quería"]


def test_without_zeros_the_written_mentions_stay():
    document = next(corpora.read(ZEROS))
    bare = without_zeros(document)
    assert [[m.span for m in chain] for chain in bare.chains] == document.clusters()
    assert not any(sentence.empty_nodes for sentence in bare.sentences)


@pytest.mark.parametrize("words", [1, 12, 3000])
def test_every_crop_gives_finite_gradients_in_bfloat16(words):
    settings = {"model.crop.max_words": words, "dataset_reader.token_indexers.pieces.window": 16}
    model, _, instances = build("transformer_en", ON | settings)
    model.reduced_precision = lambda: torch.autocast("cpu", torch.bfloat16)
    found = [gradient for _ in range(4) for gradient in gradients(model, instances)]
    assert all(one.isfinite().all() for one in found if one is not None)
    assert model.eval()(**tensors(model, instances))["loss"].isfinite()


def test_only_the_schemes_that_mark_zeros_learn_or_get_any():
    other = "fixtures/corpora/english.conllu"
    data = [{"path": ZEROS, "scheme": "ancora"}, {"path": other, "scheme": "gum"}]
    linker = ON["model.zero_linker"] | {"schemes": ["ancora"]}
    settings = {"train_data_path": data, "model.zero_linker": linker}
    model, _, instances = build("transformer_en", ON | settings)
    assert all(gradient.any() for gradient in gradients(model, instances[:1]))
    assert all(gradient is None for gradient in gradients(model, instances[2:]))
    zeros = model.eval()(**tensors(model, instances))["zeros"]
    assert [found is None for found in zeros] == [False, False, True, True, True]
    metrics = model.get_metrics(reset=True)
    assert "zeros_conll_f1_without_zeros" in metrics and "english_zero_f1" not in metrics


def test_a_format_that_cannot_hold_zeros_teaches_nothing_of_them():
    model, _, instances = build("transformer_en", ON | {"train_data_path": ENGLISH})
    assert all(gradient is None for gradient in gradients(model, instances))


def test_an_unknown_scheme_is_refused():
    with pytest.raises(CorefZooError, match="names the scheme 'ancor'"):
        build("transformer_en", ON | {"model.zero_linker": {"schemes": ["ancor"]}})


def test_a_resolver_gives_the_zeros_that_were_learned(learned):
    model, reader, _ = learned
    result = Resolver(ModelLinker(model, reader), rules=False).predict(next(corpora.read(ZEROS)))
    found = [(result.words[z.before], result.clusters[z.cluster][0]) for z in result.zeros]
    marta, boat, pedro = (0, 0), (2, 3), (23, 23)
    assert found == [("pintó", marta), ("volvió", marta), ("flotaba", boat), ("quería", pedro)]
    assert all(0.5 < zero.probability <= 1 for zero in result.zeros)
