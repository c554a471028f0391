import pickle
import shutil

import pytest
import spacy
from spacy.tokens import Doc, DocBin

from coref_zoo import CorefZooError, corpora, load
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
    with doc.retokenize() as retokenizer:
        retokenizer.merge(min(wide, key=lambda span: span.start))
    copy = Doc(nlp.vocab).from_bytes(doc.to_bytes())
    for one in (doc, copy):
        assert [[span.text for span in group] for group in one.spans.values()] == before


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
