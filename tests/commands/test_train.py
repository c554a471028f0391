import errno
import json
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest
import torch

from coref_zoo import corpora, formats
from coref_zoo.document import Document
from tests.helpers import ENGLISH, ROOT, RUSSIAN, command, metrics_of, objects, overlay, run

BIAFFINE = ROOT / "training_config" / "biaffine.jsonnet"
ONE_EPOCH = ("-o", '{"trainer.num_epochs": 1}')


def test_a_run_from_any_folder_is_readable_and_its_last_line_works(tmp_path):
    env = {"COREF_TRAIN_DATA_PATH": str(ROOT / ENGLISH), "COREF_VECTORS": "none", "COREF_SEED": "7"}
    result = run(
        "allennlp", "train", BIAFFINE, "-o", '{"trainer.num_epochs": 2}', env=env, cwd=tmp_path
    )
    assert result.returncode == 0, result.stderr
    lines, folder = (result.stdout + result.stderr).splitlines(), tmp_path / "runs" / "biaffine"
    assert len(lines) < 12 and sum(line.startswith("epoch") for line in lines) == 2
    assert "held out" in result.stderr and "seems to be en" in result.stderr
    assert "model.mention_proposer.max_width = 10" in (folder / "out.log").read_text()
    assert list(folder.glob("log/validation/events*"))
    config = json.loads((folder / "config.json").read_text())
    assert [config[f"{kind}_seed"] for kind in ("random", "numpy", "pytorch")] == [7, 7, 7]
    _, line, _, *arguments = shlex.split(lines[-1].partition("Try it: ")[2])
    tried = run(*arguments, input=line, cwd=tmp_path)
    assert objects(tried.stdout)[0]["document"][0] == "Nora" and not tried.stderr


@pytest.mark.parametrize(
    ("env", "overrides", "message"),
    [
        ({"COREF_CORPUS": "ontonotes"}, {}, "one of sample, rucor"),
        ({"COREF_CORPUS": "conll2012", "COREF_ZOO_DATA": "nowhere"}, {}, "LDC"),
        ({"COREF_TRAIN_DATA_PATH": "nothing.conll"}, {}, "nothing.conll"),
        ({"COREF_DEV_DATA_PATH": ENGLISH}, {}, "need COREF_TRAIN_DATA_PATH"),
        ({"COREF_VECTORS": "absent.vec"}, {}, "absent.vec were not found"),
        ({"COREF_CORPUS": "sample,litbnak"}, {}, "Did you mean litbank"),
        ({"COREF_CORPUS": "sample,rucor"}, {}, "sample:dev is in en and rucor:dev is in ru"),
        ({"COREF_TRAIN_DATA_PATH": f"{ENGLISH},{RUSSIAN}"}, {}, "is in ru, but the model is for"),
        ({}, {"train_data_path": {"path": ENGLISH, "scheme": "litbnak"}}, "Did you mean litbank"),
        ({}, {"train_data_path": {"path": ENGLISH, "weight": 0}}, "above 0"),
        ({}, {"train_data_path": {"path": ENGLISH, "weight": 2}}, "`mixture`"),
        ({}, {"model.schemes": ["ontonotse"]}, "Did you mean ontonotes"),
        ({}, {"model.default_scheme": "gum"}, "Choose one of ontonotes"),
        ({}, {"trainer.validation_metric": "+gum_conll_f1"}, "needs the dev corpus gum"),
        ({}, {"trainer.cuda_device": 99}, "no GPU 99"),
        ({}, {"trainer.num_epochs": 0}, "num_epochs is 0"),
        ({}, {"trainer.optimizer.lr": 1e30}, "Lower the optimizer's lr"),
        ({}, {"model.crop.max_words": 0}, "max_words"),
        ({"COREF_SEED": "x"}, {}, "COREF_SEED"),
        ({}, {"model.antecedent_scorer.type": "biafine"}, "biaffine"),
        ({}, {"model.mention_proposer.max_widht": 3}, "max_widht"),
        ({}, {"model.dropout": "high"}, "dropout"),
        ({}, {"trainer.num_epoch": 3}, "num_epoch"),
        ({}, {"modle.dropout": 0}, "modle"),
        ({}, {"model.pair_embedders": ["gender_match"]}, "lemma"),
    ],
)
def test_a_mistake_gives_one_message_and_leaves_nothing(
    env, overrides, message, allennlp, monkeypatch, tmp_path
):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    status, _, notes = allennlp(
        "train", BIAFFINE, "-s", tmp_path / "run", "-o", json.dumps(overrides)
    )
    assert status == 1 and notes.count("error: ") == 1
    assert message in notes.partition("error: ")[2]
    assert not list(tmp_path.iterdir())


