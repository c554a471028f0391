import pickle
import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.util import filter_spans

from coref_zoo import CorefZooError, corpora, load
from coref_zoo.integrations.spacy_component import Chain, separate_chains
from coref_zoo.text.detokenization import raw_text
from tests.helpers import ENGLISH

TEXT = "\n " + raw_text(next(corpora.read(ENGLISH))).text.replace(". ", ".  ")


def chains(doc):
    return [[(span.start_char, span.end_char) for span in group] for group in doc.spans.values()]


@pytest.mark.parametrize("has_sentences", [False, True])
def test_the_component_fills_spans_and_survives_saving(has_sentences, trained, tmp_path):
    archive = shutil.copy(trained("biaffine") / "model.tar.gz", tmp_path)
    nlp = spacy.blank("en")
    if has_sentences:
        nlp.add_pipe("sentencizer")
    nlp.add_pipe("coref_zoo", config={"model": archive})
    doc, result = nlp(TEXT), load(archive).predict(TEXT)
    expected = [
        [m.chars for m in result.mentions if m.cluster == n] for n in range(len(result.clusters))
    ]
    assert chains(doc) == expected != []
    assert not nlp("").spans and not nlp(" ").spans
    assert chains(pickle.loads(pickle.dumps(nlp))(TEXT)) == expected
    assert (
        chains(next(DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(nlp.vocab)))
        == expected
    )
    nlp.to_disk(tmp_path / "pipeline")
    (tmp_path / "model.tar.gz").unlink()
    assert chains(spacy.load(tmp_path / "pipeline")(TEXT)) == expected


@pytest.fixture(scope="module")
def nlp(trained):
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_zoo", config={"model": str(trained("biaffine")), "device": "cpu"})
    return nlp


def test_spans_keep_their_words_when_tokens_are_merged(nlp):
    doc = nlp(TEXT)
    before = [[span.text for span in group] for group in doc.spans.values()]
    wide = [span for group in doc.spans.values() for span in group if len(span) > 1]
    doc = doc.copy()
    with doc.retokenize() as retokenizer:
        for span in filter_spans(wide):
            retokenizer.merge(doc[span.start : span.end])
    merged = [[span.text for span in group] for group in doc.spans.values()]
    for texts, old in zip(merged, before, strict=True):
        assert all(part in text for text, part in zip(texts, old, strict=True))
    for one in (doc.copy(), Doc(nlp.vocab).from_bytes(doc.to_bytes())):
        assert [[span.text for span in group] for group in one.spans.values()] == merged


def test_spans_outlive_the_token_numbers_that_they_had():
    doc = spacy.blank("en")("Nora Ann Berg said she")
    doc.spans["a"] = Chain(doc, spans=[doc[:3], doc[4:]])
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:3])
    copy = doc.copy()
    assert [span.text for span in copy.spans["a"]] == ["Nora Ann Berg", "she"]
    assert doc.spans["a"][-1].text == "she"


@pytest.mark.filterwarnings("ignore:.*W101")
def test_the_chains_of_joined_docs_stay_apart(nlp):
    docs = [nlp(TEXT), nlp(TEXT)]
    joined = Doc.from_docs(docs)
    assert len({span.id for span in joined.spans["coref_clusters_1"]}) == 2
    shift = len(joined.text) - len(TEXT)
    later = [[(start + shift, stop + shift) for start, stop in chain] for chain in chains(docs[1])]
    assert sorted(chains(separate_chains(joined))) == sorted(chains(docs[0]) + later)
    assert "probabilities" in nlp(Doc.from_docs(docs)).spans["coref_clusters_1"].attrs


def test_a_users_own_groups_stay(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["coref_clusters_gold"] = doc.spans["coref_clusters_99"] = [doc[1:2]]
    assert {"coref_clusters_gold", "coref_clusters_99"} < set(nlp(nlp(doc)).spans)


def test_pipe_gives_the_same_chains(nlp):
    texts = [TEXT, "", TEXT[:60]]
    assert list(map(chains, nlp.pipe(texts))) == [chains(nlp(text)) for text in texts]


def test_the_device_is_an_option(trained):
    nlp = spacy.blank("en")
    nlp.add_pipe("coref_zoo", config={"model": str(trained("biaffine")), "device": 99})
    with pytest.raises(CorefZooError, match="no GPU 99"):
        nlp(TEXT)
