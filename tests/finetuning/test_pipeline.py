import json
import shutil
from dataclasses import replace

import pytest
import torch

import coref_zoo
from coref_zoo import corpora, formats
from coref_zoo.dataset_readers.passage import Passage
from coref_zoo.document import Document
from coref_zoo.errors import CorefZooError
from coref_zoo.finetuning import languages, pipeline, run_files
from coref_zoo.finetuning.material import Reading
from coref_zoo.finetuning.pipeline import finetune
from coref_zoo.models.loading import open_archive
from coref_zoo.pretrained.cards import card
from coref_zoo.pretrained.saved import read_saved
from coref_zoo.scoring import score_corpus
from tests.helpers import ENGLISH, RUSSIAN, train

RELEASED = "fixtures/archives/format_1"
TRANSFORMER, BIAFFINE = (f"{RELEASED}/{name}.tar.gz" for name in ("transformer_en", "biaffine"))


def config_of(run):
    return json.loads((run / "config.json").read_text())


def answers_of(model, data):
    resolver = coref_zoo.load(model, rules=False)  # fine-tuning scores the model alone
    for key in corpora.read(data):
        sentences = [key.words[sentence.start : sentence.stop] for sentence in key.sentences]
        yield key.with_clusters(resolver.predict({"sentences": sentences}).clusters)


def f1_of(model, data):
    return score_corpus(corpora.read(data), answers_of(model, data)).scores()["conll"]


def weights_of(model):
    return open_archive(model, "cpu").model.state_dict()


def are_equal(first, second):
    return first.keys() == second.keys() and all(first[n].equal(second[n]) for n in first)


@pytest.fixture
def untrained(monkeypatch):
    """Training moves no weight, and its result is taken, so a run shows where it started."""
    monkeypatch.setattr("coref_zoo.finetuning.config._RATE", 0.0)
    monkeypatch.setattr("coref_zoo.finetuning.config._PARAMETER_GROUPS", {})
    monkeypatch.setattr(pipeline, "has_helped", lambda before, after: True)


@pytest.mark.parametrize("parent", [TRANSFORMER, BIAFFINE])
def test_a_released_model_learns_a_new_scheme(parent, own, tmp_path):
    run, dev = tmp_path / "run", str(own / "dev.jsonl")
    account = finetune(parent, str(own / "train.jsonl"), run, dev=dev, passes=5)
    before, after = f1_of(parent, dev), f1_of(run / "model.tar.gz", dev)
    assert after > before + 0.02
    rows = {line.split()[0]: line.split()[1] for line in account.splitlines()}
    assert (rows["before"], rows["after"]) == (f"{100 * before:.1f}", f"{100 * after:.1f}")
    assert "too small to tell" in account
    assert "anew" not in (run / "out.log").read_text()
    assert config_of(run)["model"]["decoder"]["singletons"]
    assert [path.name for path in tmp_path.iterdir()] == ["run"]
    assert f"CoNLL F1 {100 * after:.1f}" in card(str(run / "model.tar.gz"))


def test_the_config_alone_gives_the_same_model(own, tmp_path, monkeypatch):
    monkeypatch.setattr(pipeline, "has_helped", lambda before, after: True)
    data = tmp_path / "with_an_empty_document.jsonl"
    formats.write([Document.from_words([]), *corpora.read(own / "train.jsonl")], data)
    finetune(BIAFFINE, str(data), tmp_path / "run", passes=1)
    run_files.train(config_of(tmp_path / "run"), tmp_path / "again")
    assert are_equal(weights_of(tmp_path / "run"), weights_of(tmp_path / "again"))


def test_if_nothing_helps_the_run_is_the_starting_model(own, tmp_path):
    run = tmp_path / "run"
    formats.write(answers_of(BIAFFINE, own / "dev.jsonl"), tmp_path / "dev.jsonl")  # it scores 100
    account = finetune(BIAFFINE, "sample:dev", run, dev=str(tmp_path / "dev.jsonl"), passes=1)
    assert "Nothing helped" in account and "after" not in account
    assert are_equal(weights_of(run), weights_of(BIAFFINE))
    assert are_equal(weights_of(run / "model.tar.gz"), weights_of(BIAFFINE))
    assert config_of(run) == read_saved(BIAFFINE).config
    assert list(answers_of(str(run), own / "dev.jsonl")) == list(
        answers_of(BIAFFINE, own / "dev.jsonl")
    )
    assert "sample:dev" in (run / "attempt" / "config.json").read_text()
    assert "sample" not in card(str(run))


def test_learned_words_genres_and_calibration_are_kept(own, tmp_path, untrained):
    parent = train("pair_ffnn", tmp_path / "parent")
    weights = torch.load(parent / "best.th") | {"calibration.line": torch.tensor([0.3, 0.7])}
    torch.save(weights, parent / "best.th")
    account = finetune(str(parent), str(own / "train.jsonl"), tmp_path / "run", passes=1)
    assert are_equal(weights_of(tmp_path / "run"), weights_of(parent))
    assert "the parent's stay" in account
    for name in ("words.txt", "genres.txt"):
        files = [folder / "vocabulary" / name for folder in (parent, tmp_path / "run")]
        assert files[0].read_text() == files[1].read_text()
    objectives = config_of(tmp_path / "run")["model"]["objectives"]
    assert objectives["detection"]["type"] == "detection"  # singletons need it

    shutil.rmtree(parent)
    assert f"| {ENGLISH} |" in card(str(tmp_path / "run" / "model.tar.gz"))


