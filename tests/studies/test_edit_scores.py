import tomllib

import numpy as np
import pytest

from benchmarks.edits import Judged, report
from coref_zoo.rewriting.probabilities import Features
from experiments.edit_weights import held_out, refit
from tests.entities.helpers import marked_result
from tests.text.helpers import with_chains


def test_an_edit_is_right_only_if_its_name_is_in_the_pronouns_gold_chain(capsys):
    key = with_chains(
        "{1 Old Max Lund} met {2 Tom}. {1 He} sat. Ann paid {2 him}. {2 He} ran. It rained.", "en"
    )
    found = marked_result(
        "Old {1 Max Lund} met {2 Tom}. {1 He} sat. Ann paid {1 him}. {1 He} ran. It rained."
    )
    report([(key, found)])
    printed = capsys.readouterr().out
    assert "3 third-person pronouns have a gold antecedent, 1 rightly linked" in printed
    assert "(default): 3 edits, 33.3% right, 100.0% replaced, 100.0% of the rightly" in printed


def test_the_fit_writes_the_weights_that_made_the_edits(tmp_path):
    chance, weights = np.random.default_rng(0), Features(1.0, 0.8, -0.5, 0.4)
    rows = np.c_[np.ones(8000), chance.normal(size=(8000, 3))]
    are_right = chance.random(8000) < 1 / (1 + np.exp(-rows @ weights))
    edits = list(map(judged, are_right, rows))
    documents = [edits[start : start + 500] for start in range(0, 8000, 500)]
    refit({"a=x": documents[:6], "b=y": documents[6:]}, tmp_path / "weights.toml")
    written = tomllib.loads((tmp_path / "weights.toml").read_text())
    assert Features(**written) == pytest.approx(weights, abs=0.08)


def test_no_document_is_checked_by_weights_that_saw_it():
    only_wrong, only_right = judged(False, (0, 1, 0, 0)), judged(True, (0, 1, 0, 0))
    (edits,) = held_out([[[only_wrong] * 50, [only_right], [only_right]]])
    assert edits[0].probability > 0.9 and edits[-1].probability < 0.1


def judged(is_right, features):
    return Judged((0, 1), 0.5, is_right, True, True, Features(*features))
