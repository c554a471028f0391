from benchmarks.contrast import read_case
from benchmarks.examples import examples, faults
from coref_zoo.inference.resolver import Resolver
from coref_zoo.lang import known_languages
from tests.server.helpers import FakeLinker


def test_the_checked_examples_are_those_of_the_page():
    shown = {one.code: one.example for one in known_languages() if one.example}
    assert {case.kind: case.text for case, _ in examples()} == shown


def test_wrong_chains_and_a_wrong_text_are_named():
    result = Resolver(FakeLinker()).predict("Nora met Ida. She waved.")
    right = read_case("en\t[Nora]1 met [Ida]2. [She]1 waved.")
    other = read_case("en\t[Nora]1 met [Ida]2. [She]2 waved.")
    assert faults(right, "Nora met Ida. Nora waved.", result) == []
    assert faults(other, "Nora met Ida. Ida waved.", result) == [
        "its chains are Nora / She",
        "it resolves to Nora met Ida. Nora waved.",
    ]
