"""What was written against the latest release still works. Its archives are in test_archives.py."""

import json
import runpy

import pytest
import torch
from allennlp.common import Params

import coref_zoo.modules
from scripts.surface import surface
from tests.helpers import CONFIGS, ROOT, build_from, tensors

FOLDER = ROOT / "fixtures" / "released"
RELEASED = json.loads((FOLDER / "surface.json").read_text())
RELEASED_CONFIGS = sorted(path.stem for path in (FOLDER / "training_config").glob("*.jsonnet"))
# It only says how many texts may be read ahead, and changes no result.
NEW_DEFAULTS = {("resolver.pipe", "batch_size")}


@pytest.fixture(scope="module")
def today():
    return surface()


def broken_calls(name, then, now):
    """The parameters for which a call that was right is no longer."""
    by_name = {key: (place, kind, default) for place, (key, kind, default) in enumerate(now)}
    for place, (key, kind, default) in enumerate(then):
        new_place, new_kind, new_default = by_name.pop(key, (None, None, None))
        has_moved = kind != "KEYWORD_ONLY" and (new_place, new_kind) != (place, kind)
        has_changed = default not in (None, new_default) and (name, key) not in NEW_DEFAULTS
        if new_kind is None or has_moved or has_changed:
            yield f"{name}({key})"
    for key, (_, kind, default) in by_name.items():
        if default is None and not kind.startswith("VAR_"):
            yield f"{name}({key})"


def test_the_check_of_calls_sees_each_kind_of_break():
    a, b = ["a", "POSITIONAL_OR_KEYWORD", None], ["b", "POSITIONAL_OR_KEYWORD", "1"]
    assert not list(broken_calls("f", [a], [a, b]))
    for then, now in [([a, b], [a]), ([a, b], [b, a]), ([b], [b, a]), ([b], [[*b[:2], "2"]])]:
        assert list(broken_calls("f", then, now))


def test_python_names_and_calls(today):
    assert not RELEASED["python"].keys() - today["python"].keys()
    calls = ((name, then) for name, then in RELEASED["python"].items() if then is not None)
    assert not [b for name, then in calls for b in broken_calls(name, then, today["python"][name])]


def test_registered_names_keep_their_keys_and_defaults(today):
    for name, keys in RELEASED["parts"].items():
        now = today["parts"][name]
        assert {key: now.get(key, "gone") for key in keys} == keys, name
        assert all(now[key] is not None for key in now.keys() - keys), name


@pytest.mark.parametrize("kind", ["flags", "json"])
def test_flags_and_json_keys(kind, today):
    for name, then in RELEASED[kind].items():
        assert set(then) <= set(today[kind][name]), name


def test_every_type_that_a_part_meets_is_exported(today):
    in_parts = ("coref_zoo.modules.", "coref_zoo.dataset_readers.")
    names = {name.rpartition(".")[2] for name in RELEASED["python"] if name.startswith(in_parts)}
    assert {name for name in names if name[0].isupper()} <= set(coref_zoo.modules.__all__)


def learns(params):
    model, _, instances = build_from(params)
    inputs = tensors(model, instances[:1])
    optimizer = torch.optim.Adam([p for p in model.parameters() if p.requires_grad], 2e-3)
    before = model.eval()(**inputs)["loss"].item()
    for _ in range(4):
        optimizer.zero_grad()
        model.train()(**inputs)["loss"].backward()
        optimizer.step()
    return model.eval()(**inputs)["loss"].item() < before


@pytest.mark.parametrize("name", RELEASED_CONFIGS)
def test_released_configs_learn(name):
    assert name in CONFIGS
    assert learns(Params.from_file(FOLDER / "fixtures" / "overlays" / f"{name}.jsonnet"))


@pytest.mark.parametrize(
    "snippet",
    [
        "t.on('sample', t.xlm_roberta)",
        "t.on('sample', t.roberta) + t.deep + t.start_from('zoo://en')",
        "(import '%s/transformer_ru.jsonnet') + t.light",
        "import '%s/rucor_best.jsonnet'",
        "(import '%s/pair_ffnn.jsonnet') + (import '%s/lib/distributed.libsonnet')([0, 1])",
    ],
)
def test_a_users_config_gets_the_same_settings_from_todays_library(snippet, tmp_path):
    def settings(root):
        text = f"local t = import '%s/lib/transformer.libsonnet'; {snippet}"
        (path := tmp_path / "mine.jsonnet").write_text(
            text.replace("%s", f"{root}/training_config")
        )
        return Params.from_file(path).as_flat_dict()

    assert settings(ROOT) == settings(FOLDER)


def test_the_released_tutorials_parts_learn():
    runpy.run_path(str(FOLDER / "my_parts.py"))
    overrides = {
        "model.pair_embedders": ["mention_distance", "both_capitalised"],
        "model.antecedent_scorer": {"type": "dot_product", "size": 32},
    }
    assert learns(Params.from_file("fixtures/overlays/biaffine.jsonnet", overrides))
