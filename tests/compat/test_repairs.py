import io
import os
import tarfile

import pytest
import torch
from allennlp.common import Params, Tqdm
from allennlp.data import Vocabulary
from allennlp.models.archival import archive_model, extracted_archive
from allennlp.training.learning_rate_schedulers import LearningRateScheduler
from allennlp.training.moving_average import ExponentialMovingAverage
from allennlp.training.optimizers import Optimizer

from coref_zoo.compat import deferred
from tests.helpers import python


def optimizer(name, weight):
    return Optimizer.from_params(Params({"type": name}), model_parameters=[("w", weight)])


def test_commands_load_no_heavy_library_and_find_our_parts_beside_upstreams(tmp_path):
    python(f"""
import os, sys
os.chdir({str(tmp_path)!r})
import allennlp.commands
from allennlp.common.plugins import import_plugins
import_plugins()
from allennlp.data import DatasetReader
from allennlp.models import Model
for registry in (Model, DatasetReader):
    assert registry.by_name("coref").__module__.startswith("allennlp_models")
    assert registry.by_name("coref_zoo").__module__.startswith("coref_zoo")
heavy = {set(deferred.LIBRARIES) - {"dill"}} | {{"boto3", "gensim", "allennlp_models.rc"}}
assert not heavy & sys.modules.keys(), heavy & sys.modules.keys()
""")


def test_the_hook_costs_other_programs_no_import_and_our_command_needs_no_torch():
    python("""
import sys, json
assert not [name for name in sys.modules if name.startswith("coref_zoo")]
import coref_zoo.cli.main, coref_zoo.bulk.pipeline
assert not {"torch", "allennlp", "dask"} & sys.modules.keys()
""")


def test_a_deferred_library_works_when_used_and_fails_clearly_when_absent():
    from allennlp.training.metrics import auc

    assert auc.metrics.__class__ is deferred.Deferred
    assert deferred.Deferred("scipy.special").expit(0.0) == 0.5
    with pytest.raises(ImportError, match="needs no_such_library.thing"):
        deferred.Deferred("no_such_library").thing()


@pytest.mark.parametrize("name", ["huggingface_adamw", "huggingface_adafactor"])
def test_optimizers_with_a_deferred_base_class_step(name):
    weight = torch.nn.Parameter(torch.ones(2))
    weight.grad = torch.ones(2)
    optimizer(name, weight).step()
    assert (weight < 1).all()


def test_reduce_on_plateau():
    adam = optimizer("adam", torch.nn.Parameter(torch.ones(1)))
    settings = {"type": "reduce_on_plateau", "patience": 0, "factor": 0.5, "verbose": True}
    scheduler = LearningRateScheduler.from_params(Params(settings), optimizer=adam)
    for _ in range(2):
        scheduler.step(1.0)
    assert adam.param_groups[0]["lr"] == pytest.approx(5e-4)


def test_a_recovered_average_follows_the_models_own_weights():
    old, new = (torch.nn.Parameter(torch.tensor([value])) for value in (1.0, 3.0))
    average = ExponentialMovingAverage([("w", new)], decay=0.5)
    average.load_state_dict(ExponentialMovingAverage([("w", old)]).state_dict())
    average.apply()
    average.assign_average_value()
    assert new.item() == 2


def test_unset_variables_are_empty_in_configs(tmp_path):
    (tmp_path / "a.jsonnet").write_text("{seed: std.extVar('COREF_SEED')}")
    assert Params.from_file(tmp_path / "a.jsonnet")["seed"] == ""


def test_reading_a_vocabulary_writes_nothing(tmp_path):
    vocabulary = Vocabulary()
    vocabulary.add_token_to_namespace("gate")
    vocabulary.save_to_files(tmp_path)
    (tmp_path / ".lock").unlink(missing_ok=True)
    os.utime(tmp_path, (0, 0))
    assert Vocabulary.from_files(tmp_path).get_token_index("gate") == 2
    assert tmp_path.stat().st_mtime == 0


def test_bars_are_not_drawn_into_files(capsys):
    assert list(Tqdm.tqdm(range(2))) == [0, 1]
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(("name", "kind"), [("../out", tarfile.REGTYPE), ("in", tarfile.SYMTYPE)])
def test_members_that_could_leave_the_folder_are_refused(name, kind, tmp_path):
    member = tarfile.TarInfo(name)
    member.type, member.linkname = kind, ".."
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as archive:
        archive.addfile(member, io.BytesIO())
    with pytest.raises(tarfile.TarError), extracted_archive(tmp_path / "a.tar.gz"):
        pass


def test_a_failed_archiving_keeps_the_earlier_archive(tmp_path):
    for name in ("best.th", "config.json", "model.tar.gz"):
        (tmp_path / name).write_text("earlier")
    with pytest.raises(FileNotFoundError):  # there is no vocabulary
        archive_model(tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"] * 3
