"""udapi, on which the official CorefUD scorer is built, reads our files as we mean them."""

from dataclasses import replace
from itertools import islice

import pytest
import udapi
from hypothesis import given, settings

from coref_zoo import formats
from coref_zoo.corpora import read
from coref_zoo.document import Document, Mention
from coref_zoo.formats.omissions import PAST_A_SENTENCE
from coref_zoo.text.tokenization import tokenize
from tests.formats.helpers import clusters_of, conllu, dump, load
from tests.formats.test_properties import documents


def through_udapi(folder, found):
    """The file as udapi reads it, and what writing it lost."""
    text, lost = dump(found, "corefud")
    (folder / "out.conllu").write_text(text, "utf-8")
    parsed = udapi.Document(str(folder / "out.conllu"))
    assert parsed.coref_entities is not None  # this is what parses the mentions
    return parsed, lost


def count_mentions(found):
    return sum(len(chain) for document in found for chain in document.chains)


@settings(max_examples=25)
@given(document=documents())
def test_udapi_finds_the_chains_that_we_find(tmp_path_factory, document):
    folder = tmp_path_factory.mktemp("udapi")
    parsed, _ = through_udapi(folder, [document])
    places = {node: place for place, node in enumerate(parsed.nodes)}
    chains = [
        sorted((places[m.words[0]], places[m.words[-1]]) for m in entity.mentions)
        for entity in parsed.coref_entities
    ]
    assert sorted(chains) == clusters_of(next(formats.read(folder / "out.conllu")))


def test_raw_text_gives_no_warning_and_reads_back_without_a_tree(tmp_path, caplog):
    document = tokenize("Nora won. She smiled.", "en").with_clusters([[(0, 0), (3, 3)]])
    parsed, _ = through_udapi(tmp_path, [document])
    assert [m.head.form for m in parsed.coref_mentions] == ["Nora", "She"] and not caplog.text
    assert all(node.parent.is_root() for node in parsed.nodes)
    assert {t.parent for t in next(formats.read(tmp_path / "out.conllu")).tokens} == {None}


@pytest.mark.parametrize("heads, words", [((), ["b"]), ((3,), ["c", "d"])])
def test_a_mention_is_cut_to_its_heads_sentence_and_counted(tmp_path, heads, words):
    document = Document.from_words([["a", "b"], ["c", "d"]])
    parsed, lost = through_udapi(tmp_path, [replace(document, chains=((Mention(1, 3, heads),),))])
    assert [[word.form for word in m.words] for m in parsed.coref_mentions] == [words]
    assert lost == {PAST_A_SENTENCE: 1}


@pytest.mark.parametrize("step", [1, -1])
def test_corpora_with_different_fields_share_one_declaration(tmp_path, step):
    first = "# global.Entity = GRP-etype-infstat\n" + conllu("(1-place-new", "1)", name="a")
    second = "# global.Entity = eid-etype-head-other\n" + conllu("(e1--2-k:v", "e1)", name="b")
    found = [*load(tmp_path, first), *load(tmp_path, second)][::step]
    parsed, _ = through_udapi(tmp_path, found)
    a, b = parsed.coref_mentions[::step]
    assert (a.entity.etype, a.other["infstat"], b.head.form, b.other["k"]) == (
        "place",
        "new",
        "w2",
        "v",
    )
    lines = (tmp_path / "out.conllu").read_text().splitlines()
    (declaration,) = {line for line in lines if line.startswith("# global.Entity")}
    assert declaration.startswith("# global.Entity = eid-etype-head-other")


def test_every_fixture_in_one_file(fixtures, tmp_path):
    found = list(formats.read(fixtures / "formats"))
    assert len(through_udapi(tmp_path, found)[0].coref_mentions) == count_mentions(found)


def test_real_corpora_in_one_file(corpora, samples, tmp_path):
    names = ["ontogum:dev", "litbank:dev", "rucoco:dev", samples / "gum", samples / "rucor-corefud"]
    found = [document for name in names for document in islice(read(name), 1)]
    assert len(through_udapi(tmp_path, found)[0].coref_mentions) == count_mentions(found)
