"""Any chains, spelled as other programs spell them, are read back from each read-only format."""

import json
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scaling import write_rucoco, write_rucor
from coref_zoo import formats
from coref_zoo.document import Document
from tests.formats.helpers import clusters_of, load

WORDS = st.sampled_from(["Нора", "дом", "её", "Ida", "7", "x"])


@st.composite
def documents(draw):
    """No mention leaves its sentence, and none is in two chains."""
    sentences = draw(st.lists(st.lists(WORDS, min_size=1, max_size=4), min_size=1, max_size=3))
    document = Document.from_words(sentences)
    spans = [
        (a, b) for s in document.sentences for a in range(s.start, s.stop) for b in range(a, s.stop)
    ]
    owners = draw(st.dictionaries(st.sampled_from(spans), st.integers(0, 2), min_size=1))
    return document.with_clusters(
        [sorted(span for span in owners if owners[span] == n) for n in set(owners.values())]
    )


def sentences_of(document):
    return [document.words[sentence.start : sentence.stop] for sentence in document.sentences]


def in_sentence(document, first, last):
    number = document.sentence_of(first)
    return number, first - document.sentence_starts[number], last - document.sentence_starts[number]


def flat(document):
    return {"tokens": document.words, "clusters": document.clusters()}


def preco(document):
    chains = ([in_sentence(document, *span) for span in one] for one in document.clusters())
    clusters = [[(number, a, b + 1) for number, a, b in chain] for chain in chains]
    return {"sentences": sentences_of(document), "mention_clusters": clusters}


def word_level(document):
    clusters = [[(a, b + 1) for a, b in one] for one in document.clusters()]
    return {"cased_words": document.words, "span_clusters": clusters}


def hub(document):
    sentences = [{"words": words, "coref_spans": []} for words in sentences_of(document)]
    for chain, cluster in enumerate(document.clusters()):
        for number, first, last in (in_sentence(document, *span) for span in cluster):
            sentences[number]["coref_spans"].append((chain, first, last))
    return {"sentences": sentences}


def word_pieces(document):
    pieces = [piece for w in document.words for piece in (w[0], *(f"##{c}" for c in w[1:]))]
    starts = list(accumulate(map(len, document.words), initial=1))
    clusters = [[(starts[a], starts[b + 1] - 1) for a, b in one] for one in document.clusters()]
    return {"sentences": [["[CLS]", *pieces, "[SEP]"]], "clusters": clusters}


def raw_text(document):
    starts = list(accumulate((len(word) + 1 for word in document.words), initial=0))
    clusters = [[(starts[a], starts[b + 1] - 1) for a, b in one] for one in document.clusters()]
    return {"text": " ".join(document.words), "clusters": clusters}


@pytest.mark.parametrize("layout", [flat, preco, word_level, hub, word_pieces, raw_text])
@given(document=documents())
def test_json_layouts(tmp_path_factory, layout, document):
    (copy,) = load(tmp_path_factory.mktemp("json"), json.dumps(layout(document)), language="ru")
    assert (copy.words, clusters_of(copy)) == (document.words, clusters_of(document))


@pytest.mark.parametrize("write", [write_rucor, write_rucoco])
@given(document=documents())
def test_russian_corpora(tmp_path_factory, write, document):
    write(document, path := tmp_path_factory.mktemp("corpus") / "data")
    (copy,) = formats.read(path)
    assert (copy.words, clusters_of(copy)) == (document.words, clusters_of(document))


@given(st.lists(WORDS, min_size=6, max_size=6), st.permutations(range(6)), st.booleans())
def test_gap(tmp_path_factory, words, order, is_a):
    pronoun, a, b = (f"{words[n]}\t{len(' '.join([*words[:n], '']))}" for n in order[:3])
    text = (
        "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\n"
        f"1\t{' '.join(words)}\t{pronoun}\t{a}\t{is_a}\t{b}\t{not is_a}\n"
    )
    (copy,) = load(tmp_path_factory.mktemp("gap"), text)
    linked = sorted((order[0], order[1 if is_a else 2]))
    assert (copy.words, clusters_of(copy)) == (words, [[(n, n) for n in linked]])
