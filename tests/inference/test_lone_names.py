import pytest

from coref_zoo import CorefZooError
from coref_zoo.inference.decisions import Decision
from coref_zoo.inference.inputs import row_as_input
from coref_zoo.inference.resolver import Resolver
from tests.rules.stories import NaiveLinker

TEXT = "Ida Berg met Mayor Tom Lund at the gate of the Bank of England. She left."
OFFERED = ["Ida Berg", "Berg", "Mayor Tom Lund", "Tom Lund", "Lund", "the gate", "England"]


class Offering(NaiveLinker):
    """Offers each of the phrases as a mention, and links `She` to the first."""

    def _decide(self, words):
        spans = sorted(
            (start, start + len(name) - 1)
            for name in self.names
            for start in range(len(words))
            if words[start : start + len(name)] == name
        )
        decisions = [Decision(span, None, 2.0, False) for span in spans]
        she = [Decision((n, n), spans[0], 2.0, False) for n, w in enumerate(words) if w == "She"]
        return decisions + she, {}


def clusters(inputs, offered, language="en", **settings):
    result = Resolver(Offering(offered, language), **settings).predict(inputs)
    return [[m.text for m in result.mentions if m.cluster == e.cluster] for e in result.entities]


def test_each_name_is_kept_once_and_whole_and_nothing_else_is():
    found = clusters(TEXT, [*OFFERED, "the Bank of England"], names=True)
    assert found == [["Ida Berg", "She"], ["Mayor Tom Lund"], ["the Bank of England"]]


def test_a_list_gives_its_members():
    found = clusters(
        "We saw Tom Lund and Eva Holm.", ["Tom Lund and Eva Holm", "and Eva Holm"], names=True
    )
    assert found == [["Tom Lund"], ["Eva Holm"]]


def test_a_language_with_no_reader_of_its_own_goes_by_capitals():
    found = clusters("Ayer vimos a Ida Berg en casa.", ["Ida Berg", "casa"], "es", names=True)
    assert found == [["Ida Berg"]]


def test_the_input_overrides_the_resolver():
    assert len(clusters(TEXT, OFFERED)) == 1
    assert len(clusters({"text": TEXT, "names": True}, OFFERED)) == 3
    assert len(clusters({"text": TEXT, "names": False}, OFFERED, names=True)) == 1


def test_a_wrong_value_is_refused_but_a_table_may_have_such_a_column():
    with pytest.raises(CorefZooError, match="`names` is"):
        clusters({"text": TEXT, "names": ["Ida"]}, OFFERED)
    with pytest.raises(CorefZooError, match="`names` is"):
        clusters(TEXT, OFFERED, names="no")
    assert row_as_input({"text": "Hi", "names": "Ida"})["meta"] == {"names": "Ida"}