def test_an_earlier_run_stays_unless_a_forced_one_succeeds(allennlp, tmp_path):
    train = ("train", overlay("biaffine"), "-s", tmp_path / "run")
    (tmp_path / "run" / "lost+found").mkdir(parents=True)  # as in a mounted volume
    inode = (tmp_path / "run").stat().st_ino
    assert "more than once" in allennlp(*train, *ONE_EPOCH, "--overrides", "{}")[2]
    assert allennlp(*train, *ONE_EPOCH)[0] == 0
    archive = (tmp_path / "run" / "model.tar.gz").read_bytes()
    assert "--recover" in allennlp(*train)[2]
    assert "trainer.num_epochs = 1" in allennlp(*train, "--recover")[2]
    assert allennlp(*train, "--force", "-o", '{"train_data_path": "nothing"}')[0] == 1
    assert (tmp_path / "run" / "model.tar.gz").read_bytes() == archive
    assert allennlp(*train, "--force")[0] == 0
    assert metrics_of(tmp_path / "run")["epoch"] == 1
    assert [path.stat().st_ino for path in tmp_path.iterdir()] == [inode]
    assert not list(tmp_path.glob("run/.*"))


def test_a_killed_run_resumes_in_its_second_stage(allennlp, tmp_path):
    arguments = [
        "train",
        overlay("rucor_model2"),
        "-s",
        tmp_path,
        "-o",
        '{"trainer.stages.1.trainer.num_epochs": 25}',
    ]
    with subprocess.Popen(command("allennlp", *arguments), stderr=subprocess.DEVNULL) as process:
        while (
            process.poll() is None and not (tmp_path / "stage_2" / "metrics_epoch_2.json").exists()
        ):
            time.sleep(0.005)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    first = (tmp_path / "stage_1" / "best.th").stat().st_mtime_ns
    status, _, notes = allennlp(*arguments, "--recover")
    assert status == 0 and "Stage 2" in notes and "epoch 25/25" in notes
    assert "Stage 1" not in notes and "epoch  1/" not in notes
    assert (tmp_path / "stage_1" / "best.th").stat().st_mtime_ns == first
    assert allennlp("evaluate", tmp_path / "model.tar.gz", RUSSIAN)[0] == 0


def test_a_document_without_words_does_not_stop_training(allennlp, tmp_path):
    data = tmp_path / "data.jsonl"
    formats.write([Document.from_words([]), next(corpora.read("sample:dev"))], data)
    loader = {"type": "simple", "batch_size": 1}
    overrides = {"train_data_path": str(data), "data_loader": loader, "trainer.num_epochs": 1}
    train = ("train", overlay("biaffine"), "-s", tmp_path / "run", "-o", json.dumps(overrides))
    assert allennlp(*train)[0] == 0


def test_recovery_rewrites_best_weights_that_a_kill_cut_off(allennlp, tmp_path):

    train = ("train", overlay("biaffine"), "-s", tmp_path / "run", *ONE_EPOCH)
    allennlp(*train)
    best = torch.load(tmp_path / "run" / "best.th")
    (tmp_path / "run" / "best.th").unlink()
    assert allennlp(*train, "--recover")[0] == 0
    torch.testing.assert_close(torch.load(tmp_path / "run" / "best.th"), best)


