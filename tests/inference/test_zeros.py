"""From given decisions to answers, files and scores."""

import json
from dataclasses import replace

import pytest
import udapi
from typer.testing import CliRunner

from coref_zoo import corpora
from coref_zoo.bulk import answering
from coref_zoo.cli.main import app
from coref_zoo.document import Document, Token
from coref_zoo.errors import CorefZooError
from coref_zoo.formats.zeros import Zero, with_zeros
from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.linker import Linked
from coref_zoo.inference.resolver import Resolver
from tests.bulk.helpers import NamesLinker

KEY = "fixtures/corpora/zeros.conllu"


class VerbsLinker:
    """`Llegó` and `Salió` have the latest `Marta` as their subject, and each `Vamos` the first."""

    language, needs_mentions, genres, schemes = "xx", False, (), ()
    languages = ("xx",)

    def link(self, requests):
        for request in requests:
            decisions, zeros, we = [], [], None
            for index, word in enumerate(request.document.words):
                if word == "Marta":
                    decisions.append(Decision((index, index), None, 0.0, False))
                elif word in ("Llegó", "Salió"):
                    mention = decisions[-1].span if decisions else None
                    zeros.append(Zero(index, mention, index, 0.9 if word == "Llegó" else 0.6))
                elif word == "Vamos":
                    we = index if we is None else we
                    zeros.append(Zero(index, None, we, 0.8))
            yield Linked(decisions, None, {}, zeros)

    def probabilities(self, log_odds):
        return [0.75] * len(log_odds)


class KeyLinker(VerbsLinker):
    """Gives the chains of the document that it is asked about."""

    def link(self, requests):
        for document in (request.document for request in requests):
            decisions, zeros = [], []
            for chain in document.chains:
                spans = sorted(m.span for m in chain if m.is_plain)
                decisions += map(Decision, spans, [None, *spans], [0.0] * 9, [False] * 9)
                nodes = [m.nodes[0] for m in chain if m.is_zero]
                words = [document.sentences[n.sentence].start + n.word for n in nodes]
                words = [word + (document.words[word] == "Lo") for word in words]
                zeros += [Zero(word, spans[0] if spans else None, words[0]) for word in words]
            yield Linked(sorted(decisions), None, {}, sorted(zeros))


def predict(text, **options):
    sentences = [[*sentence.split(), "."] for sentence in text.split(".")]
    return Resolver(VerbsLinker(), rules=False, **options).predict({"sentences": sentences})


def run(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def test_an_answer_lists_zeros_apart_and_keeps_the_mention_that_they_link_to():
    answer = predict("Marta vino. Llegó. Vamos. Salió. Vamos").to_json()
    assert answer["clusters"] == [[[0, 0]]]
    assert [mention["text"] for mention in answer["mentions"]] == ["Marta"]
    assert answer["zeros"] == [
        {"before": 3, "cluster": 0, "probability": 0.9, "first_zero": 3},
        {"before": 5, "cluster": None, "probability": 0.8, "first_zero": 5},
        {"before": 7, "cluster": 0, "probability": 0.6, "first_zero": 3},
        {"before": 9, "cluster": None, "probability": 0.8, "first_zero": 5},
    ]


def test_only_a_model_that_looks_for_zeros_has_the_key():
    assert predict("Marta vino").to_json()["zeros"] == []
    result = Resolver(NamesLinker()).predict("Nora left. She ran.")
    assert result.zeros is None and "zeros" not in result.to_json()


def test_the_threshold_drops_a_zero_and_the_cluster_that_it_alone_made():
    result = predict("Marta vino. Salió. Vamos", threshold=0.7)
    assert (result.clusters, [zero.before for zero in result.zeros]) == ([], [5])


def test_zeros_keep_their_places_and_chains_across_the_parts_of_a_long_text():
    sentence = "x " * 47
    result = predict(".".join([f"Marta {sentence}", f"Llegó {sentence}", "Vamos"] * 90))
    assert result.analysis.parts and len(result.zeros) == 180
    for zero in result.zeros:
        if result.words[zero.before] == "Vamos":
            assert (zero.cluster, zero.first_zero) == (None, 98)
        else:
            assert result.clusters[zero.cluster] == [(zero.before - 49,) * 2]


@pytest.fixture
def annotated(monkeypatch, tmp_path):
    def annotate(name, linker):
        monkeypatch.setattr(answering, "_resolver", lambda job: Resolver(linker, rules=False))
        run("annotate", KEY, "--model", "en", "--device", "cpu", "-o", tmp_path / name)
        return tmp_path / name

    return annotate


@pytest.mark.parametrize("name", ["out.conllu", "out.jsonl"])
def test_the_keys_own_zeros_come_back_with_a_full_score(annotated, name):
    scores = json.loads(run("score", KEY, annotated(name, KeyLinker()), "--json"))
    assert scores["conll"] == 1


def test_udapi_reads_each_written_zero_with_its_parent(annotated):
    document = udapi.Document()
    document.from_conllu_string(annotated("out.conllu", KeyLinker()).read_text("utf-8"))
    zeros = [mention.head for mention in document.coref_mentions if mention.head.is_empty()]
    parents = [zero.deps[0]["parent"].form for zero in zeros]
    assert len(parents) == 10 and parents[:4] == ["pintó", "volvió", "flotaba", "quería"]


def test_the_inputs_empty_nodes_never_reach_the_output(annotated):
    output = annotated("out.conllu", VerbsLinker())
    assert not any(s.empty_nodes for one in corpora.read(output) for s in one.sentences)
    document = Document.from_words([["a"]])
    document = replace(document, tokens=(Token("a", deps="0:root|1.1:nsubj"),))
    assert with_zeros(document, []).tokens[0].deps == "0:root"


@pytest.mark.parametrize(
    ("deps", "expected"),
    [
        (None, "2:obj"),
        ("2.1:nsubj", "2:obj"),
        ("2.1:nsubj|3:nsubj", "2:obj"),
        ("2:obj:de|3:nsubj", "2:obj:de|3:nsubj"),
    ],
)
def test_the_tree_keeps_the_enhanced_graph_connected(deps, expected):
    tokens = (Token("a", parent=2, deprel="obj", deps=deps),)
    document = replace(Document.from_words([["a"]]), tokens=tokens)
    assert with_zeros(document, []).tokens[0].deps == expected


def test_a_response_can_be_scored_without_zeros(tmp_path):
    response = tmp_path / "written.conll"
    run("convert", KEY, response)
    arguments = ("score", KEY, response, "--singletons", "drop")
    assert json.loads(run(*arguments, "--json"))["muc"]["recall"] == pytest.approx(3 / 12)
    assert json.loads(run(*arguments, "--json", "--no-zeros"))["conll"] == 1
    assert "singletons drop, no zeros" in run(*arguments, "--no-zeros")


@pytest.mark.parametrize(
    "zeros",
    [
        7,
        [7],
        [{}],
        [{"before": 2}],
        [{"before": True}],
        [{"before": 1, "cluster": 1}],
        [{"before": 1, "cluster": -1}],
        [{"before": 1, "first_zero": []}],
        [{"before": 1}, {"before": 1}],
    ],
)
def test_misshapen_zeros_get_one_clear_error(tmp_path, zeros):
    path = tmp_path / "a.jsonl"
    path.write_text(json.dumps({"document": ["a", "b"], "clusters": [[[0, 0]]], "zeros": zeros}))
    with pytest.raises(CorefZooError, match='"zeros" is misshapen'):
        list(corpora.read(path))
