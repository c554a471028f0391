import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from coref_zoo.bulk import answering
from coref_zoo.cli.main import app
from coref_zoo.inference.resolver import Resolver
from tests.bulk.helpers import NamesLinker


@pytest.fixture
def linker(monkeypatch):
    """Takes the place of any model. `linker.devices` lists where it was loaded."""
    linker = NamesLinker()
    linker.devices = []

    def load(model, device, **settings):
        linker.devices.append(device)
        return Resolver(linker, **settings)

    monkeypatch.setattr(answering, "load", load)
    answering._resolver.cache_clear()
    yield linker
    answering._resolver.cache_clear()


@pytest.fixture
def annotate(linker, tmp_path, monkeypatch):
    """Runs the command in a folder of its own, and gives the answers if they are JSON Lines."""
    monkeypatch.chdir(tmp_path)
    Path("run").mkdir()
    for name in ("config.json", "best.th", "model.tar.gz", "vocabulary.txt"):
        Path("run", name).write_text(name)

    def run(*arguments, output="out.jsonl", model="run", device="cpu"):
        options = ["--model", model, "-o", output, *(["--device", device] if device else [])]
        words = ["annotate", *map(str, arguments), *options]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        if output.endswith(".jsonl"):
            return list(map(json.loads, Path(output).read_bytes().splitlines()))
        return Path(output).read_bytes().decode()

    return run
