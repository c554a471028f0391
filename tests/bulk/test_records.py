"""Tables in, and a table of mentions out."""

import csv
import io
import json
import logging

import pytest

from coref_zoo.errors import CorefZooError
from tests.bulk.helpers import lines_of
from tests.formats.helpers import save

ROWS = [
    {"id": "007", "text": 'Nora left; "why", Zoë?\nShe ran.', "author": "Ida"},
    {"id": "b", "text": "She sat.", "author": "Sam"},
]
EXPECTED = [(row["id"], row["text"], {"author": row["author"]}) for row in ROWS]
NAMES = list(ROWS[0])


def table(rows=ROWS, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows([rows[0], *(row.values() for row in rows)])
    return stream.getvalue()


def essence(answers):
    return [(one["id"], one["text"], one.get("meta")) for one in answers]


SAVINGS = {
    "plain.csv": table(),
    "excel.csv": table().encode("utf-8-sig"),
    "semicolons.csv": table(delimiter=";"),
    "quoted.csv": table(quoting=csv.QUOTE_ALL),
    "old_mac.csv": table(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "tabs.tsv": table(delimiter="\t"),
    "unicode_text.txt": table(delimiter="\t").encode("utf-16"),
    "no_extension": table(),
    "sep.csv": "sep=;\r\n" + table(delimiter=";"),
    "titled.csv": "Our stories,,\r\nSaved,today,\r\n,,\r\n" + table() + ",,\r\n\r\n",
    "joined.csv": table(ROWS[:1]) + "\ufeff" + table(ROWS[1:]),
    "capitals.csv": table().replace("id,text", "ID, Text "),
    "records.json": json.dumps(ROWS),
    "indented.txt": json.dumps(ROWS, indent=2).encode("utf-16"),
    "records.jsonl": json.dumps(ROWS),
    "lines.jsonl": lines_of(*ROWS),
    "lines.json": lines_of(*ROWS),
    "columns.json": json.dumps({n: {"0": ROWS[0][n], "1": ROWS[1][n]} for n in NAMES}),
    "by_id.json": json.dumps({n: {row["id"]: row[n] for row in ROWS} for n in NAMES[1:]}),
    "index.json": json.dumps({"0": ROWS[0], "1": ROWS[1]}, indent=1),
    "split.json": json.dumps({"columns": NAMES, "data": [list(row.values()) for row in ROWS]}),
    "table.json": json.dumps({"schema": {"fields": []}, "data": ROWS}),
}


@pytest.mark.parametrize("name", SAVINGS)
def test_each_record_gets_its_own_answer_however_it_was_saved(annotate, tmp_path, name):
    save(tmp_path, SAVINGS[name], name)
    answers = annotate(name)
    assert essence(answers) == EXPECTED
    assert [len(one["clusters"]) for one in answers] == [1, 0]


@pytest.mark.parametrize("name", ["in.csv", "in.json", "in.jsonl"])
def test_columns_are_named_or_else_listed(annotate, tmp_path, caplog, name):
    rows = [{"key": "k1", "title": "Going", "body": "Nora left."}]
    saved = {"in.csv": table(rows), "in.json": json.dumps(rows), "in.jsonl": lines_of(*rows)}
    save(tmp_path, saved[name], name)
    answers = annotate(name, "--text-column", "Body", "--id-column", "key")
    assert essence(answers) == [("k1", "Nora left.", {"title": "Going"})]
    for options in (["--id-column", "key"], ["--text-column", "story"]):
        caplog.clear()
        with pytest.raises(CorefZooError, match="No document"):
            annotate(name, *options)
        assert "'key', 'title', 'body'" in caplog.text and "--text-column" in caplog.text


@pytest.mark.parametrize(
    "content, expected",
    [
        (",review,stars\n0,Fine.,5\n", ("in.csv:1", "Fine.", {"column 1": "0", "stars": "5"})),
        ("text\nNora left, then ran; fast.\n", ("in.csv:1", "Nora left, then ran; fast.", None)),
        ('id\ttext\n1\t"Stop," she said.\n', ("1", '"Stop," she said.', None)),
        ('id, text\n1, "Go, now."\n', ("1", "Go, now.", None)),
        ("id,text,a,a\n1,,x,y\n", ("1", "", {"a": "x", "a (column 4)": "y"})),
        ("doc_id,path,text\n1,a.txt,Hi.\n", ("1", "Hi.", {"path": "a.txt"})),
        ("id,text\n1," + "Hi. " * 40_000, ("1", "Hi. " * 40_000, None)),
    ],
    ids=["index", "one column", "unquoted", "spaced", "twins", "like RuCor", "long"],
)
def test_odd_tables(annotate, tmp_path, content, expected):
    save(tmp_path, content, "in.csv")
    assert essence(annotate("in.csv")) == [expected]


def test_a_table_without_a_header_loses_no_row_in_silence(annotate, tmp_path, caplog):
    save(tmp_path, "1,Nora left.\n2,She ran.\n", "in.csv")
    with pytest.raises(CorefZooError):
        annotate("in.csv")
    assert "Add a header row" in caplog.text


@pytest.mark.parametrize("row", [b'2,"Never closed', b"2,One, two", b"2,Zo\xeb", b"2"])
def test_a_bad_row_costs_only_its_own_answer(annotate, tmp_path, caplog, row):
    save(tmp_path, b"id,text\n1,A.\n" + row + b'\n3,C.\n4,"D."\n', "in.csv")
    assert [one.get("text") for one in annotate("in.csv")] == ["A.", None, "C.", "D."]
    assert "in.csv, line 3: " in caplog.text


def test_an_array_may_hold_texts_and_input_objects(annotate, tmp_path):
    records = ["Nora left.", {"sentences": [["Hi", "."]]}, 3, {"id": 9, "text": 4}, {"text": None}]
    save(tmp_path, json.dumps(records), "in.json")
    answers = annotate("in.json")
    assert [one.get("text") for one in answers] == ["Nora left.", "Hi.", None, None, ""]
    assert answers[3] == {"id": 9, "error": "'text' is 4. Give a string."}


def test_a_record_that_holds_a_list_of_others_is_one_record(annotate, tmp_path):
    save(tmp_path, lines_of({"body": "Hi.", "items": [{"body": "Bye."}]}), "in.jsonl")
    answers = annotate("in.jsonl", "--text-column", "body")
    assert essence(answers) == [("in.jsonl:1", "Hi.", {"items": [{"body": "Bye."}]})]


@pytest.mark.parametrize("name", ["in.jsonl", "in.json"])
@pytest.mark.parametrize("first", ["[oops", "{", "[1]", '{"text": "Cut'])
def test_a_bad_first_line_does_not_make_json_lines_one_value(annotate, tmp_path, name, first):
    save(tmp_path, f"{first}\n{lines_of(*ROWS)}", name)
    assert [one["id"] for one in annotate(name)] == [None, "007", "b"]


def test_a_guessed_column_and_an_empty_table_are_reported(annotate, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    save(tmp_path, "id,review\n1,Fine.\n", "in/a.csv")
    save(tmp_path, "id,text\n", "in/b.csv")
    assert essence(annotate("in")) == [("1", "Fine.", None)]
    assert "taken from 'review'" in caplog.text and "b.csv holds no documents" in caplog.text


def test_csv_has_a_row_for_each_mention_and_no_formula(annotate, tmp_path):
    first = {"id": "=1+1", "document": "Nora left. She ran.", "meta": {"text": "@a", "=n": "-5"}}
    second = {"id": "Zoë", "document": "Nora sat.\nShe ate.", "meta": {"note": " +1,\n2"}}
    save(tmp_path, lines_of(first, {"document": "Rain."}, second), "in.jsonl")
    assert annotate("in.jsonl", output="out.csv").split("\r\n") == [
        "\ufeffid,cluster,text,antecedent,probability,type,start,end,first_token,last_token,"
        "name,aliases,gender,number,count,source,entity_id,meta.text,'=n,note",
        "'=1+1,0,Nora,,0.75,,0,4,0,0,Nora,,feminine,singular,2,model,,'@a,-5,",
        "'=1+1,0,She,Nora,0.75,,11,14,3,3,Nora,,feminine,singular,2,model,,'@a,-5,",
        'Zoë,0,Nora,,0.75,,0,4,0,0,Nora,,feminine,singular,2,model,,,,"\' +1,\n2"',
        'Zoë,0,She,Nora,0.75,,10,13,3,3,Nora,,feminine,singular,2,model,,,,"\' +1,\n2"',
        "",
    ]


@pytest.mark.parametrize("name", ["in.json", "in.jsonl"])
@pytest.mark.parametrize("options", [[], ["--id-column", "id"]], ids=str)
def test_a_misspelt_setting_is_an_error_and_other_keys_are_meta(annotate, tmp_path, name, options):
    own = {"conversation_id": 1, "schema": "v2", "roles": ["admin"], "details": "New"}
    texts = [{"text": "Nora left. She ran."}, {"sentences": [["Nora", "left", "She"]]}]
    typos = [{"treshold": 0.9}, {"shceme": "gum"}, {"Rules": False}, {"markpu": "markdown"}]
    rows = [{"id": 1} | text | more for text in texts for more in [own, *typos]]
    rows.append({"id": 1, "edit_threshold": 1} | texts[0])
    save(tmp_path, json.dumps(rows) if name == "in.json" else lines_of(*rows), name)
    *answers, last = annotate(name, *options)
    assert [one["meta"] for one in answers[::5]] == [own, own] and last["edits"] == []
    for answer, typo in zip(answers[1:5] + answers[6:], typos * 2, strict=True):
        assert answer["id"] == 1 and f"{next(iter(typo))!r} is not a key" in answer["error"]


def test_a_table_of_quotations(annotate, tmp_path):
    stories = [
        {"id": "a", "text": 'Nora sat. "Go home," She said.'},
        {"id": "b", "text": "She sat."},
    ]
    save(tmp_path, lines_of(*stories), "in.jsonl")
    written = annotate("in.jsonl", "--format", "quotations", output="out.csv")
    [row] = csv.DictReader(io.StringIO(written.removeprefix("\ufeff")))
    assert (row["id"], row["speaker"], row["text"]) == ("a", "Nora", '"Go home,"')
    assert (row["cluster"], row["start"], row["end"]) == ("0", "10", "20")
