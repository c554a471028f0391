import csv
import json
import logging
import re
import subprocess
import sys
from pathlib import Path

import pytest

from coref_zoo.bulk import answering
from coref_zoo.cli.main import main
from coref_zoo.inference.resolver import Resolver
from tests.bulk.helpers import lines_of
from tests.collection.helpers import answer
from tests.helpers import ROOT
from tests.rules.stories import NaiveLinker


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Gives the exit status of `coref-zoo`, and all that it printed. A stand-in is the model."""
    linker = NaiveLinker(["Ida Berg", "Tom Hale", "Hale", "Eva Lund", "Lund"])
    monkeypatch.setattr(answering, "load", lambda model, device, **keys: Resolver(linker, **keys))
    monkeypatch.setattr(logging.getLogger("coref_zoo"), "handlers", [])
    monkeypatch.chdir(tmp_path)
    Path("old.jsonl").write_text(lines_of(answer("a", "Ida Berg|Berg/she", "Acme/org")))
    Path("new.jsonl").write_text(lines_of(answer("b", "Oslo/place", "Ida Berg")))

    def run(line):
        monkeypatch.setattr(sys, "argv", ["coref-zoo", *line.split()])
        with pytest.raises(SystemExit) as exit:
            main()
        return exit.value.code, "".join(capsys.readouterr())

    answering._resolver.cache_clear()
    yield run
    answering._resolver.cache_clear()


def rows(name):
    with open(name, encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def test_the_tutorial(command):
    page = (ROOT / "docs" / "tutorials" / "news.md").read_text("utf-8")
    for line in "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).splitlines():
        if line.startswith("coref-zoo "):
            status, printed = command(
                line.removeprefix("coref-zoo ") + " --device cpu" * ("--model" in line)
            )
            assert status == 0, printed
        else:
            subprocess.run(["bash", "-ec", line], check=True)
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    assert rows("together.csv")[1:] == [
        ["Ida Berg", "e1", "Tom Hale", "e2", "3"],
        ["Eva Lund", "e3", "Ida Berg", "e1", "2"],
        ["Eva Lund", "e3", "Tom Hale", "e2", "1"],
    ]


def test_a_table_of_format_1_is_read_whole_and_written_the_same(command):
    table = ROOT / "fixtures" / "collections" / "format_1.jsonl"
    Path("none.jsonl").write_text(lines_of(answer("z")))
    assert command(f"link none.jsonl --extend {table} -o out.jsonl")[0] == 0
    assert Path("out.jsonl").read_bytes() == table.read_bytes()


def test_a_spreadsheet_has_a_row_for_each_entity(command):
    assert command("link old.jsonl new.jsonl -o out.CSV")[0] == 0
    assert [row[:7] for row in rows("out.CSV")] == [
        ["id", "name", "aliases", "type", "gender", "count", "documents"],
        ["e1", "Ida Berg", "Berg", "person", "feminine", "4", "2"],
        ["e2", "Acme", "", "organization", "", "2", "1"],
        ["e3", "Oslo", "", "place", "", "2", "1"],
    ]


def test_answers_in_a_folder_as_windows_saves_them_and_one_that_failed(command):
    Path("in").mkdir()
    lines = lines_of({"id": "x", "error": "It is a PDF."}, answer(None, "Ida Berg"))
    Path("in/a.jsonl").write_text(lines + "\n", encoding="utf-16", newline="\r\n")
    status, printed = command("link in")
    assert status == 0 and "warning: in/a.jsonl, line 1: It is a PDF." in printed
    assert json.loads(printed.splitlines()[1])["clusters"][0]["document"] == "document-2"


@pytest.mark.parametrize(
    ("inputs", "change", "message"),
    [
        ("new.jsonl new.jsonl", ("", ""), "new.jsonl, line 1: The document 'b' comes twice."),
        ("old.jsonl", ("", ""), "The document 'a' is in the earlier table already."),
        ("new.jsonl", ('"e2"', '"e1"'), "has the id 'e1' twice"),
        ("new.jsonl", ('"cluster": 1', '"cluster": 0'), "Cluster 0 of 'a' is given twice."),
        ("new.jsonl", ('"version": 1', '"version": 2'), "line 1: The table is of format version 2"),
        ("new.jsonl", ('"count": 2', '"count": "2"'), "line 2: An entity's `count` cannot be '2'."),
        ("new.jsonl", ('"name"', '"note": 1, "name"'), "The key 'note' would be lost."),
        ("new.jsonl", ('"name"', '"title"'), "An entity has the keys id, name"),
        ("new.jsonl", ("{", "id,"), "Give a .jsonl table that `coref-zoo link` wrote."),
        ("story.txt", ("", ""), "or texts and --model."),
        ("empty.jsonl", ("", ""), "The inputs hold no answers"),
        ("table.jsonl", ("", ""), "is also an input"),
        ("new.jsonl --workers 2", ("", ""), "For texts, give --model."),
    ],
)
def test_a_mistake_gets_one_line_and_the_earlier_table_stays(command, inputs, change, message):
    Path("story.txt").write_text("Ida Berg left.")
    Path("empty.jsonl").touch()
    assert command("link old.jsonl -o table.jsonl")[0] == 0
    table = Path("table.jsonl")
    table.write_text(before := table.read_text().replace(*change))
    status, printed = command(f"link {inputs} --extend table.jsonl -o table.jsonl")
    assert status == 1 and message in printed and len(printed.splitlines()) == 1
    assert table.read_text() == before


def test_an_empty_file_is_no_earlier_table(command):
    Path("table.jsonl").write_text("\n")
    status, printed = command("link new.jsonl --extend table.jsonl -o out.jsonl")
    assert status == 1 and "table.jsonl is empty" in printed and not Path("out.jsonl").exists()
