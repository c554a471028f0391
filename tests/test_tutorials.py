import os
import re
import subprocess
import sys
from pathlib import Path

from tests.helpers import ROOT


def follow(page, folder):
    """Runs the page's shell blocks as they stand."""
    text = (ROOT / "docs" / "tutorials" / page).read_text("utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    result = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script],
        cwd=folder,
        env=env,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_own_corpus(tmp_path, encoders):
    assert '"Tisch", ".", "Sie"' in follow("own-corpus.md", tmp_path)


def test_own_part(tmp_path):
    assert "CoNLL" in follow("own-part.md", tmp_path)
    assert "both_capitalised" in (tmp_path / "runs" / "mine" / "config.json").read_text()
