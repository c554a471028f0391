import pytest

from coref_zoo.document import Mention
from coref_zoo.report.analysis import Analysis
from coref_zoo.scoring.alignment import align
from tests.scoring.helpers import annotated, document


def analyse(key, response, match="exact"):
    analysis = Analysis()
    analysis.add(align(key, response, match=match, singletons="keep"))
    return analysis, {kind: dict(+outcomes) for kind, outcomes in analysis.links.items()}


@pytest.mark.parametrize(
    ("response", "expected"),
    [
        ([[4, 0, 2], [1, 3]], {"correct": 3}),
        ([[0, 2], [4], [1, 3]], {"correct": 2, "false new": 1}),
        ([[0, 4], [1, 3]], {"correct": 2, "false new": 1, "undetected": 1}),
        ([[0, 2], [1, 3, 4]], {"correct": 2, "wrong link": 1}),
        ([[0, 2, 4, 7], [1, 3]], {"correct": 3, "false anaphor": 1}),
        ([[0, 1, 2, 3, 4]], {"false anaphor": 1, "wrong link": 3}),
    ],
)
def test_link_errors(response, expected):
    _, links = analyse(document([[0, 2, 4], [1, 3]]), document(response))
    assert links == {"untagged": expected}


def test_near_matches_in_another_order_are_no_link_error():
    key = document([[Mention(0, 5, (5,)), Mention(2, 3, (3,))]])
    _, links = analyse(key, document([[Mention(5, 5, (5,)), Mention(2, 3, (3,))]]), "head")
    assert links == {"untagged": {"correct": 1}}


@pytest.mark.parametrize(
    "tags",
    [{"upos": "PROPN VERB PRON NOUN PROPN VERB"}, {"xpos": "NNP VBD PRP$ NN NNP VBD"}],
)
def test_kinds_come_from_the_tag_of_the_head_in_the_key(tags):
    text = "Ida fed her cat Tom purred"
    key = document([[0, 2], [1, (2, 3), 4]], text)
    key = annotated(key, **{name: values.split() for name, values in tags.items()})
    _, links = analyse(key, document([[0, 2, 4, 5], [(2, 3)]], text))
    assert links == {
        "pronoun": {"correct": 1},
        "noun": {"false new": 1},
        "name": {"wrong link": 1},
        "other": {"false anaphor": 1},
    }


def test_recall_by_width():
    spans = [(0, width - 1) for width in (1, 10, 11, 15, 16, 30, 31)]
    analysis, _ = analyse(document([[*spans, 7]], "w " * 40), document([spans[::2]], "w " * 40))
    assert analysis.mentions == {"1": 2, "10": 1, "11–15": 2, "16–30": 2, "31+": 1}
    assert +analysis.found == {"1": 1, "11–15": 1, "16–30": 1, "31+": 1}
