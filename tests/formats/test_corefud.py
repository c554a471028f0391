from dataclasses import replace

import conllu as oracle
import pytest

from coref_zoo import formats
from coref_zoo.document import Document, Mention, Node, Sentence, Token
from coref_zoo.formats import limits
from tests.formats.helpers import chains_of, clusters_of, conllu, dump, load, refusal


@pytest.fixture
def barco(fixtures):
    return fixtures / "formats/barco.conllu"


def entities(text):
    return [(t["misc"] or {}).get("Entity") for sentence in oracle.parse(text) for t in sentence]


def test_words_heads_zeros_and_discontinuous_mentions(barco):
    document, _ = formats.read(barco)
    assert (document.id, document.genre, document.format) == ("barco", "fiction", "corefud")
    assert " ".join(document.words) == "Ana bajó de el barco viejo . Velas tenía blancas ."
    assert [t.speaker for t in document.tokens] == ["Inés"] * 7 + [None] * 4
    _, (ship, zero), (sails,) = document.chains
    assert ship == Mention(3, 5, (4,), fields=(("etype", "object"), ("other", "infstat:new")))
    assert (zero.nodes, zero.zero_head, zero.heads) == ((Node(1, 2, 1),), Node(1, 2, 1), ())
    assert (sails.span, sails.nodes, sails.heads) == ((7, 9), (Node(1, 1), Node(1, 3)), (7,))


def test_a_file_is_written_back_byte_for_byte(barco):
    assert dump(formats.read(barco), "corefud") == (barco.read_text("utf-8"), {})


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\t", "    "),
        lambda text: text.replace("\t", " "),
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace(" = ", "=").replace("# text=", "# text = "),
    ],
)
def test_other_spacing_reads_the_same(tmp_path, barco, change):
    assert load(tmp_path, change(barco.read_text("utf-8"))) == list(formats.read(barco))


def test_an_id_in_two_documents_is_two_chains_with_unique_ids(tmp_path):
    documents = load(tmp_path, conllu("(e1)", "(e1)", name="a") + conllu("(e1)", "(e2)", name="b"))
    assert [d.clusters() for d in documents] == [[[(0, 0), (1, 1)]], [[(0, 0)], [(1, 1)]]]
    assert entities(dump(documents, "corefud")[0]) == ["(e1)", "(e1)", "(e2)", "(e3)"]


def test_links_between_entities_follow_their_ids_or_go_with_them(barco):
    document, _ = formats.read(barco)
    assert "Bridge=e5<e6:part" in dump([document, document], "corefud")[0]
    text, lost = dump([document.with_clusters([[(0, 0)], [(1, 1)], [(2, 2)]])], "corefud")
    assert "Bridge" not in text and list(lost.values()) == [1]


def test_without_newdoc_a_file_is_one_document(tmp_path, caplog, monkeypatch):
    text = conllu("(e1)", "").removeprefix("# newdoc id = d\n") * 2
    (document,) = load(tmp_path, text)
    assert (document.id, document.named) == ("data", False) and not caplog.text
    assert document.clusters() == [[(0, 0), (2, 2)]]
    monkeypatch.setattr(limits, "UNMARKED_TOKENS", 3)
    load(tmp_path, text)
    assert "read as one document" in caplog.text


def test_new_mentions_take_their_heads_from_the_tree_and_other_columns_stay(barco):
    document, _ = formats.read(barco)
    text, _ = dump([document.with_clusters([[(3, 5), (0, 0)]])], "corefud")
    assert list(filter(None, entities(text))) == ["(e1--1)", "(e1--2", "e1)"]
    before = [line.split("\t")[:9] for line in barco.read_text("utf-8").splitlines()]
    after = [line.split("\t")[:9] for line in text.splitlines()]
    assert after == before[: len(after)]


def test_raw_text_gives_a_valid_file(tmp_path):
    spans = [(0, 3), (3, 5), (6, 10), (10, 11)]
    tokens = tuple(Token("Ida's aunt."[a:b], chars=(a, b)) for a, b in spans)
    document = Document("a/b", tokens, (Sentence(0, 4),)).with_clusters(
        [[(0, 0), (0, 1)], [(0, 2)]]
    )
    text, lost = dump([document], "corefud")
    (sentence,) = oracle.parse(text)
    assert (sentence.metadata["text"], sentence.metadata["sent_id"]) == ("Ida's aunt.", "a_b-1")
    assert entities(text) == ["(e2(e1(e1--1)", "e1)", "e2)", None]
    assert clusters_of(load(tmp_path, text)[0]) == clusters_of(document) and not lost


def test_mentions_of_a_chain_may_touch(tmp_path):
    documents = load(tmp_path, conllu("(e1", "e1)(e1", "e1)"))
    assert documents[0].clusters() == [[(0, 1), (1, 2)]]
    assert entities(dump(documents, "corefud")[0]) == ["(e1", "e1)(e1", "e1)"]


def test_interleaved_parts_are_counted_not_garbled(tmp_path):
    first, second = (Mention(i, i + 2, (i,), (Node(0, i + 1), Node(0, i + 3))) for i in (0, 1))
    document = Document.from_words([list("abcd")])
    text, lost = dump([replace(document, chains=((first, second),))], "corefud")
    assert chains_of(load(tmp_path, text)[0]) == chains_of(replace(document, chains=((second,),)))
    assert list(lost.values()) == [1]


def test_the_declaration_says_where_the_id_is(tmp_path):
    text = "# global.Entity = etype-GRP-identity\n" + conllu("(place-7-Stow-on-Wold", "7)")
    ((mention,),) = load(tmp_path, text)[0].chains
    assert mention == Mention(0, 1, fields=(("etype", "place"), ("identity", "Stow-on-Wold")))
    assert entities(dump(load(tmp_path, text), "corefud")[0])[0] == "(e7-place-2--Stow%2Don%2DWold"


@pytest.mark.parametrize(
    "entity, problem",
    [
        ("(e4", "never closes"),
        ("e4)", "closes no"),
        ("e4", "where brackets"),
        ("(e4--2)", "from 1 to 1"),
        ("(e4--x)", "from 1 to 1"),
        ("(e4[1/2])", "never comes"),
        ("(e4[2/2])", "no earlier part"),
    ],
)
def test_a_bad_mention_is_an_error_or_is_skipped_and_counted(tmp_path, caplog, entity, problem):
    text = conllu("(e1)", entity, "(e1)")
    line, message = refusal(tmp_path, text)
    assert line == 3 and problem in message
    assert load(tmp_path, text, skip_bad_mentions=True)[0].clusters() == [[(0, 0), (2, 2)]]
    assert "skipped 1 bad mention" in caplog.text


@pytest.mark.parametrize(
    "old, new, problem",
    [
        ("2\tw2\t_", "2\tw2", "10 columns"),
        ("2\tw2", "3\tw2", "where 2 must be"),
        ("2\tw2", "1.0\tw2", "out of order"),
        ("w2", "", "is empty"),
        ("w2\t_\t_\t_\t_\t_", "w2\t_\t_\t_\t_\t²", "HEAD"),
        ("w2\t_\t_\t_\t_\t_", "w2\t_\t_\t_\t_\t9", "ends at word 2"),
        ("Entity=(e2)", "ClusterId=c1|MentionSpan=2", "CorefUD 0.x"),
    ],
)
def test_a_bad_row_is_named(tmp_path, old, new, problem):
    line, message = refusal(tmp_path, conllu("(e1)", "(e2)").replace(old, new))
    assert line == 3 and problem in message
