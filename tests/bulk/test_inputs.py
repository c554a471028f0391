"""Each file is read as what it is, and a fault costs only its own document."""

import gzip
import io
import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.main import get_command

from coref_zoo import formats
from coref_zoo.bulk.inputs import Reader
from coref_zoo.cli.main import app
from tests.bulk.helpers import lines_of
from tests.formats.helpers import conll, conllu, save

STORY = "Nora left. She ran."


@pytest.mark.parametrize(
    "text",
    [
        "Emma (1815)\nPersuasion (1817)\n",
        "Emma\t(1815)\nPersuasion\t(1817)\n",
        "1 Emma (1815)\n2 Persuasion (1817)\n",
        "Emma (1815)\nPersuasion (1817)\nSanditon -\n",
        "Pros -\nCons -\n",
        "Hello, Tom\nGoodbye, Ann\n",
        "Text, context and meaning\nWe read, they wrote\n",
        "\tNora left.\n\tShe ran.\n",
        "Ida:\tHello there.\nTom:\tHi.\n",
        "[1] Nora left.",
        '["Stop," she said] and left.',
        "{Nora} left.",
        "<Nora> left.",
    ],
)
def test_prose_that_looks_like_data_is_prose(annotate, tmp_path, text):
    assert formats.detect(save(tmp_path, text)) is None
    assert [(one["id"], one["text"]) for one in annotate("data.txt")] == [("data.txt", text)]


@pytest.mark.parametrize(
    "name, content, problem",
    [
        ("a.html", "Nora <b>left</b>.", "HTML"),
        ("a.txt", "\n<!DOCTYPE html><p>Nora left.", "HTML"),
        ("a.txt", "<p>Nora left.</p>".encode("utf-16"), "HTML"),
        ("a.txt", '<?xml version="1.0"?><a>Nora</a>', "XML"),
        ("a.doc", r"{\rtf1\ansi Nora left.}", "RTF"),
        ("a", "%PDF-1.4\n1 0 obj", "PDF"),
        ("a.csv", b"PK\x03\x04", "XLSX"),
        ("a.gz", gzip.compress(b"Nora left.", mtime=0), "gzip"),
        ("a.txt", "Нора ушла.".encode("cp1251"), "not UTF-8"),
        ("a.txt", STORY.encode("utf-16")[:-1], "damaged"),
        ("a.json", '[\n{"text": "Nora left."},\n{"text": ', "not JSON"),
        ("a.conll", "Nora left and ran.", "no known layout"),
    ],
)
def test_a_file_that_is_no_plain_text_fails_under_its_path(
    annotate, tmp_path, name, content, problem
):
    save(tmp_path, content, f"texts/{name}")
    save(tmp_path, STORY, "texts/b.txt")
    failed, answered = annotate("texts")
    assert failed["id"] == f"texts/{name}" and problem in failed["error"]
    assert answered["clusters"] == [[[0, 0], [3, 3]]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_damaged_line_costs_only_its_own_answer(annotate, tmp_path, encoding):
    text = "\ufeff" + lines_of(*({"document": name} for name in ("Ann", "No?ra", "Bob")))
    save(tmp_path, text.replace("?", "\ud800").encode(encoding, "surrogatepass"), "in.jsonl")
    first, second, third = annotate("in.jsonl")
    assert (first["text"], third["text"]) == ("Ann", "Bob") and "damaged" in second["error"]


@pytest.mark.parametrize(
    "make, good, bad",
    [
        (conll, "(1)", "(1"),
        (conll, "(1)", "oops"),
        (conll, "(1)", "-\nstray"),
        (conll, "(1)", "\udcff"),
        (lambda *cells, name: conll(*cells, name=name).replace("#end document\n", ""), "-", "(1"),
        (conllu, "(e1)", "(e1"),
        (conllu, "(e1)", "(e1)\nstray"),
        (conllu, "(e1)", "(e1)\udcff"),
    ],
)
def test_a_bad_row_costs_only_its_document(annotate, tmp_path, make, good, bad):
    text = "".join(make(good, bad if name == "b" else good, name=name) for name in "abcd")
    save(tmp_path, text.encode(errors="surrogateescape"))
    answers = annotate("data.txt")
    assert [one["id"][0] for one in answers] == list("abcd")
    assert ["error" in one for one in answers] == [False, True, False, False]
    options = {flag for one in get_command(app).commands["annotate"].params for flag in one.opts}
    assert set(re.findall(r"--[a-z-]+", answers[1]["error"])) <= options


def test_bad_mentions_can_be_skipped(annotate, tmp_path):
    save(tmp_path, conll("(1", "-"))
    assert annotate("data.txt", "--skip-bad-mentions")[0]["document"] == ["w0", "w1"]


def test_lees_lines_are_answered_as_their_conll_file_is(annotate, linker, fixtures):
    formats.write(formats.read(original := fixtures / "formats/call.conll"), "lee.jsonl")
    assert "-LRB-" in Path("lee.jsonl").read_text()
    ours, theirs = annotate("lee.jsonl")[0], annotate(original)[0]
    assert ours.pop("doc_key") == theirs.pop("id") and ours == theirs
    assert ours["text"].endswith("It (really)?")
    assert [batch[0].genre for batch in linker.batches] == ["tc", "tc"]
    assert "\t-LRB-\t" in annotate("lee.jsonl", output="out.conll")
    Path("in.jsonl").write_text(lines_of({"sentences": [["-LRB-", "Hi", "-RRB-"]]}))
    assert annotate("in.jsonl")[0]["text"] == "(Hi)"


def test_answers_read_back_with_their_sentences_and_text(annotate):
    text = "A Title\n\nNora  left the cafe\u0301 /. She ran to the sta\xadtion"
    Path("in.jsonl").write_text(lines_of({"id": 7, "meta": {"a": 1}, "text": text}))
    (answer,) = annotate("in.jsonl")
    (document,) = formats.read("out.jsonl")
    assert document.sentence_starts == answer["sentence_starts"] and len(document.sentences) > 1
    assert (document.text, document.words) == (text, answer["document"])
    assert [text[slice(*document.tokens[i].chars)] for i in (2, 5, -1)] == [
        "Nora",
        "cafe\u0301",
        "sta\xadtion",
    ]
    assert annotate("out.jsonl", output="again.jsonl") == [answer]


@pytest.mark.parametrize(
    "data",
    [
        "id,text\n1,Nora left.\n2,She ran.\n",
        json.dumps([{"text": "Nora left."}, {"text": "She ran."}], indent=1),
        lines_of({"text": "Nora left."}, {"text": "She ran."}),
    ],
)
def test_records_from_a_pipe(monkeypatch, data):
    stdin = SimpleNamespace(buffer=io.BufferedReader(io.BytesIO(data.encode())))
    monkeypatch.setattr("sys.stdin", stdin)
    contents = [item.content for item in Reader().items(["-"])]
    assert [one.get("document", one.get("text")) for one in contents] == ["Nora left.", "She ran."]
