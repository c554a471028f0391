"""`coref-zoo recipe`, on tiny stages."""

import json
import shutil
from pathlib import Path

import pytest

from coref_zoo import CorefZooError
from coref_zoo.pretrained.cards import card
from coref_zoo.pretrained.lineage import parents_of
from coref_zoo.pretrained.saved import read_saved
from coref_zoo.recipes import stages
from coref_zoo.recipes.running import run_recipe
from tests.helpers import ROOT, overlay, run

FIRST = f"import '{ROOT / overlay('transformer_en')}'"
START = f"(import '{ROOT}/training_config/lib/transformer.libsonnet').start_from('nowhere')"


def write_recipe(folder, items=("one.jsonnet", "two.jsonnet"), second=f"({FIRST}) + {START}"):
    folder.mkdir(exist_ok=True)
    (folder / "one.jsonnet").write_text(FIRST)
    (folder / "two.jsonnet").write_text(second + " + { trainer+: { num_epochs: 3 } }")
    (folder / "mine.jsonnet").write_text(json.dumps(items))
    return folder / "mine.jsonnet"


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    """The folder of a recipe that was run a stage at a time, and what each command said."""
    folder = tmp_path_factory.mktemp("recipe")
    command = ("coref-zoo", "recipe", write_recipe(folder), "-s", folder / "runs", "--stages", 1)
    results = [run(*command), run(*command)]
    assert [result.returncode for result in results] == [0, 0], results
    return folder, [result.stderr for result in results]


@pytest.fixture
def commands(monkeypatch):
    """What the stages would run, in place of running it."""
    found = []
    monkeypatch.setattr(stages, "_run", lambda *given: found.append(given))
    return found


def test_a_second_command_goes_on_from_the_finished_stage(finished):
    folder, (first, second) = finished
    assert "Stage 1 of 2: one" in first and "More stages are left" in first
    assert "Stage 2 of 2: two" in second and "Stage 1" not in second
    model = folder / "runs" / "two" / "model.tar.gz"
    assert f"Its model is {model}" in second
    start = str(folder / "runs" / "one" / "model.tar.gz")
    assert parents_of(read_saved(str(model)).config["model"]) == [start]
    assert f"| Parent | {start} |" in card(str(model))


def test_a_finished_recipe_runs_nothing(finished, commands):
    folder, _ = finished
    run_recipe(folder / "mine.jsonnet", folder / "runs", None, None)
    assert not commands


def test_a_killed_stage_is_recovered_and_earlier_ones_stay(finished, tmp_path):
    folder = shutil.copytree(finished[0], tmp_path / "backup")
    runs = finished[0] / "runs"
    for name in ("model.tar.gz", "metrics.json"):
        (runs / "two" / name).unlink()
    run_recipe(folder / "mine.jsonnet", runs, None, None)
    assert (runs / "two" / "model.tar.gz").exists()
    for kept in ("one/model.tar.gz", "two/best.th"):
        assert (runs / kept).read_bytes() == (folder / "runs" / kept).read_bytes()


def test_a_saved_model_stands_in_for_the_stages_that_made_it(finished, commands, tmp_path):
    folder, _ = finished
    for _ in range(2):
        run_recipe(folder / "mine.jsonnet", tmp_path, str(folder / "runs" / "one"), None)
    start = tmp_path / "one" / "model.tar.gz"
    train = ["allennlp", "train", str(folder / "two.jsonnet"), "-s", str(tmp_path / "two")]
    assert commands == [(train, {"COREF_START": str(start)})] * 2
    assert start.read_bytes() == (folder / "runs" / "one" / "model.tar.gz").read_bytes()


def test_a_saved_model_never_replaces_a_run(finished, tmp_path):
    folder, _ = finished
    (tmp_path / "two").mkdir()
    with pytest.raises(CorefZooError, match="already has a run of one or of a later stage"):
        run_recipe(folder / "mine.jsonnet", tmp_path, str(folder / "runs" / "one"), None)
    with pytest.raises(CorefZooError, match="No stage of .* has the settings of zoo://en"):
        run_recipe(folder / "mine.jsonnet", tmp_path, "zoo://en", None)


def test_a_finished_stage_whose_config_has_changed_is_refused(finished, tmp_path):
    recipe = write_recipe(tmp_path, second=f"({FIRST}) + {START} + {{ random_seed: 1 }}")
    with pytest.raises(CorefZooError, match="two was trained with other settings"):
        run_recipe(recipe, finished[0] / "runs", None, None)


def test_labels_are_made_unless_they_are_there(commands, tmp_path):
    labels = tmp_path / "labels.jsonl"
    stage = {"label": ["a.txt", "b"], "teacher": "zoo://en", "output": str(labels)}
    recipe = write_recipe(tmp_path, [stage | {"passage_tokens": 900}, "one.jsonnet"])
    run_recipe(recipe, tmp_path / "runs", None, 1)
    labels.touch()
    run_recipe(recipe, tmp_path / "runs", None, 1)
    label, train = (command for command, _ in commands)
    assert label[1:-1] == ["label", "a.txt", "b", "--model", "zoo://en", "-o", str(labels)]
    assert label[-1] == "--passage-tokens=900"
    assert train[1] == "train"


@pytest.mark.parametrize(
    ("items", "second", "message"),
    [
        ([], FIRST, "does not end in a stage that trains"),
        ({"stages": []}, FIRST, "is not a list of stages"),
        ([3], FIRST, "has the stage 3"),
        (["one.jsonnet", "one.jsonnet"], FIRST, "two stages named one"),
        (["one.jsonnet", "three.jsonnet"], FIRST, "There is no config"),
        (["one.jsonnet", "two.jsonnet"], "{ a: ", "two.jsonnet: STATIC ERROR"),
        (["one.jsonnet", "two.jsonnet"], f"({FIRST})", "would not use the stage before it"),
    ],
)
def test_a_mistake_in_any_stage_is_found_before_the_first(
    items, second, message, commands, tmp_path
):
    with pytest.raises(CorefZooError, match=message):
        run_recipe(write_recipe(tmp_path, items, second), tmp_path / "runs", None, None)
    assert not commands


def test_a_recipe_that_was_saved_on_windows_reads_the_same(tmp_path):
    clean = stages.read_recipe(recipe := write_recipe(tmp_path), tmp_path)
    recipe.write_bytes(b'\xef\xbb\xbf[\r\n"one.jsonnet",\r\n\r\n"two.jsonnet",\r\n]\r\n')
    assert stages.read_recipe(recipe, tmp_path) == clean


def test_a_config_is_not_a_recipe(tmp_path):
    with pytest.raises(CorefZooError, match="Train a single config with `allennlp train`"):
        run_recipe(Path(overlay("transformer_en")), tmp_path, None, None)


def test_a_stage_whose_start_is_missing_gets_one_line_and_leaves_nothing(tmp_path):
    recipe = write_recipe(tmp_path, ["two.jsonnet"])
    result = run("coref-zoo", "recipe", recipe, "-s", tmp_path / "runs")
    assert result.returncode == 1
    _, error = result.stderr.splitlines()
    assert error.startswith("error: There is no model nowhere.")
    assert not (tmp_path / "runs" / "two").exists()


@pytest.mark.parametrize(
    "recipe", sorted((ROOT / "training_config" / "recipes").iterdir()), ids=lambda path: path.stem
)
def test_the_shipped_recipes_pass_their_checks(recipe, commands, tmp_path):
    run_recipe(recipe, tmp_path, None, None)
    assert len(commands) == len(stages.read_recipe(recipe, tmp_path))
