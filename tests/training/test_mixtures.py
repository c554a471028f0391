"""Several corpora in one run: shares, schemes, partial annotation and entity types."""

import json
from collections import Counter
from dataclasses import replace

import pytest
import spacy
import torch
from allennlp.common import Params
from allennlp.data import DataLoader, Vocabulary
from allennlp.predictors import Predictor

from coref_zoo import CorefZooError, corpora, formats, load
from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.dataset_readers.readers import CorefReader
from coref_zoo.document import Document, LabelledPair
from coref_zoo.models.packaging import make_ensemble
from coref_zoo.modules.objectives.partial_annotation import labelled_part
from tests.helpers import (
    ENGLISH,
    ROOT,
    RUSSIAN,
    build,
    instance_of,
    metrics_of,
    run,
    tensors,
    train,
)

TYPED, PAIRS = "fixtures/corpora/typed.conllu", "fixtures/formats/pairs.tsv"
PILOT = "Ida joined Kestrel Air in Oslo. She flies its planes."


def epochs(data, count, **settings):
    params = Params({"type": "mixture", **settings})
    loader = DataLoader.from_params(params, reader=CorefReader(), data_path=data)
    loader.index_with(Vocabulary.from_instances(loader.iter_instances()))
    found = [[batch["gold"] for batch in loader] for _ in range(count)]
    assert {len(epoch) for epoch in found} == {len(loader)}
    return [[gold for batch in epoch for gold in batch] for epoch in found]


def test_weights_set_the_shares_and_every_document_has_its_turn():
    data = [{"path": "sample:train", "weight": 1}, {"path": TYPED, "weight": 3}]
    found = epochs(data, 3, epoch_size=8, batch_size=3)
    for epoch in found:
        names = [gold.ingredient.name for gold in epoch]
        assert Counter(names) == {"sample": 2, "typed": 6}
        assert "sample" in names[:4] and "sample" in names[4:]
    visits = Counter(gold.document.id for epoch in found for gold in epoch)
    assert sorted(visits.values()) == [1] * 6 + [9, 9]


def test_a_share_below_one_document_is_paid_in_time():
    data = [{"path": "sample:train", "weight": 7}, TYPED]
    found = epochs(data, 4, epoch_size=2)
    assert sum(gold.ingredient.name == "typed" for epoch in found for gold in epoch) == 1


def test_a_later_stage_reads_the_documents_that_an_earlier_one_left():
    data = [{"path": "sample:train", "weight": 3}, {"path": TYPED, "weight": 1}]
    first, second = (
        {gold.document.id for gold in epoch if gold.ingredient.name == "sample"}
        for (epoch,) in (
            epochs(data, 1, epoch_size=8, documents_before={"sample": n}) for n in (0, 6)
        )
    )
    in_one_run = {gold.document.id for epoch in epochs(data, 2, epoch_size=8) for gold in epoch}
    assert len(first | second) == 12 and first | second < in_one_run
    with pytest.raises(CorefZooError, match="has 6 for smaple.* sample, typed"):
        epochs(data, 1, documents_before={"smaple": 6})


def test_without_weights_an_epoch_is_every_document_once():
    (epoch,) = epochs(f"{ENGLISH},{TYPED}", 1)
    every = [document.id for path in (ENGLISH, TYPED) for document in corpora.read(path)]
    assert sorted(gold.document.id for gold in epoch) == sorted(every)


def test_a_run_scores_each_corpus_and_leaves_out_dev_texts_of_another(tmp_path):
    formats.write(list(corpora.read(ENGLISH))[:1], copy := tmp_path / "edition.conllu")
    overrides = {
        "train_data_path": [ENGLISH, {"path": PAIRS, "weight": 2}],
        "validation_data_path": [str(copy), PAIRS],
        "data_loader": {"type": "mixture", "epoch_size": 6, "batch_size": 3},
        "trainer.validation_metric": ["+edition_conll_f1", "+pairs_pair_f1"],
    }
    metrics = metrics_of(train("transformer_en_mixed", tmp_path / "run", overrides))
    own = [metrics[f"best_validation_{name}_f1"] for name in ("edition_conll", "pairs_pair")]
    assert metrics["best_validation_mean_f1"] == pytest.approx(sum(own) / 2)
    assert "1 of 4 texts are also dev or test data" in (tmp_path / "run" / "out.log").read_text()


