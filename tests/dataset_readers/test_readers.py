import pytest
from allennlp.data import DatasetReader, Vocabulary

import coref_zoo.plugin  # noqa: F401
from coref_zoo.dataset_readers.fields import language_of
from coref_zoo.document import Document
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
    read("fixtures/formats/barco.conllu")
    assert "discontinuous or zero mentions are set aside" in caplog.text


def test_data_without_chains_is_an_error_not_a_score_of_zero(tmp_path):
    write([Document.from_words([["Snow", "fell"]])], tmp_path / "bare.conll")
    with pytest.raises(CorefZooError, match="marks no mentions"):
        read(tmp_path / "bare.conll")
