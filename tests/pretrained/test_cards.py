import json
import shutil
import tarfile

import pytest
from typer.testing import CliRunner

from coref_zoo.cli.main import app
from coref_zoo.errors import CorefZooError
from coref_zoo.pretrained import locate
from coref_zoo.pretrained.cards import card, training_corpora

RELEASED = "fixtures/archives/format_1"


def old_run(folder, data, parent=None):
    """As the first release wrote one: its manifest has no history."""
    with tarfile.open(f"{RELEASED}/transformer_en.tar.gz") as archive:
        archive.extractall(folder, filter="data")
    config = json.loads((folder / "config.json").read_text()) | {"train_data_path": data}
    if parent:
        start = {"type": "from_model", "model": str(parent)}
        config["model"]["initializer"] = {"regexes": [[".", start]]}
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "metrics.json").write_text('{"best_validation_conll_f1": 0.612}')
    return str(folder)


def test_a_run_shows_its_facts_and_the_terms_of_its_ancestors(tmp_path):
    parent = old_run(tmp_path / "parent", "rucoco:train", "ru")
    run = old_run(tmp_path / "run", "litbank:train,notes.jsonl", parent)
    text = CliRunner().invoke(app, ["models", run], catch_exceptions=False).stdout
    assert training_corpora(run) == ["litbank", "notes.jsonl", "rucoco", "rucor"]
    for fact in (
        "| Language | en |",
        "| Data | litbank:train; notes.jsonl |",
        "| Scheme | `litbank`, no singletons |",
        "| Dev scores | CoNLL F1 61.2 |",
        f"| Parent | {parent}, from zoo://ru, from transformer_ru |",
        "| `rucoco` | CC BY-NC 4.0",
    ):
        assert fact in text


def test_terms_that_cannot_be_traced_are_said_to_be_unknown(tmp_path):
    assert "that model was not found" in card(old_run(tmp_path / "a", "x", tmp_path / "gone"))
    assert "that model was not found" in card(old_run(tmp_path / "b", "x", tmp_path / "b"))
    assert "see each member's own card" in card(f"{RELEASED}/ensemble.tar.gz")


def test_a_copy_of_a_shipped_archive_is_described_from_its_files(tmp_path):
    text = card(str(shutil.copy(locate("en"), tmp_path / "mine.tar.gz")))
    assert "By default `ontonotes`, no singletons. Also `gum`, with singletons;" in text
    assert "| Parent | en_4, from en_3," in text and "| `litbank` | CC BY 4.0 |" in text
    assert "FacebookAI/roberta-base at revision e2da8e2f" in text
    assert card("zoo://en").startswith("# zoo://en\n")


def test_names_in_a_config_stay_text(tmp_path):
    text = card(old_run(tmp_path / "run", "a\x1b[2J|b\n# c"))
    assert r"| Data | a\x1b[2J\|b\n# c |" in text


@pytest.mark.parametrize("config", ["", "[]", "{}", '{"model": 3}', '{"model": {"type": "bert"}}'])
def test_what_is_not_our_model_gets_one_line(config, tmp_path):
    (tmp_path / "config.json").write_text(config)
    with pytest.raises(CorefZooError, match="is not a (coref_zoo )?model"):
        card(str(tmp_path))
