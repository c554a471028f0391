import threading

import pytest

from coref_zoo.errors import CorefZooError
from experiments.runs import Run, at_once
from tests.helpers import ROOT, overlay


def test_a_finished_run_is_reused_and_other_settings_are_refused(tmp_path):
    run, config = Run(tmp_path / "run"), ROOT / overlay("biaffine")
    written = run.train(config, {"trainer.num_epochs": 1}, 1, "sample").archive.stat().st_mtime_ns
    run.train(config, {"trainer.num_epochs": 1}, 1, "sample")
    with pytest.raises(CorefZooError, match="allennlp train"):
        run.train(config, {"trainer.num_epochs": 1}, 2, "sample")
    assert run.archive.stat().st_mtime_ns == written


def test_jobs_run_together_and_each_once():
    both, done = threading.Barrier(2, timeout=60), []
    at_once(2, lambda item: done.append((item, both.wait())[0]), "abab")
    assert sorted(done) == ["a", "b"]
