import os
import re
import subprocess
import sys
from pathlib import Path

from typer.testing import CliRunner

from coref_zoo import corpora
from coref_zoo.cli.main import app
from tests.helpers import ROOT


def script_of(page):
    text = (ROOT / "docs" / "tutorials" / page).read_text("utf-8")
    return "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))


def follow(page, folder):
    """Runs the page's shell blocks as they stand."""
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script_of(page)],
        cwd=folder,
        env=env,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_own_corpus(tmp_path, monkeypatch):
    """With a tiny model, and our commands in this process, which saves importing torch for each."""
    tiny = ROOT / "fixtures" / "archives" / "format_1" / "biaffine.tar.gz"
    monkeypatch.chdir(tmp_path)
    printed = {}
    for line in script_of("own-corpus.md").splitlines():
        program, *arguments = (str(tiny) if word == "zoo://en" else word for word in line.split())
        if program == "coref-zoo":
            result = CliRunner().invoke(app, arguments, catch_exceptions=False)
            assert result.exit_code == 0, result.output
            printed[arguments[0]] = result.stdout
        else:
            subprocess.run(["bash", "-ec", line], check=True)
    assert len(list(corpora.read("drafts"))) == len(list(Path("texts").iterdir())) == 42
    assert "Saved runs/mine/model.tar.gz" in printed["finetune"]
    assert "6 documents" in printed["compare"]
    assert f"| Parent | {tiny} |" in printed["models"]
    assert Path("before.jsonl").read_bytes() != Path("after.jsonl").read_bytes()
    assert Path("chains.html").exists()


def test_own_part(tmp_path):
    assert "CoNLL" in follow("own-part.md", tmp_path)
    assert "both_capitalised" in (tmp_path / "runs" / "mine" / "config.json").read_text()
