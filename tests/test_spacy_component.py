import pickle
import shutil

import pytest
import spacy
from spacy.tokens import DocBin

from coref_zoo import corpora, load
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
