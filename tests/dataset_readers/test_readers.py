from dataclasses import replace

import pytest
from allennlp.data import DatasetReader, Vocabulary

import coref_zoo.plugin  # noqa: F401
from coref_zoo.dataset_readers.fields import language_of
from coref_zoo.dataset_readers.passage import Gold
from coref_zoo.document import Document, Mention
from coref_zoo.errors import CorefZooError
from coref_zoo.formats import write
from tests.helpers import ENGLISH, RUSSIAN

PATHS = {"conll2012": ENGLISH, "corefud": "fixtures/corpora/english.conllu", "rucor": RUSSIAN}


def read(path, name="coref_zoo", **settings):
    return list(DatasetReader.by_name(name)(**settings).read(path))


@pytest.mark.parametrize("name", PATHS)
def test_the_general_reader_agrees_with_each_formats_own(name):
    own, general = read(PATHS[name], name), read(PATHS[name])
    assert [i["gold"].metadata for i in own] == [i["gold"].metadata for i in general]
    assert all(
        i["gold"].metadata.chain_of and not i["passage"].metadata.document.chains for i in own
    )
    assert language_of(Vocabulary.from_instances(own)) == ("ru" if name == "rucor" else "en")


def test_the_language_can_be_set():
    assert language_of(Vocabulary.from_instances(read(ENGLISH, language="de"))) == "de"


def test_held_out_documents_are_not_trained_on(caplog):
    caplog.set_level("INFO")
    rest, held = (
        {i["gold"].metadata.document.id for i in read({"path": "sample:train", "part": part})}
        for part in ("rest", "held_out")
    )
    assert (len(rest), len(held), rest & held) == (33, 3, set())
    assert "a tenth of sample:train is held out" in caplog.text


def test_mentions_that_spans_cannot_express_are_counted(caplog):
    caplog.set_level("INFO")
    gold = read("fixtures/formats/barco.conllu")[0]["gold"].metadata
    assert list(gold.chain_of) == [(0, 0), (3, 5), (7, 9)]  # the last is "Velas ... blancas"
    assert "1 discontinuous mentions are learned as their extents" in caplog.text
    assert "1 mentions are zeros" in caplog.text


def test_an_extent_does_not_join_its_chain_to_another_that_has_the_span():
    document = Document.from_words([["Nora", "and", "Tom", "Roe", "she"]])
    gapped = Mention(0, 3, nodes=(document.node_of(0), document.node_of(3)))
    chains = ((gapped, Mention(4, 4)), (Mention(0, 3),))
    assert Gold(replace(document, chains=chains)).chain_of == {(0, 3): 1, (4, 4): 0}


def test_data_without_chains_is_an_error_not_a_score_of_zero(tmp_path):
    write([Document.from_words([["Snow", "fell"]])], tmp_path / "bare.conll")
    with pytest.raises(CorefZooError, match="marks no mentions"):
        read(tmp_path / "bare.conll")
