import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from coref_zoo import formats
from coref_zoo.cli.main import app
from coref_zoo.errors import CorefZooError
from coref_zoo.scoring import Counts, score_document


def invoke(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def key(fixtures):
    return fixtures / "corpora" / "english.conllu"


def flawed(document):
    first, second, *rest = document.clusters()
    return [first + second[1:], second[:1], *rest]


@pytest.fixture
def predictions(key, tmp_path):
    """As `allennlp predict` writes them, without ids, sentences or heads."""
    path = tmp_path / "predictions.jsonl"
    lines = (json.dumps({"document": d.words, "clusters": flawed(d)}) for d in formats.read(key))
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def in_training(key, **settings):
    counts = (score_document(d, d.with_clusters(flawed(d)), **settings) for d in formats.read(key))
    return sum(counts, Counts()).scores()


@pytest.mark.parametrize("match", ["exact", "partial", "head"])
@pytest.mark.parametrize("singletons", ["keep", "drop"])
def test_score_gives_the_numbers_of_training(key, predictions, match, singletons):
    options = "--match", match, "--singletons", singletons, "--json"
    found = json.loads(invoke("score", key, predictions, *options))
    expected = in_training(key, match=match, singletons=singletons)
    assert 0 < expected["conll"] < 1
    assert {name: found[name] for name in expected} == expected
    assert (found["match"], found["singletons"]) == (match, singletons)
    assert found["primary"]["conll"] == in_training(key, match="head", singletons="drop")["conll"]


def test_the_table_names_its_settings_and_only_a_corefud_key_has_a_primary_score(key, predictions):
    table = invoke("score", key, predictions)
    assert "match exact, singletons keep, corefud-scorer rules" in table
    assert f"CoNLL {100 * in_training(key)['conll']:.2f} CorefUD primary" in " ".join(table.split())
    table = invoke("score", predictions, key)
    assert "scorer.pl rules" in table and "primary" not in table


def test_compare(key, predictions):
    found = json.loads(invoke("compare", key, predictions, key, "--resamples", 99, "--json"))
    a = in_training(key)["conll"]
    assert found["conll"]["difference"] == pytest.approx(1 - a)
    assert (found["conll"]["p"], found["seed"], found["match"]) == (0.01, 0, "exact")
    row = invoke("compare", key, predictions, key).splitlines()[-1].split()
    assert row[:4] == ["CoNLL", f"{100 * a:.2f}", "100.00", f"+{100 - 100 * a:.2f}"]
    assert row[-1] == "<0.0001"


def test_report_writes_its_page_whole_or_not_at_all(key, predictions, tmp_path):
    page = tmp_path / "pages" / "report.html"
    invoke("report", key, predictions, "-o", page)
    written = page.read_text(encoding="utf-8")
    assert f"{100 * in_training(key)['conll']:.2f}" in written and "CorefUD primary" in written
    with pytest.raises(CorefZooError, match="also an input"):
        invoke("report", key, predictions, "-o", predictions)
    predictions.write_text('{"document": ["other"], "clusters": []}')
    with pytest.raises(CorefZooError, match="'other'"):
        invoke("report", key, predictions, "-o", page)
    assert [path.read_text(encoding="utf-8") for path in page.parent.iterdir()] == [written]


def conll(path, *cells):
    rows = "".join(f"d 0 {index} word {cell}\n" for index, cell in enumerate(cells))
    path.write_text(f"#begin document (d); part 000\n{rows}\n#end document\n")
    return path


def test_bad_mentions_are_refused_or_skipped(tmp_path):
    good = conll(tmp_path / "good", "(1)", "(1)", "-")
    bad = conll(tmp_path / "bad", "(1)", "(1)", "(4")
    with pytest.raises(CorefZooError, match="line 4"):
        invoke("score", good, bad)
    assert json.loads(invoke("score", good, bad, "--skip-bad-mentions", "--json"))["conll"] == 1


def test_a_key_without_mentions_is_one_message(tmp_path):
    path = conll(tmp_path / "bare", "-", "-")
    command = [sys.executable, "-m", "coref_zoo.cli.main", "score", path, path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"error: {path} has no mentions")
    assert result.stderr.count("\n") == 1


def test_no_heavy_library_is_imported(key, tmp_path):
    script = (
        "import sys; from coref_zoo.cli.main import app; app(standalone_mode=False);"
        "print(sorted({'torch', 'allennlp', 'spacy', 'scipy'} & sys.modules.keys()))"
    )
    command = [sys.executable, "-c", script, "report", key, key, "-o", tmp_path / "report.html"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "[]\n"


@pytest.fixture
def pairs(fixtures, tmp_path):
    """A key of pairs, and a response that is right once, wrong twice and misses one true pair."""
    key, response = fixtures / "formats/pairs.tsv", tmp_path / "response.jsonl"
    clusters = [[[(0, 0), (8, 8)]], [[(0, 0), (13, 13)]], [[(3, 3), (9, 9)]]]
    answers = (d.with_clusters(c) for d, c in zip(formats.read(key), clusters, strict=True))
    formats.write(answers, response)
    return key, response


def test_a_key_of_pairs_gets_gaps_measure(pairs):
    counts = {"true_positives": 1, "false_positives": 2, "false_negatives": 1}
    assert json.loads(invoke("score", *pairs, "--json")) == {
        "pairs": {"precision": 1 / 3, "recall": 0.5, "f1": 0.4} | counts,
        "rules": "gap",
        "documents": 3,
    }
    table = invoke("score", *pairs)
    assert table.splitlines()[-1].split() == ["Pairs", "50.00", "33.33", "40.00"]
    assert "CoNLL" not in table


def test_compare_and_report_refuse_pairs(pairs, tmp_path):
    key, response = pairs
    page = tmp_path / "report.html"
    for arguments in (("compare", key, response, response), ("report", key, response, "-o", page)):
        with pytest.raises(CorefZooError, match="labels pairs.*Use `coref-zoo score`"):
            invoke(*arguments)
    assert not page.exists()


@pytest.mark.parametrize("name", ["a.json", "z.json"])
def test_a_key_of_both_pairs_and_chains_is_refused(fixtures, tmp_path, name):
    (tmp_path / "pairs.tsv").write_bytes((fixtures / "formats/pairs.tsv").read_bytes())
    (tmp_path / name).write_bytes((fixtures / "formats/mayak.json").read_bytes())
    with pytest.raises(CorefZooError, match="whole chains"):
        invoke("score", tmp_path, tmp_path)
