"""Choosing rules, what they tell of their links, and adding one."""

import pickle
import re

import pytest
import spacy

from coref_zoo import CorefZooError
from coref_zoo.inference.resolver import Resolver
from coref_zoo.integrations import spacy_component
from coref_zoo.rules import Link, Rule, chosen_rules, register_rule, registry
from tests.rules.stories import NaiveLinker

STORY = '"I am tired," said Ann. "I am not," said Bob.'
PRECISION = {rule.name: rule.precision for rule in chosen_rules()}


def sources(inputs, **settings):
    result = Resolver(NaiveLinker(["Ann", "Bob"]), **settings).predict(inputs)
    return {mention.source for mention in result.mentions}


@pytest.fixture
def own_rules(monkeypatch):
    monkeypatch.setattr(registry, "_rules", chosen_rules())


def test_a_rules_link_has_its_name_and_precision_and_the_models_links_keep_their_own():
    result = Resolver(NaiveLinker(["Ann", "Bob"], log_odds=0.0)).predict(STORY + " He left.")
    by_rule = ("quoted_i", PRECISION["quoted_i"])
    assert [(m.text, m.source, m.probability) for m in result.mentions] == [
        ("I", "model", 0.5),
        ("Ann", *by_rule),
        ("I", *by_rule),
        ("Bob", *by_rule),
        ("He", "model", 0.5),
    ]
    assert result.to_json()["mentions"][1]["source"] == result.to_records()[1]["source"]
    assert pickle.loads(pickle.dumps(result)).to_json() == result.to_json()


@pytest.mark.parametrize(
    ("choice", "applies"),
    [(True, True), (False, False), ([], False), (["speaker"], False), (["quoted_i"], True)],
)
def test_rules_are_chosen_by_the_input_or_else_by_the_resolver(choice, applies):
    assert ("quoted_i" in sources(STORY, rules=choice)) == applies
    assert ("quoted_i" in sources({"text": STORY, "rules": None}, rules=choice)) == applies
    assert ("quoted_i" in sources({"text": STORY, "rules": choice}, rules=not applies)) == applies


@pytest.mark.parametrize("bad", ["speaker", ["speaker", "nope"], [["speaker"]], 0, {"speaker": 1}])
def test_a_wrong_choice_is_told_the_names(bad):
    with pytest.raises(CorefZooError, match="true, false, or a list.*quoted_i"):
        sources({"text": STORY, "rules": bad})
    with pytest.raises(CorefZooError, match="quoted_i"):
        Resolver(NaiveLinker([]), rules=bad)


def test_rules_keep_their_order_whatever_the_order_of_the_names():
    assert chosen_rules(list(PRECISION)[::-1]) == chosen_rules()


def test_a_threshold_cuts_a_rules_link_by_its_precision():
    linker = NaiveLinker(["Ann", "Bob"])
    kept, cut = (
        Resolver(linker, threshold=PRECISION["quoted_i"] + step).predict(STORY).clusters
        for step in (0, 0.01)
    )
    assert len(kept) == 2 and not cut


@pytest.mark.parametrize(("rules", "expected"), [(True, "quoted_i"), (False, "model")])
def test_spacy_takes_the_choice_and_tells_the_sources(rules, expected, monkeypatch):
    def load(model, device, **settings):
        return Resolver(NaiveLinker(["Ann", "Bob"]), **settings)

    monkeypatch.setattr(spacy_component, "load", load)
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_zoo", config={"rules": rules})
    assert nlp(STORY).spans["coref_clusters_1"].attrs["sources"] == ["model", expected]


def add_tired(analysis, links):
    tired = analysis.document.words.index("tired")
    return [*links, Link((tired, tired), links[0].span)]


def test_a_registered_rule_is_applied_but_adds_no_mention_to_given_ones(own_rules):
    register_rule(Rule("tired", "Joins `tired` to the first mention.", 0.25, add_tired))
    assert sources(STORY) == {"model", "quoted_i", "tired"}
    given = {"document": ["Ann", "said", "she", "was", "tired"], "mentions": [[0, 0], [2, 2]]}
    assert sources(given) == {"model"}


@pytest.mark.parametrize(
    "added", [Link((2, 2), (6, 6)), Link((3, 3), (2, 2)), Link((1, 1), None), Link((99, 99), None)]
)
def test_a_rule_that_breaks_the_links_is_named(added, own_rules):
    register_rule(Rule("broken", "Adds a bad link.", 0.5, lambda analysis, links: [*links, added]))
    with pytest.raises(CorefZooError, match="rule broken"):
        sources(STORY)


@pytest.mark.parametrize(("name", "precision"), [("model", 0.5), ("speaker", 0.5), ("mine", 75)])
def test_a_taken_name_or_a_wrong_precision_is_refused(name, precision, own_rules):
    with pytest.raises(CorefZooError, match=name):
        register_rule(Rule(name, "Does nothing.", precision, lambda analysis, links: links))


def test_the_docs_list_each_rule_with_its_sentence_and_precision(fixtures):
    page = (fixtures.parent / "docs" / "rules.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+)` \| (.+\.) \| [\d,]+ \| ([\d.]+) \|$", page, re.MULTILINE)
    assert rows == [(r.name, r.description, f"{r.precision:.2f}") for r in chosen_rules()]