def test_the_variables_replace_a_configs_mixture(monkeypatch):
    config = ROOT / "training_config" / "transformer_ru_news.jsonnet"
    own = Params.from_file(config).as_dict(quiet=True)
    assert [one["path"] for one in own["train_data_path"]] == ["rucoco:train", "rucor:train"]
    monkeypatch.setenv("COREF_CORPUS", "rucor, rucoco")
    named = Params.from_file(config).as_dict(quiet=True)
    assert named["validation_data_path"] == "rucor:dev,rucoco:dev"
    assert named["data_loader"]["epoch_size"] is None


@pytest.mark.parametrize("name", ["biaffine", "transformer_en_mixed"])
@pytest.mark.parametrize("objective", ["marginal_likelihood", "pair_cross_entropy", "max_margin"])
def test_labelled_pairs_give_no_other_negatives(name, objective):
    model, reader, _ = build(name, {"model.objectives.links": objective})
    words = ["Ida", "met", "Tom", "and", "she", "thanked", "Ann"]
    pairs = [((4, 4), (0, 0), True), ((4, 4), (2, 2), False), ((4, 4), (6, 6), False)]
    document = replace(Document.from_words([words]), pairs=tuple(LabelledPair(*p) for p in pairs))
    given = Gold(document.with_clusters([[(i, i)] for i in range(7)])).mentions
    inputs = tensors(model, [instance_of(reader, document, gold=Gold(document))])
    context, links = model.eval().link(inputs["text"], inputs["passage"][0], given)
    scores = torch.zeros_like(links.scores, requires_grad=True)
    spans = torch.zeros(7, requires_grad=True)
    links = replace(links, scores=scores, proposals=replace(links.proposals, scores=spans))
    part, targets = labelled_part(links, document.pairs, context)
    sum(one(part, targets) for one in model.objectives.values()).backward()
    rows, columns = scores.grad[:, 1:].nonzero().T
    antecedents = links.candidates.indices[rows, columns]
    signs = scores.grad[rows, columns + 1].sign()
    found = set(zip(rows.tolist(), antecedents.tolist(), signs.tolist(), strict=True))
    assert found == {(4, 0, -1), (4, 2, 1), (6, 4, 1)}
    assert not spans.grad.any()


def test_a_model_learns_two_schemes_of_the_same_text(tmp_path):
    (document,) = [one for one in corpora.read(TYPED) if one.id == "pilot"]
    people = [[(0, 0), (7, 7)]]
    formats.write([document.with_clusters(people)], tmp_path / "people.conllu")
    data = [str(tmp_path / "people.conllu"), {"path": TYPED, "scheme": "gum"}]
    overrides = {"train_data_path": data, "validation_data_path": data, "trainer.num_epochs": 50}
    overrides["data_loader.batch_size"] = 1
    resolver = load(train("transformer_en_mixed", tmp_path / "run", overrides))
    assert resolver.schemes == ("ontonotes", "gum")
    assert resolver.predict(PILOT).clusters == people
    assert resolver.predict({"document": PILOT, "scheme": "gum"}).clusters == document.clusters()


def test_types_are_learned_and_hold_in_every_scheme(trained):
    folder = trained("transformer_en_mixed")
    assert metrics_of(folder)["best_validation_type_accuracy"] > 0.9
    sentences = [PILOT.replace(".", " .").split()[:7], ["She", "flies", "its", "planes", "."]]
    for scheme in ("gum", "ontonotes"):
        inputs = {"sentences": sentences, "mentions": [[5, 5]], "scheme": scheme}
        assert [entity.type for entity in load(folder).predict(inputs).entities] == ["place"]