@pytest.mark.parametrize(("name", "data"), [("biaffine", ENGLISH), ("rucor_model2", RUSSIAN)])
def test_two_processes_score_an_odd_number_of_documents_as_one_does(name, data, allennlp, tmp_path):
    (tmp_path / "two.jsonnet").write_text(
        f"(import '{ROOT / overlay(name)}')"
        f"+ (import '{ROOT}/training_config/lib/distributed.libsonnet')([-1, -1])"
        "+ {train_data_path: $.validation_data_path, validation_data_path: std.extVar('ODD'),"
        "   validation_data_loader+: {batch_size: 1}, model+: {mention_proposer: 'given'}}"
    )

    formats.write(list(corpora.read(data))[:3], odd := tmp_path / "odd.conllu")
    result = run(
        "allennlp", "train", tmp_path / "two.jsonnet", "-s", tmp_path / "run", env={"ODD": str(odd)}
    )
    assert result.returncode == 0, result.stderr
    assert "INFO" not in result.stdout + result.stderr
    alone = json.loads(allennlp("evaluate", tmp_path / "run", odd)[1])
    assert alone["conll_f1"] > 0
    for key in alone.keys() - {"loss"}:
        assert metrics_of(tmp_path / "run")[f"best_validation_{key}"] == pytest.approx(
            alone[key]
        ), key


def test_upstreams_model_and_reader_still_train_and_evaluate(allennlp, tmp_path):
    assert allennlp("train", overlay("upstream"), "-s", tmp_path / "run")[0] == 0
    status, output, _ = allennlp("evaluate", tmp_path / "run", "fixtures/upstream.winobias")
    assert status == 0 and "coref_f1" in output


@pytest.mark.parametrize(
    "files",
    [
        {"config.json": '{"port": 80}', "thesis.txt": "mine", "out.log": ""},
        {"config.json": "not JSON", "thesis.txt": "mine"},
        {"config.json": '{"model": {}, "trainer": {}}', "weights.th": "an unpacked model"},
    ],
)
def test_force_replaces_only_what_is_known_to_be_a_run(files, allennlp, tmp_path):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    status, _, notes = allennlp("train", overlay("biaffine"), "-s", tmp_path, "--force")
    assert status == 1 and "not a run" in notes
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


def test_a_finished_run_is_left_alone_and_a_forced_one_keeps_the_users_files(allennlp, tmp_path):
    folder = tmp_path / "run"
    train = ("train", overlay("biaffine"), "-s", folder)
    assert allennlp(*train)[0] == 0
    before = {path: path.read_bytes() for path in folder.iterdir() if path.is_file()}
    assert allennlp(*train, "--recover")[0] == 0
    assert {path: path.read_bytes() for path in before} == before
    (folder / "model.tar.gz").unlink()
    assert allennlp(*train, "--recover")[0] == 0
    assert metrics_of(folder) == json.loads(before[folder / "metrics.json"])
    (folder / "notes.txt").write_text("mine")
    assert allennlp(*train, "--force", *ONE_EPOCH)[0] == 0
    assert (folder / "notes.txt").read_text() == "mine"
    assert not (folder / "metrics_epoch_1.json").exists()


def test_a_full_disk_is_named_with_its_file(allennlp, monkeypatch, tmp_path):
    def fail(path, data):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fail)
    status, _, notes = allennlp("train", overlay("biaffine"), "-s", tmp_path / "run", *ONE_EPOCH)
    assert status == 1 and "run/training_state_e1_b0.th: No space left" in notes


@pytest.mark.parametrize("name", ["biaffine", "rucor_model2", "transformer_en_mixed"])
def test_find_lr_draws_its_plot_and_deletes_nothing(name, allennlp, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    find = ("find-lr", overlay(name), "-s", tmp_path, "--num-batches", 12, "--force")
    status, _, notes = allennlp(*find)
    assert status == 0, notes
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lr-losses.png", "notes.txt"]
    assert (tmp_path / "lr-losses.png").read_bytes().startswith(b"\x89PNG")
