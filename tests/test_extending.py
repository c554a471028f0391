"""A language and a rule can be added from outside the package, by docs/extending.md alone."""

import re
import subprocess
import sys

from tests.helpers import ROOT


def blocks(kind):
    page = (ROOT / "docs" / "extending.md").read_text("utf-8")
    return "".join(re.findall(rf"```{kind}\n(.*?)```", page, re.DOTALL))


def test_the_page_prints_what_it_shows(tmp_path):
    """In a process of its own, so that nothing stays registered for other tests."""
    subprocess.run(["bash", "-ec", blocks("sh")], cwd=tmp_path, check=True)
    result = subprocess.run(
        [sys.executable, "-c", blocks("python")],
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout == blocks("text") != ""
