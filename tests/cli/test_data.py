import json
import logging
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from coref_zoo import formats
from coref_zoo.cli.main import app
from coref_zoo.corpora.sources import PinnedZip
from coref_zoo.errors import CorefZooError
from tests.formats.helpers import conll, save


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_stats(fixtures):
    path = fixtures / "formats/barco.conllu"
    result = json.loads(run("stats", path, "--json"))
    keys = ("documents", "sentences", "tokens", "mentions", "chains", "discontinuous_or_zero")
    assert [result[key] for key in keys] == [2, 3, 15, 6, 4, 2]
    assert result["span_limits"][:3] == [
        {"limit": 1, "lost": 2, "share": 2 / 6},
        {"limit": 2, "lost": 1, "share": 1 / 6},
        {"limit": 3, "lost": 0, "share": 0},
    ]
    rows = [line.split() for line in run("stats", path).splitlines()]
    assert ["tokens", "15"] in rows and ["2", "1", "16.7%"] in rows


def test_stats_counts_repeats_and_takes_a_corpus_without_mentions(tmp_path):
    result = json.loads(run("stats", save(tmp_path, conll("(1)|(2)", "(1)")), "--json"))
    assert (result["repeated_spans"], result["singletons"]) == (1, 1)
    assert "span limit" not in run("stats", save(tmp_path, conll("-")))


def test_convert_takes_a_name(tmp_path):
    run("convert", "sample:dev", tmp_path / "new/dev.conllu")
    before, after = (
        json.loads(run("stats", data, "--json")) for data in ("sample:dev", tmp_path / "new")
    )
    assert all(before[key] == after[key] > 0 for key in ("tokens", "mentions", "chains"))


def test_convert_never_overwrites_its_input(tmp_path):
    path = save(tmp_path, conll("(1)"), "a.conll")
    for data in (path, tmp_path):
        with pytest.raises(CorefZooError, match="Give the output another name"):
            run("convert", data, path)
    assert path.read_text() == conll("(1)")


def test_a_mistake_is_one_line_and_writes_nothing(tmp_path, fixtures):
    path, output = save(tmp_path, conll("(1)", "Я"), "данные.conll"), tmp_path / "out.jsonl"
    result = subprocess.run(
        [sys.executable, "-m", "coref_zoo.cli.main", "convert", path, output],
        capture_output=True,
        cwd=fixtures.parent,
        env=os.environ | {"LC_ALL": "C"},
    )
    (line,) = result.stderr.decode().splitlines()
    assert result.returncode == 1 and line.startswith(f"error: {path}, line 3: ")
    assert list(tmp_path.iterdir()) == [path]
    run("convert", path, output, "--skip-bad-mentions")
    assert [d.clusters() for d in formats.read(output)] == [[[(0, 0)]]]


def test_download_to_a_folder(tmp_path, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(PinnedZip, "files", lambda _: {"Tokens.txt": b""})
    assert run("download", "rucor", "--to", tmp_path) == f"{tmp_path / 'rucor'}\n"
    assert f"set COREF_ZOO_DATA={tmp_path}" in caplog.text
    choices = "rucor, rucoco, ontogum, .*, openboek, ontogum-open, gum-open"
    with pytest.raises(CorefZooError, match=f"Use one of: {choices}[.]"):
        run("download", "preco")


def test_pairs_are_counted_and_the_false_ones_are_said_to_be_lost(fixtures, tmp_path, caplog):
    path = fixtures / "formats/pairs.tsv"
    result = json.loads(run("stats", path, "--json"))
    assert (result["pairs"], result["true_pairs"], result["chains"]) == (6, 2, 2)
    run("convert", path, tmp_path / "pairs.jsonl")
    assert "4 false pairs" in caplog.text
    written = [d.clusters() for d in formats.read(tmp_path / "pairs.jsonl")]
    assert written == [[[(0, 1), (8, 8)]], [[(6, 6), (13, 13)]], []]


@pytest.mark.parametrize("format", ["brat", "webanno", "label-studio"])
def test_convert_to_a_tool_and_score_what_comes_back(fixtures, tmp_path, format):
    source = fixtures / "formats/call.conll"
    run("convert", source, tmp_path / "out", "--format", format)
    assert formats.detect(tmp_path / "out") == format
    assert json.loads(run("score", source, tmp_path / "out", "--json"))["conll"] == 1


def test_convert_takes_the_options_for_odd_data(tmp_path):
    save(tmp_path, "Nora won. She left.", "a.txt")
    path = save(tmp_path, "T1\tX 0 4\tNora\nT2\tX 10 13\tShe\nR1\tIs Arg1:T2 Arg2:T1\n", "a.ann")
    run("convert", path, tmp_path / "a.out", "--format", "jsonl", "--relations", "Is")
    assert next(formats.read(tmp_path / "a.out")).clusters() == [[(0, 0), (3, 3)]]
    with pytest.raises(CorefZooError, match="also an input"):
        run("convert", path, tmp_path / "a.txt", "--format", "jsonl")
    odd = save(tmp_path, "(1) Nora\n- won\n(1) She\n", "odd.txt")
    assert json.loads(run("stats", odd, "--columns", "chains,word", "--json"))["mentions"] == 2


def test_a_responses_predictions_are_scored_and_not_its_gold(tmp_path):
    gold = {"doc_key": "a", "sentences": [list("abcd")], "clusters": [[[0, 0], [1, 1]]]}
    path = save(tmp_path, json.dumps(gold | {"predicted_clusters": [[[2, 2], [3, 3]]]}))
    assert json.loads(run("score", path, path, "--json"))["conll"] == 0
    part = {"document_id": "a", "part_id": 0, "cased_words": list("abcd")}
    other = save(tmp_path, json.dumps(part | {"span_clusters": [[[0, 1], [1, 2]]]}), "other")
    assert json.loads(run("score", path, other, "--json"))["conll"] == 1


def test_words_that_a_mention_split_do_not_shift_the_scores(tmp_path, caplog):
    spans = "T1\tX 14 17\tTom\nT2\tX 19 21\tHe\n*\tCoref T1 T2\n"
    for name, annotation in {"key": spans + "T3\tX 0 4\tNora\n", "response": spans}.items():
        save(tmp_path, "Noraland lost Tom. He left.", f"{name}.txt")
        save(tmp_path, annotation, f"{name}.ann")
    paths = [tmp_path / "key.ann", tmp_path / "response.ann"]
    for pair in (paths, paths[::-1]):
        assert json.loads(run("score", *pair, "--singletons", "drop", "--json"))["conll"] == 1
    assert caplog.text.count("1 mention(s) that start or end inside a word of the key") == 1
