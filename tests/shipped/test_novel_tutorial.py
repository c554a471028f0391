import re

import pytest

import coref_zoo
from coref_zoo.inference import parts
from tests.helpers import ROOT
from tests.shipped.helpers import shipped

pytestmark = pytest.mark.usefixtures("encoders")

NOVEL = """\
In the spring Ida Lund came home, and her brother Tom Lund met her at the gate.

"I am tired," said Ida. She gave Tom her bag, and he carried it in.

The rain fell for a week. The road turned to mud, the river rose, and the mill stood still.

On Sunday Ida walked to the church alone. She was late, and she sat at the back.

That night Tom asked Ida where she had been, but she would not tell him.
"""


def test_the_characters_of_a_novel(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(parts, "LONG", 50)
    monkeypatch.setattr(parts, "PART", 50)
    monkeypatch.setattr(coref_zoo, "load", shipped)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "novel.txt").write_text(NOVEL)
    page = (ROOT / "docs" / "tutorials" / "novel.md").read_text("utf-8")
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    lines = capsys.readouterr().out.splitlines()
    assert "Ida Lund" in lines[0] and "Tom Lund" in lines[1]
    pairs = [line for line in lines if " and " in line]
    assert pairs[0] == "3 Ida Lund and Tom Lund"
