"""The file of `--known`."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from coref_zoo import CorefZooError
from coref_zoo.bulk.known_file import read_known
from coref_zoo.cli.main import app
from coref_zoo.collection.table import HEADER
from coref_zoo.entities.known import KnownEntity
from tests.bulk.helpers import lines_of

NORA = {"id": "n1", "name": "Nora Ås", "aliases": ["Nora", "the CFO"], "gender": "feminine"}
LINKED = NORA | {"type": None, "count": 1, "clusters": [], "language": "en"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps([NORA], indent=2)),
        ("a.jsonl", f"\n{lines_of(NORA)}\n"),
        ("a.jsonl", lines_of(HEADER, LINKED)),
        ("a.csv", "id,name,aliases,gender,phone\nn1,Nora Ås,Nora; the CFO,feminine,5\n"),
        (
            "a.csv",
            'Staff\n\nID;Name;Aliases;Gender\nn1; Nora\xa0Ås ;"Nora;the CFO";Feminine\n;;;\n',
        ),
        ("a.tsv", "name\tid\ttype\taliases\tgender\nNora Ås\tn1\t\tNora; the CFO\tfeminine"),
    ],
)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_each_layout_gives_the_same_entity(tmp_path, name, content, encoding, line_end):
    (tmp_path / name).write_text(content, encoding, newline=line_end)
    expected = KnownEntity("n1", "Nora Ås", ("Nora", "the CFO"), None, "feminine")
    assert read_known(tmp_path / name) == (expected,)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lines_of(NORA, NORA), "line 2: the id 'n1' is already"),
        (lines_of(NORA) + '{"id": 2,\n', "line 2 is not JSON"),
        (lines_of(HEADER | {"version": 2}, LINKED), "format version 2"),
        (json.dumps([NORA, {"id": 2}]), "entity 2: `name` is missing"),
        ("id,name\n1,Ida\n1,Eva\n", "3: the id '1' is already that of 'Ida'"),
        ("key,name\n1,Ida\n", "needs the columns id and name"),
        ("id,name,alias\n1,Ida,Id\n", "Call it aliases"),
    ],
)
def test_a_bad_file_gets_one_line_with_the_place(tmp_path, content, message):
    (tmp_path / "known.csv").write_text(content)
    with pytest.raises(CorefZooError, match=f"^--known .*known.csv: .*{message}[^\n]*$"):
        read_known(tmp_path / "known.csv")


def test_annotate_answers_anew_when_the_list_changes_and_never_writes_over_it(annotate):
    Path("a.txt").write_text("Nora left. She ran.")
    for id in ("n1", "n2"):
        Path("known.jsonl").write_text(lines_of(NORA | {"id": id}))
        [answer] = annotate("a.txt", "--known", "known.jsonl")
        assert [entity["id"] for entity in answer["entities"]] == [id]
    with pytest.raises(CorefZooError, match="known.jsonl"):
        annotate("a.txt", "--known", "known.jsonl", output="known.jsonl")


def test_link_takes_the_ids_and_keeps_its_table_if_the_list_is_bad(annotate):
    Path("a.txt").write_text("Nora left. She ran.")
    words = "link a.txt --model run --device cpu --known known.jsonl -o table.jsonl"
    Path("known.jsonl").write_text(lines_of(NORA))
    CliRunner().invoke(app, words, catch_exceptions=False)
    table = Path("table.jsonl").read_text()
    assert json.loads(table.splitlines()[-1])["id"] == "n1"
    Path("known.jsonl").write_text(lines_of(NORA, NORA))
    assert "already" in str(CliRunner().invoke(app, words).exception)
    assert Path("table.jsonl").read_text() == table
