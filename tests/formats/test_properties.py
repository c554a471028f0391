"""Writing then reading is the identity, and no damage gives a traceback."""

import random
import shutil
from dataclasses import replace
from itertools import accumulate, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from coref_zoo import formats
from coref_zoo.document import Document, Mention, Node, Sentence, Token
from coref_zoo.errors import FormatError
from coref_zoo.formats.omissions import CROSSING
from tests.formats.helpers import chains_of, clusters_of, dump, load

WRITABLE = ["conll2012", "corefud", "jsonlines"]
WORDS = st.text("aЯ1#_-*|()=\"'\\<&😀", min_size=1, max_size=3)


@st.composite
def documents(draw):
    lengths = draw(st.lists(st.integers(1, 4), min_size=1, max_size=3))
    size = sum(lengths)
    token = st.builds(Token, WORDS, speaker=st.sampled_from([None, "Ann", "Ян"]))
    span = st.lists(st.integers(0, size - 1), min_size=2, max_size=2).map(sorted).map(tuple)
    return Document(
        draw(WORDS),
        tuple(draw(st.lists(token, min_size=size, max_size=size))),
        tuple(Sentence(*bounds) for bounds in pairwise(accumulate(lengths, initial=0))),
    ).with_clusters(draw(st.lists(st.lists(span, min_size=1, max_size=4), max_size=3)))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


def spans(document):
    return [span for cluster in document.clusters() for span in cluster]


@pytest.mark.parametrize("format", WRITABLE)
@given(document=documents())
def test_write_then_read_is_the_identity(folder, format, document):
    if format == "corefud":
        inside = [
            [(a, b) for a, b in cluster if document.sentence_of(a) == document.sentence_of(b)]
            for cluster in document.clusters()
        ]
        document = document.with_clusters([cluster for cluster in inside if cluster])
    text, lost = dump([document], format)
    (copy,) = load(folder, text)
    assert (copy.id, copy.tokens) == (document.id, document.tokens)
    assert copy.sentence_starts == document.sentence_starts
    crosses = any(
        a < c <= b - (format == "corefud") and b < d
        for cluster in document.clusters()
        for a, b in cluster
        for c, d in cluster
    )
    if crosses and format != "jsonlines":
        assert set(spans(copy)) <= set(spans(document))
        assert lost == {CROSSING: len(spans(document)) - len(spans(copy))}
    else:
        assert (clusters_of(copy), lost) == (clusters_of(document), {})


NODES = [Node(0, 0, 1), Node(0, 1), Node(0, 2), Node(0, 2, 1), Node(0, 2, 2), Node(0, 3)]
NODES += [Node(0, 4), Node(0, 5)]


@given(st.lists(st.lists(st.sampled_from(NODES), min_size=1, unique=True), min_size=1, max_size=4))
def test_any_sets_of_nodes_are_kept_or_counted(folder, sets):
    """Each list is a mention, headed by its first item. All are in one chain."""
    empty = tuple((node.word, node.sub, Token("_")) for node in NODES if node.sub)
    document = Document("d", (Token("w"),) * 5, (Sentence(0, 5, empty_nodes=empty),))
    chain = tuple(
        Mention(0, 4, () if head.sub else (head.word - 1,), nodes, head if head.sub else None)
        for head, nodes in ((nodes[0], tuple(sorted(nodes))) for nodes in sets)
    )
    text, lost = dump([replace(document, chains=(chain,))], "corefud")
    (copy,) = load(folder, text)
    found = [(nodes_of(copy, m), m.heads, m.zero_head) for c in copy.chains for m in c]
    assert set(found) <= {(m.nodes, m.heads, m.zero_head) for m in chain}
    assert len(found) + lost.get(CROSSING, 0) == len(chain)
    again, lost = dump([copy], "corefud")
    assert (chains_of(load(folder, again)[0]), lost) == (chains_of(copy), {})


def damage(data, rng):
    pieces = [b"", b"\n", b"\t", b" ", b"\xff", b"\0", b"9" * 5000, "²".encode(), b"null"]
    pieces += [bytes([byte]) for byte in b'()[]{}|-_.#=/",019']
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        lines = data.splitlines(keepends=True)
        moved = rng.choice(lines or [b""])
        data = rng.choice(
            [data[:at], data.replace(moved, b"", 1), data[:at] + moved + data[at:]]
            + [data[:at] + rng.choice(pieces) + data[at + rng.randrange(3) :]] * 6
        )
    return data


@pytest.mark.parametrize(
    "name",
    ["call.conll", "barco.conllu", "lee.jsonl", "mayak.json", "pairs.tsv"]
    + ["rucor/Tokens.txt", "rucor/Groups.txt"],
)
def test_damage_gives_our_error_or_documents_that_can_be_written(fixtures, tmp_path, name):
    path = shutil.copytree(fixtures / "formats", tmp_path / "formats") / name
    original, rng, outcomes = path.read_bytes(), random.Random(name), set()
    for trial in range(150):
        path.write_bytes(damage(original, rng))
        try:
            found = list(formats.read(path, skip_bad_mentions=trial % 2 == 0))
        except FormatError as error:
            assert error.path.parent == path.parent and len(error.problem) < 400
            assert error.line or "no documents" in error.problem or "UTF" in error.problem
            outcomes.add("refused")
        else:
            outcomes.add("read")
            if any(document.tokens for document in found):
                copy = load(tmp_path, dump(found, WRITABLE[trial % 3])[0])
                assert sum(len(d.tokens) for d in copy) == sum(len(d.tokens) for d in found)
    assert outcomes == {"read", "refused"}


def nodes_of(document, mention):
    """Every word and empty node of a mention of a one-sentence document."""
    first, last = document.node_of(mention.start), document.node_of(mention.end)
    return mention.nodes or tuple(node for node in sorted(NODES) if first <= node <= last)