def test_a_scheme_is_chosen_wherever_a_threshold_is(trained, tmp_path):
    folder = trained("transformer_en_mixed")
    expected = load(folder).predict({"document": PILOT, "scheme": "gum"}).to_json()["clusters"]
    assert [[5, 5]] in expected and [(5, 5)] not in load(folder).predict(PILOT).clusters
    assert load(folder, scheme="GUM").predict(PILOT).to_json()["clusters"] == expected
    predictor = Predictor.from_path(folder / "model.tar.gz", scheme="gum")
    assert predictor.predict(PILOT)["clusters"] == expected
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_zoo", config={"model": str(folder), "scheme": "gum"})
    assert len(nlp(PILOT).spans) == len(expected)
    options = ("--model", folder, "--scheme", "gum", "--format", "jsonl")
    answer = run("coref-zoo", "annotate", "-", *options, input=PILOT).stdout
    assert json.loads(answer)["clusters"] == expected
    make_ensemble([str(folder)] * 2, tmp_path / "both.tar.gz")
    both = load(tmp_path / "both.tar.gz", scheme="gum")
    assert both.predict(PILOT).to_json()["clusters"] == expected


@pytest.mark.parametrize(
    ("chosen", "expected"), [(None, [True, False, False]), ("gum", [True] * 3)]
)
def test_a_corpus_is_predicted_in_its_scheme_unless_one_is_chosen(trained, chosen, expected):
    archive = trained("transformer_en_mixed") / "model.tar.gz"
    predictor = Predictor.from_path(archive, scheme=chosen)
    instances = [
        next(iter(predictor.reader.read({"path": TYPED, "scheme": scheme})))
        for scheme in ("gum", "ontonotes", "litbank")
    ]
    answers = predictor.predict_batch_instance(instances)
    assert [[[5, 5]] in answer["clusters"] for answer in answers] == expected  # a singleton


def test_an_unknown_scheme_is_refused(trained):
    folder = trained("transformer_en_mixed")
    with pytest.raises(CorefZooError, match="Choose one of ontonotes, gum"):
        load(folder, scheme="litbank")
    with pytest.raises(CorefZooError, match="no scheme 'gmu'"):
        load(folder).predict({"document": PILOT, "scheme": "gmu"})


def test_withheld_speakers_are_withheld_from_every_part():
    model, _, instances = build("transformer_en_mixed", {"model.speakers_withheld": 1})
    inputs = tensors(
        model, [i for i in instances if i["passage"].metadata.speaker_numbers.any()][:1]
    )
    for is_training in (True, False):
        context, _ = model.train(is_training).link(inputs["text"], inputs["passage"][0], None)
        assert context.passage.speaker_numbers.any() != is_training


def test_each_corpus_is_read_in_its_own_language_which_has_its_scheme():
    data = [{"path": ENGLISH, "scheme": "gum"}, {"path": RUSSIAN, "scheme": "rucor"}]
    settings = {"train_data_path": data, "dataset_reader.language": "multi"}
    model, _, instances = build("biaffine", settings | {"model.language_schemes": {"ru": "rucor"}})
    passages = {one["passage"].metadata.language: one["passage"].metadata for one in instances}
    assert [(code, one.scheme) for code, one in passages.items()] == [
        ("en", "gum"),
        ("ru", "rucor"),
    ]
    assert (model.language, sorted(model.languages)) == ("xx", ["en", "ru"])
    cases = [("ru", None), ("ru", "gum"), ("en", None), ("fr", None)]
    asked = [replace(passages["en"], language=code, scheme=scheme) for code, scheme in cases]
    assert [model.schemes.follow(one).name for one in asked] == ["rucor", "gum", "gum", "gum"]