def test_a_new_scheme_starts_as_the_closest_one(own, tmp_path, untrained, monkeypatch):
    parent = train("transformer_en_mixed", tmp_path / "parent")
    monkeypatch.setattr(
        pipeline, "judge_at_its_best", lambda *arguments: pipeline.judge(*arguments, "gum")
    )
    finetune(str(parent), str(own / "train.jsonl"), tmp_path / "run", passes=1)
    model = open_archive(tmp_path / "run", "cpu").model
    assert (model.schemes.names, model.schemes.default) == (("ontonotes", "gum", "own"), "own")
    passages = (Passage(Document.from_words([]), "en", scheme=s) for s in ("own", "ontonotes"))
    assert [model.schemes.has_singletons(passage) for passage in passages] == [True, False]
    shifts = model.scheme_layer.shifts
    assert shifts["to_own"].weight.any() and shifts["to_own"].weight.equal(shifts["to_gum"].weight)


def test_lower_layers_are_cached_though_the_parents_run_had_no_cache(own, tmp_path, untrained):
    uncached = {"model.text_field_embedder.token_embedders.pieces.cache": False}
    parent = train("transformer_en_mixed", tmp_path / "parent", uncached)
    finetune(str(parent), str(own / "train.jsonl"), tmp_path / "run", passes=1)
    embedders = config_of(tmp_path / "run")["model"]["text_field_embedder"]["token_embedders"]
    assert embedders["pieces"]["cache"] is True


@pytest.mark.parametrize(("second", "drops"), [((2, 2), True), ((0, 0), False), ((1, 1), False)])
def test_rivals_stay_if_the_data_nests_a_chains_mentions(second, drops, tmp_path, untrained):
    decoder = {"type": "best_antecedent", "drop_rivals": True}
    parent = train("biaffine", tmp_path / "parent", {"model.decoder": decoder})
    documents = [one.with_clusters([[(0, 1), second]]) for one in corpora.read(ENGLISH)]
    formats.write(documents, tmp_path / "data.jsonl")
    finetune(str(parent), str(tmp_path / "data.jsonl"), tmp_path / "run", passes=1)
    assert config_of(tmp_path / "run")["model"]["decoder"]["drop_rivals"] is drops


def test_a_model_of_given_mentions_goes_on_with_its_last_stage(tmp_path, untrained):
    finetune(f"{RELEASED}/rucor_model2.tar.gz", RUSSIAN, tmp_path / "run", passes=1)
    assert list(config_of(tmp_path / "run")["model"]["objectives"]) == ["ranking"]
    assert "on given mentions" in card(str(tmp_path / "run"))


def test_a_new_language_keeps_the_multilingual_weights(own, tmp_path, untrained, monkeypatch):
    multilingual = train("transformer_ru_entities", tmp_path / "ru", {"trainer.num_epochs": 1})
    monkeypatch.setattr(languages, "_MULTILINGUAL", str(multilingual))
    run = tmp_path / "run"
    finetune(BIAFFINE, str(own / "train.jsonl"), run, language="de", passes=1)
    before, after = weights_of(multilingual), weights_of(run)
    assert all(weight.equal(before[name]) for name, weight in after.items())
    assert all(name.startswith("pair_embedders") for name in before.keys() - after.keys())
    resolver = coref_zoo.load(run)
    assert resolver.language == "de"
    assert resolver.predict("Jana kauft einen Tisch. Sie mag ihn.").resolved


def test_the_named_relations_reach_training(own, tmp_path, untrained):
    formats.write(corpora.read(own / "train.jsonl"), tmp_path / "brat", format="brat")
    for file in (tmp_path / "brat").glob("*.ann"):
        file.write_text(file.read_text().replace("Coreference", "Twin"))
    arguments = BIAFFINE, str(tmp_path / "brat"), tmp_path / "run"
    with pytest.raises(CorefZooError, match="no relation is coreference. Seen: Twin"):
        finetune(*arguments, passes=1)
    finetune(*arguments, passes=1, reading=Reading(relations=("twin",)))
    assert config_of(tmp_path / "run")["dataset_reader"]["relations"] == ["twin"]


def test_a_run_that_is_stopped_leaves_nothing(own, tmp_path, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(pipeline, "judge", stop)
    with pytest.raises(KeyboardInterrupt):
        finetune(BIAFFINE, str(own / "train.jsonl"), tmp_path / "run", passes=1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"model": f"{RELEASED}/ensemble.tar.gz"}, "is an ensemble"),
        ({"model": "README.md"}, "is not a model"),
        ({"data": "missing.jsonl"}, "no such file"),
        ({"data": "{folder}/bare.jsonl"}, "bare.jsonl has no chains"),
        ({"data": "{folder}/one.jsonl"}, "one.jsonl is one document"),
        ({"data": "fixtures/formats/pairs.tsv"}, "only pairs"),
        ({"dev": "{folder}/one.jsonl"}, "also in the training data"),
        ({"language": "Deutsch"}, "no tokenizer"),
        ({"run": "."}, "is there already"),
        ({"data": "{folder}/corpus", "run": "corpus/run"}, "is inside"),
    ],
)
def test_bad_input_is_refused_before_any_work(arguments, message, tmp_path, monkeypatch):
    documents = list(corpora.read(ENGLISH))
    formats.write(documents[:1], tmp_path / "one.jsonl")
    formats.write(documents, tmp_path / "corpus" / "all.jsonl")
    formats.write([replace(one, chains=()) for one in documents], tmp_path / "bare.jsonl")
    files = sorted(tmp_path.rglob("*"))
    monkeypatch.delattr(pipeline, "open_archive")
    arguments = {"model": BIAFFINE, "data": ENGLISH, "run": "run"} | arguments
    arguments = {key: value.format(folder=tmp_path) for key, value in arguments.items()}
    with pytest.raises(CorefZooError, match=message):
        finetune(**arguments | {"run": tmp_path / arguments["run"]})
    assert sorted(tmp_path.rglob("*")) == files
