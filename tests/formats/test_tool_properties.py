"""Any text and chains go through each annotation tool's format and back."""

import json
import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo import formats
from coref_zoo.document import Document, Sentence, Token
from coref_zoo.errors import FormatError
from coref_zoo.formats.table import TOOL_FORMATS
from tests.formats import test_brat, test_label_studio, test_webanno
from tests.formats.helpers import save
from tests.formats.test_properties import damage

WORDS = st.sampled_from(["Nora", "Ян", "😀", "e\u0301", "#Text=", "T1", *'\\_|*[];"n.', "->"])
GAPS = st.sampled_from(["", " ", "  ", "\n", "\r\n", "\r\n\r\n", "\r", "\t", "\xa0", "\u2028"])


@st.composite
def documents(draw):
    text, tokens = draw(GAPS), []
    for word, gap in draw(st.lists(st.tuples(WORDS, GAPS), min_size=1, max_size=8)):
        tokens.append(Token(word, chars=(len(text), len(text) + len(word))))
        text += word + gap
    index = st.integers(0, len(tokens) - 1)
    starts = sorted({0, *draw(st.lists(index, max_size=2))})
    sentences = tuple(map(Sentence, starts, [*starts[1:], len(tokens)]))
    span = st.tuples(index, index).map(sorted).map(tuple)
    clusters = draw(st.lists(st.lists(span, min_size=1, max_size=3), min_size=1, max_size=3))
    return Document("story", tuple(tokens), sentences, text=text).with_clusters(clusters)


def places_of(document):
    chars = [token.chars for token in document.tokens]
    return sorted(sorted((chars[a][0], chars[b][1]) for a, b in c) for c in document.clusters())


@pytest.mark.parametrize("format", TOOL_FORMATS)
@given(document=documents())
def test_write_then_read_keeps_the_text_and_the_chains(tmp_path_factory, format, document):
    path = tmp_path_factory.mktemp("tool") / "out"
    formats.write([document], path, format=format)
    (copy,) = formats.read(path, language="ru")
    assert (copy.id, places_of(copy)) == (document.id, places_of(document))
    if format == "webanno":  # it keeps the words, and only the length of what parts sentences
        assert [t.chars for t in copy.tokens] == [t.chars for t in document.tokens]
        assert copy.sentence_starts == document.sentence_starts
        assert copy.text.split() == document.text.split()
    else:
        assert copy.text == document.text


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.ann", test_brat.SPANS + test_brat.LINK + "*\tEquiv T2 T4\n"),
        ("a.tsv", test_webanno.RELATIONS),
        ("a.tsv", test_webanno.CHAINS),
        ("a.json", json.dumps([test_label_studio.task()], indent=1)),
    ],
    ids=["brat", "relations", "chains", "label-studio"],
)
def test_damage_gives_our_error_or_documents(tmp_path, name, text):
    save(tmp_path, test_brat.TEXT, "a.txt")
    rng, outcomes = random.Random(text), set()
    for trial in range(200):
        path = save(tmp_path, damage(text.encode(), rng), name)
        try:
            list(formats.read(path, skip_bad_mentions=trial % 2 == 0, language="ru"))
        except FormatError as error:
            assert len(error.problem) < 500 and "\n" not in error.problem
            outcomes.add("refused")
        else:
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize("format", TOOL_FORMATS)
def test_what_a_tool_cannot_hold_is_counted(fixtures, format):
    document, _ = formats.read(fixtures / "formats/barco.conllu")
    writer = formats.Writer(format)
    writer.dump(replace(document, genre="fiction"))
    expected = {"discontinuous or zero mentions": 2, "genres": 1, "words' speakers": 7}
    assert expected.items() <= writer.losses.items()
