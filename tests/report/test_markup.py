import io
from collections import defaultdict
from xml.etree import ElementTree

from hypothesis import given
from hypothesis import strategies as st

from coref_zoo.document import Node
from coref_zoo.report import write_page
from coref_zoo.report.layout import Layout, Mark
from coref_zoo.report.markup import DEEPEST, html_rows
from tests.scoring.helpers import document, with_empty_nodes, zero

LETTERS = "abcdefghij"
spans = st.tuples(st.integers(0, 9), st.integers(0, 9)).map(sorted)


def parsed(rows):
    return [ElementTree.fromstring(f"<row>{row}</row>") for row in rows]


def depth(element):
    return max((1 + depth(child) for child in element), default=0)


@given(st.lists(spans, max_size=8), st.sets(st.integers(1, 9), max_size=3))
def test_each_mention_covers_its_words_however_mentions_and_rows_cross(mentions, starts):
    story = document([[span] for span in mentions], " ".join(LETTERS))
    marks = [Mark(chain[0], number) for number, chain in enumerate(story.chains)]
    rows = parsed(html_rows(Layout(story, marks), sorted(starts)))
    assert " ".join("".join(row.itertext()) for row in rows) == " ".join(LETTERS)
    covered, brackets = defaultdict(str), defaultdict(str)
    for span in (span for row in rows for span in row.iter("span")):
        number = int(span.get("data-chain"))
        covered[number] += "".join(span.itertext()).replace(" ", "")
        brackets[number] += "[" * ("cz-rest" not in span.get("class"))
        brackets[number] += "]" * len(span.findall("sub"))
    assert covered == {n: LETTERS[a : b + 1] for n, (a, b) in enumerate(mentions)}
    assert brackets == dict.fromkeys(covered, "[]")


def test_a_thousand_crossing_mentions_stay_shallow_and_small():
    story = document([[(i, i + 1000)] for i in range(1000)], "w " * 2000)
    (row,) = parsed(html_rows(Layout(story)))
    assert depth(row) <= DEEPEST + 2
    assert len(list(row.iter("sub"))) == 1000
    assert len(list(row.iter("span"))) < 3000


def test_a_zero_stays_in_the_row_of_its_sentence():
    nodes = [Node(0, 1, 1), Node(1, 0, 1)]
    story = document([[zero(node, 0) for node in nodes]], "a | b")
    rows = parsed(html_rows(Layout(with_empty_nodes(story, dict.fromkeys(nodes))), [1, 5]))
    assert ["".join(row.itertext()) for row in rows] == ["a ∅", "∅ b", ""]


def test_a_page_is_written_while_its_documents_come():
    stream = io.StringIO()

    def documents():
        yield document([], "earlier")
        assert "earlier" in stream.getvalue()
        yield document([], "later", id="half \ud800")

    write_page(documents(), stream)
    assert b"half \\ud800" in stream.getvalue().encode()
